import { expect, test } from 'vitest';
import { formatPath } from '../../data/path.ts';
import { type Analysis, analyzeExpression, analyzeTemplate, analyzeValue, readVariables } from './index.ts';

function summary({ uses }: Analysis): string {
  return uses
    .map(({ path, guarded, conditional, type }) =>
      [formatPath(path), guarded && 'guarded', conditional && 'conditional', type].filter(Boolean).join(' '),
    )
    .join(', ');
}

test.each([
  ['{{ a.b[0]["c"] }}{{ d[e] }}', 'a.b[0].c, d object, e'],
  ['{{ a | default(1) }}{{ b | d(c) | bool }}', 'a guarded number, b guarded boolean, c conditional boolean'],
  [
    '{% if a is defined and a > 1 %}{{ a }}{{ b }}{% else %}{{ a }}{% endif %}',
    'a guarded, a guarded conditional number, a guarded conditional, b conditional, a conditional',
  ],
  [
    '{% for k, v in a.items() %}{{ k }}{{ loop.index }}{{ b | join }}{% endfor %}{{ k }}',
    'a object, b conditional array, k',
  ],
  ['{% set a = a + 1 %}{{ a }}{{ omit }}{{ range(b) }}', 'a number, b number'],
  ['{% macro m(a) %}{{ a }}{{ b }}{% endmacro %}{{ m(c) }}', 'b conditional, c'],
  ['{{ a if b == "x" else lookup("vars", "c") }}', 'b string, a conditional, c conditional'],
])('the uses in %s', (text, uses) => {
  expect(summary(analyzeTemplate({ name: 't.j2', text }))).toBe(uses);
});

test('finds versions, environment variables and files', () => {
  const text =
    '{% if v is version("1.2", ">=") %}{% include "a.j2" %}{% endif %}{{ lookup("env", "X") ~ lookup("file", "b") }}';
  expect(analyzeTemplate({ name: 't.j2', text })).toMatchObject({
    versions: [{ path: ['v'], version: '1.2', operator: '>=' }],
    environment: ['X'],
    includes: [
      { name: 'a.j2', kind: 'template', conditional: true },
      { name: 'b', kind: 'file', conditional: false },
    ],
  });
});

test('reads an expression, and the templated strings of a value', () => {
  expect(summary(analyzeExpression('not a'))).toBe('a boolean');
  expect(summary(analyzeValue(readVariables('k: ["{{ a }}", "{{ b", !unsafe "{{ c }}"]')))).toBe('a');
});
