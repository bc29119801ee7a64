import { expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { countItems } from './size.ts';
import { parseYaml, type YamlNode } from './tree.ts';

const count = (text: string): number => countItems(parseYaml(text)[0] as YamlNode, LIMITS.valuesBytes);

/** Each level holds the one before it ten times. */
function tenfold(levels: number, wrap: (aliases: string) => string): string {
  const lines = Array.from({ length: levels }, (_, at) => `a${at + 1}: &a${at + 1} ${wrap(`*a${at},`.repeat(10))}`);
  return ['a0: &a0 {}', ...lines].join('\n');
}

test.each([
  ['a scalar', 'a', 0],
  ['entries and items', 'a: [1, {b: 2}]', 4],
  ['an alias at each use', 'a: &a [1, 2]\nb: *a\nc: *a', 9],
  ['aliases within aliases', tenfold(2, (aliases) => `[${aliases}]`), 123],
])('counts %s', (_name, text, items) => {
  expect(count(text)).toBe(items);
});

test.each([
  ['lists', tenfold(200, (aliases) => `[${aliases}]`), 'limit of 10 MB with its aliases expanded'],
  ['merge keys', tenfold(30, (aliases) => `{<<: [${aliases}]}`), 'limit of 10 MB with its aliases expanded'],
  ['many small items', tenfold(6, (aliases) => `[${aliases}]`), 'limit of 1 million'],
])('refuses aliases of %s', (_name, text, message) => {
  expect(() => count(text)).toThrow(message);
});
