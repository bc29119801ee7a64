import fc from 'fast-check';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import type { Json, JsonObject } from '../json.ts';
import { getAt, type Path } from '../path.ts';
import { withValue } from '../update.ts';
import { formatValues, setValue, unsetValue } from './edit.ts';
import { readValues } from './values.ts';

test.each<[string, string, Path, Json, string]>([
  ['starts an empty text', '', ['a', 'b'], 1, 'a:\n  b: 1\n'],
  ['follows comments', '---\n# hi', ['a'], 1, '---\n# hi\na: 1\n'],
  ['replaces an empty root', '{}\n', ['a'], 1, 'a: 1\n'],
  ['keeps spacing and comments', '# x\na:   1  # y\n\nb: 2', ['a'], 3, '# x\na:   3  # y\n\nb: 2'],
  ['keeps CRLF', 'a:\r\n  b: 1\r\n', ['a', 'c'], 'x\ny\n', 'a:\r\n  b: 1\r\n  c: |\r\n    x\r\n    y\r\n'],
  ['keeps a byte order mark', '\ufeffa: 1\n', ['b'], 2, '\ufeffa: 1\nb: 2\n'],
  ['follows the indentation', 'a:\n    b: 1\n', ['c', 'd'], 2, 'a:\n    b: 1\nc:\n    d: 2\n'],
  ['fills an empty value', 'a: # why\nb: 1\n', ['a', 'c'], 2, 'a: # why\n  c: 2\nb: 1\n'],
  ['grows {} as a block', 'a: {} # why\n', ['a', 'a.io/b'], 'x', 'a: # why\n  a.io/b: x\n'],
  ['stays in a flow map', 'a: { b: [1] }\n', ['a', 'c'], 'x,y', 'a: { b: [1], c: "x,y" }\n'],
  ['stays in a flow list', 'a: [1, 2] # n\n', ['a'], [1, 5, 3], 'a: [1, 5, 3] # n\n'],
  ['edits JSON', '{"a": 1}', ['a'], 2, '{"a": 2}'],
  ['replaces a block scalar', 'a: | # k\n  x\n\nb: 1\n', ['a'], 'z', 'a: z # k\n\nb: 1\n'],
  ['adds behind kept blank lines', 'a: |+\n  x\n\n', ['b'], 1, 'a: |+\n  x\n\nb: 1\n'],
  ['quotes lines that a comment would join', 'a: 1\n  # c\n', ['a'], 'x\ny', 'a: "x\\ny"\n  # c\n'],
  ['drops a tag', 'a: !!str 1\n', ['a'], 2, 'a: 2\n'],
  ['edits a row', 'a:\n- k: 1 # one\n- k: 2\n', ['a', 1, 'v'], 3, 'a:\n- k: 1 # one\n- k: 2\n  v: 3\n'],
  ['drops a row only', 'a:\n- 1\n- 2\n- 3 # c\n', ['a'], [1, 3], 'a:\n- 1\n- 3 # c\n'],
  ['renames in place', 'a:\n  b: 1 # c\n  d: 2\n', ['a'], { bb: 1, d: 2 }, 'a:\n  bb: 1 # c\n  d: 2\n'],
  ['renames whatever the order', 'a:\n  b: 1 # c\n  d: 2\n', ['a'], { d: 2, bb: 1 }, 'a:\n  bb: 1 # c\n  d: 2\n'],
  ['keeps double quotes', 'a: "x" # c\n', ['a'], 'z', 'a: "z" # c\n'],
  ['keeps single quotes', "a: ['x']\n", ['a', 0], "it's", "a: ['it''s']\n"],
  ['lets aliases follow', 'a: &x 1\nb: *x\n', ['a'], 2, 'a: &x 2\nb: *x\n'],
  ['copies an alias', 'a: &x {k: 1.0}\nb: *x\n', ['b', 'v'], 2, 'a: &x {k: 1.0}\nb: {k: 1.0, v: 2}\n'],
  ['overrides a merge', 'a: &x {k: 1}\nb:\n  <<: *x\n', ['b', 'k'], 2, 'a: &x {k: 1}\nb:\n  <<: *x\n  k: 2\n'],
  ['sets the last duplicate', 'a: 1\na: 2\n', ['a'], 3, 'a: 1\na: 3\n'],
  ['leaves an equal value', "a: '1'\n", ['a'], '1', "a: '1'\n"],
  ['takes __proto__ as a key', '', ['__proto__', 'x'], 1, '__proto__:\n  x: 1\n'],
])('setValue %s', (_name, text, path, value, want) => {
  expect(setValue(text, path, value, 'go')).toBe(want);
});

