import { describe, expect, test } from 'vitest';
import { NEEDS_MACHINE, TABLES } from './filters/index.ts';
import { errorOf, namesUsedIn, ourAnswer, readRegistry, readTables, scopeOf, VARIABLES } from './fixtures/rows.ts';
import { Renderer } from './index.ts';

const tables = readTables();
const registry = readRegistry();
const scope = scopeOf(VARIABLES);

describe.each(tables)('$name', ({ rows }) => {
  test.each(rows)('%j', { timeout: 60_000 }, (template, answer) => {
    expect(ourAnswer(template, scope)).toBe(answer);
  });
});

test.each(['filter', 'test', 'global'] as const)("every %s, Ansible's or ours, has a row that it answers", (kind) => {
  const answered = tables.flatMap(({ rows }) =>
    rows.filter(([, answer]) => answer !== null).map(([template]) => template),
  );
  const used = namesUsedIn(kind, answered);
  const ours = kind === 'global' ? [] : Object.values(TABLES[kind]).flatMap((table) => [...table.keys()]);
  const lacking = [...registry[kind], ...ours].filter((name) => !used.has(name));
  expect(lacking).toEqual(kind === 'global' ? [] : NEEDS_MACHINE[kind].toSorted());
});

test.each([
  ...NEEDS_MACHINE.filter.map((name) => `'a' | ${name}`),
  ...NEEDS_MACHINE.test.map((name) => `'a' is ${name}`),
])('%s says why it is refused', (expression) => {
  expect(errorOf(() => new Renderer().evaluate(expression, scope))?.message).toMatch(/looks at the machine/);
});
