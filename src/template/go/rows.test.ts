import { describe, expect, test } from 'vitest';
import { builtinFuncs } from './funcs/builtins.ts';
import { sprigFuncs } from './funcs/sprig.ts';
import { answerOf, parseRows } from './test-support.ts';

const files = import.meta.glob<string>('./fixtures/*.{json,jsonl}', { query: '?raw', import: 'default', eager: true });
const { './fixtures/data.json': data, ...tables } = files;

describe.each(Object.entries(tables))('%s', (_name, table) => {
  test.for(parseRows(table))('%s', { timeout: 60_000 }, ([template, answer]) => {
    expect(answerOf(template, JSON.parse(data as string))).toEqual(answer);
  });
});

test('every function has a row', () => {
  const templates = Object.values(tables).flatMap((table) => parseRows(table).map(([template]) => template));
  const words = new Set(templates.join(' ').match(/\w+/g));
  expect(Object.keys({ ...builtinFuncs, ...sprigFuncs }).filter((name) => !words.has(name))).toEqual([]);
});