test.each<[string, string, Path, string]>([
  ['keeps the rest', '# x\na: 1\n\nb: 2\r\n', ['a'], '# x\n\nb: 2\r\n'],
  ['prunes parents', 'a:\n  b:\n    c: 1\nd: {}\n', ['a', 'b', 'c'], 'd: {}\n'],
  ['keeps comments', 'a: # one\n  # two\n  b: "#" # three\n', ['a', 'b'], '# one\n# two\n# three\n'],
  ['ignores what is unset', 'a: {}\n', ['a', 'b'], 'a: {}\n'],
  ['moves a key up to the dash', 'a:\n  - k: 1\n    v: 2\n', ['a', 0, 'k'], 'a:\n  - v: 2\n'],
  ['keeps an emptied row', 'a:\n  - k: 1\n', ['a', 0, 'k'], 'a:\n  - {}\n'],
  ['edits a flow map', 'a: {b: 1, c: [2], d: 3}\n', ['a', 'c', 0], 'a: {b: 1, d: 3}\n'],
  ['removes the last of a flow map', '{"a": 1, "b": 2}', ['b'], '{"a": 1}'],
  ['removes duplicates', 'a: 1\nb: 2\na: 3\n', ['a'], 'b: 2\n'],
  ['hands the value to aliases', 'a: &x 1\nb: *x\n', ['a'], 'b: 1\n'],
  ['opens a merge', 'a: &x {k: 1, v: 2}\nb:\n  <<: *x\n', ['b', 'k'], 'a: &x {k: 1, v: 2}\nb:\n  v: 2\n'],
])('unsetValue %s', (_name, text, path, want) => {
  expect(unsetValue(text, path, 'go')).toBe(want);
});

const TRAPS = '700800900 0755 0o7 089 1e3 1e999 1.10 1_000 on no y N ~ null 2024-01-02 12:30 = << .inf -'.split(' ');
test.each(TRAPS)('the text %s is quoted', (text) => {
  expect(formatValues({ a: text }, 'go')).toBe(`a: "${text}"\n`);
});

test('text that does not parse is refused', () => {
  expect(() => setValue('a: [', ['a'], 1, 'go')).toThrow();
});

const pieces = fc.constantFrom(...TRAPS, ...'\n\n\r\t  #:-,[{"\'\\*&!|é\u0085\u2028😀a', '__proto__');
const texts = fc.array(pieces, { maxLength: 4 }).map((parts) => parts.join(''));
const numbers = fc.oneof(fc.integer(), fc.constantFrom(0.5, 1e21, 1e-7));
const { json, object } = fc.letrec<{ json: Json; object: JsonObject }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    texts,
    numbers,
    fc.constantFrom(null, true, false),
    fc.array(tie('json'), { maxLength: 3 }),
    tie('object'),
  ),
  object: fc
    .array(fc.tuple(fc.oneof(texts, fc.constantFrom('a', 'b')), tie('json')), { maxLength: 3 })
    .map(Object.fromEntries),
}));
const RUNS = { seed: 1, numRuns: 200 };

test('formatted values read back the same everywhere', () => {
  fc.assert(
    fc.property(object, (values) => {
      const text = formatValues(values, 'go');
      for (const read of [readValues(text, 'go'), readValues(text, 'python'), text ? load(text) : {}]) {
        expect(JSON.stringify(read)).toBe(JSON.stringify(values));
      }
    }),
    RUNS,
  );
});

const STARTS = [
  '# keep\n',
  '---\r\n# keep\r\na:\r\n    b: 1\r\n\r\n    c: [1, {a: 2}]\r\nb: >-\r\n  x\r\n  y\r\n',
  'a:\n- b: 1\n  c:\n-\n- - 1\n# keep\nb: {a: , c: "x"}\nc:',
  '# keep\n{\n  "a": {"b": [1, 2]},\n  "c": null\n}\n',
];
const paths = fc
  .tuple(
    fc.constantFrom('a', 'b', 'c'),
    fc.array(fc.constantFrom<string | number>('a', 'b', 'c', 0, 1), { maxLength: 2 }),
  )
  .map(([first, rest]): Path => [first, ...rest]);

test('any run of edits gives the right values and keeps comments', () => {
  const edits = fc.array(fc.tuple(paths, fc.option(json, { nil: undefined, freq: 3 })), { maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom(...STARTS), edits, (start, steps) => {
      let text = start;
      for (const [path, value] of steps) {
        const before = readValues(text, 'go');
        text = value === undefined ? unsetValue(text, path, 'go') : setValue(text, path, value, 'go');
        const after = readValues(text, 'go');
        if (value !== undefined) expect(after).toEqual(withValue(before, path, value));
        else if (path.every((step) => typeof step === 'string')) expect(getAt(after, path)).toBeUndefined();
        for (const key of Object.keys(before)) if (key !== path[0]) expect(after[key]).toEqual(before[key]);
        expect(text).toContain('# keep');
      }
    }),
    RUNS,
  );
});
