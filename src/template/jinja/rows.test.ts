import { describe, expect, test } from 'vitest';
import { TABLES } from './filters/index.ts';
import { ourAnswer, readTables, scopeOf, VARIABLES } from './fixtures/rows.ts';

const tables = readTables();
const scope = scopeOf(VARIABLES);

describe.each(tables)('$name', ({ rows }) => {
  test.each(rows)('%j', (template, answer) => {
    expect(ourAnswer(template, scope)).toBe(answer);
  });
});

test.each(['filter', 'test'] as const)('every %s has a row that it answers', (kind) => {
  const answered = tables.flatMap(({ rows }) =>
    rows.filter(([, answer]) => answer !== null).map(([template]) => template),
  );
  const use =
    kind === 'filter' ? /\| ?(?:ansible\.\w+\.)?(\w+)/g : /(?: is (?:not )?(?:ansible\.\w+\.)?|select\(')([\w<=>!]+)/g;
  const used = new Set(Array.from(answered.join('\n').matchAll(use), ([, name]) => name));
  const { builtin, utils } = TABLES[kind];
  expect([...builtin.keys(), ...utils.keys()].filter((name) => !used.has(name))).toEqual([]);
});
