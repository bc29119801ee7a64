import { expect, test } from 'vitest';
import { readManifests } from './manifest.ts';

const HEAD = 'apiVersion: v1\nkind: ConfigMap\n';

test.each([
  ['YAML 1.1 booleans', 'data: [yes, n, Off, "on"]', [true, false, false, 'on']],
  ['octals and exponents', 'data: [0644, 0o17, 1e3, 1_000]', [420, 15, 1000, 1000]],
  ['dates as text', 'data: 2024-05-01', '2024-05-01'],
  ['keys as text', 'data: {80: a, y: b}', { 80: 'a', true: 'b' }],
  ['merge keys', 'base: &base {a: 1, b: 1}\ndata: {<<: *base, b: 2}', { a: 1, b: 2 }],
  ['the last of equal keys', 'data: {a: 1, a: 2}', { a: 2 }],
  ['--- inside a block', 'data: |\n  ---\n  a\n', '---\na\n'],
])('reads %s', (_name, text, data) => {
  expect(readManifests(HEAD + text).manifests.map(({ object }) => object.data)).toEqual([data]);
});

test.each([
  ['empty documents', `---\n# Only a comment\n---\n\n--- # Next\n${HEAD}`, [[6, 7]], []],
  [
    'CRLF and a byte order mark',
    `\uFEFF${HEAD}---\n${HEAD}`.replaceAll('\n', '\r\n'),
    [
      [1, 2],
      [4, 5],
    ],
    [],
  ],
  [
    'a broken document between two good ones',
    `${HEAD}---\na: b\nc: d: e\n---\n${HEAD}`,
    [
      [1, 2],
      [7, 8],
    ],
    [['yaml-syntax', 5]],
  ],
  ['text behind ---', `${HEAD}---${HEAD}`, [], [['yaml-syntax', 3]]],
  ['a duplicate key', `${HEAD}data:\n  a: x\n  a: z\n`, [[1, 5]], [['duplicate-key', 5]]],
  ['a number that JSON lacks', `${HEAD}data: .inf\n`, [[1, 3]], [['yaml-syntax', 3]]],
  ['a document that is no map', 'just words\n', [], [['not-an-object', 1]]],
  ['a document without a kind', '\napiVersion: v1\n', [], [['not-an-object', 2]]],
  [
    'a List',
    'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n- 7\n',
    [[4, 5]],
    [['not-an-object', 6]],
  ],
  ['a typed list', 'apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: a}\n', [[4, 4]], []],
  ['an empty List', 'apiVersion: v1\nkind: List\nitems:\n', [], []],
])('%s', (_name, text, extents, findings) => {
  const reading = readManifests(text);
  expect(reading.manifests.map(({ line, endLine }) => [line, endLine])).toEqual(extents);
  expect(reading.findings.map(({ rule, outputLine }) => [rule, outputLine])).toEqual(findings);
});

test.each([
  ['a value', ['data', 'a'], 8],
  ['a value on the next line', ['data', 'b'], 10],
  ['a merged value, where it is written', ['data', 'c'], 5],
  ['a map, at its key', ['data'], 6],
  ['an item', ['data', 'list', 1], 13],
  ['an absent field, at the nearest key', ['data', 'list', 5, 'x'], 11],
])('the line of %s', (_name, path, line) => {
  const text = `---\n${HEAD}base: &base\n  c: x\ndata:\n  <<: *base\n  a: x\n  b:\n    x\n  list:\n  - x\n  - x\n`;
  expect(readManifests(text).manifests[0]?.lineOf(path)).toBe(line);
});

test('refuses a text of too many documents', () => {
  const { findings } = readManifests('---\na: 1\n'.repeat(50_001));
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('limit of 50,000 documents')]);
});
