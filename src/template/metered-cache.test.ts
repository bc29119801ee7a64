import { expect, test } from 'vitest';
import { Budget } from './budget.ts';
import { execute } from './go/test-support.ts';
import { scopeOf } from './jinja/fixtures/rows.ts';
import { Renderer } from './jinja/index.ts';
import { step } from './jinja/meter.ts';
import { MeteredCache } from './metered-cache.ts';

function stepsOf(run: (budget: Budget) => unknown): number {
  const budget = new Budget();
  run(budget);
  return budget.spent;
}

test('each budget pays once for an entry, which is made once', () => {
  const cache = new MeteredCache<number>({ max: 2 });
  let made = 0;
  const twice = (budget: Budget) =>
    [1, 2].map(() =>
      cache.get(budget, '', () => {
        budget.step(70);
        return ++made;
      }),
    );
  expect([stepsOf(twice), stepsOf(twice), made]).toEqual([70, 70, 1]);
});

const go = (template: string) => (budget: Budget) => execute(template, {}, { budget });
const jinja = (text: string) => (budget: Budget) => new Renderer(budget).render({ name: 'a.j2', text }, scopeOf(''));

test.each([
  ['a Go pattern', go('{{ regexReplaceAll "x*y|x|z" (repeat 300 "x") "" }}')],
  ['a generated key', go('{{ genPrivateKey "ecdsa" }}')],
  ['a Jinja template with a pattern', jinja('{{ "abc" | regex_replace("b+", "") }}')],
])('%s costs the same with a cold and a warm cache', (_name, run) => {
  expect(stepsOf(run)).toBe(stepsOf(run));
});

test('a Go pattern pays for reading past its matches, and only then', () => {
  const growth = (pattern: string): number => {
    const steps = (count: number) => stepsOf(go(`{{ regexReplaceAll "${pattern}" (repeat ${count} "x,") "" }}`));
    return steps(2000) / steps(500);
  };
  expect(growth(' *, *')).toBeLessThan(4.1);
  expect(growth('.*y|x')).toBeGreaterThan(10);
});

test('Jinja refuses to run without a budget', () => {
  expect(() => step()).toThrow(/without a budget/);
});
