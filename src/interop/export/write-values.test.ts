import fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { PathSet } from '../../data/path-set.ts';
import { readValues } from '../../data/yaml/values.ts';
import { profileOf } from '../../formats/helm/profile.ts';
import { readOverrides } from '../../formats/helm/values/overrides.ts';
import { toObject } from '../../formats/helm/values/table.ts';
import { withoutReferences } from '../helmfile/export-text.ts';
import { readRemarks } from './remarks.ts';
import { writeValues } from './write-values.ts';

const overridesOf = (texts) =>
  readOverrides(
    texts.map((text) => ({ name: 'values.yaml', text })),
    profileOf(3),
  );
const merge = (texts) => writeValues(overridesOf(texts), readRemarks(texts), new PathSet([]));

test.each([
  '# Why.\na: 1 # Beside.\n\n# A heading.\n\nb:\n  # Inner.\n  c: "3"\n  # d: 4\ne: \'x\'\n# The end.\n',
  'list:\n  # First.\n  - name: a # Its name.\n    port: 80\n\n  - b # Second.\nflow: [a, b] # Both.\ntag: 1.10\n',
  'script: | # Runs first.\n  # no comment\n  echo hi\nnext: {}\n',
  '# Nothing but a comment.\n',
])('one tidy file comes back as it is: %j', (text) => {
  expect(merge([text])).toBe(text);
});

test.each([
  [
    'maps merge, with the comments of both',
    ['a:\n  b: 1 # One.\n', '# Prod.\na:\n  c: 2\n'],
    '# Prod.\na:\n  b: 1 # One.\n  c: 2\n',
  ],
  ['an overridden comment moves above', ['a: 1 # Old.\n', 'a: 2 # New.\n'], '# Old.\na: 2 # New.\n'],
  [
    'a list is replaced, and its comments stay off the new items',
    ['a:\n  - x # On x.\n  - y2\n', 'a:\n  - z\n'],
    '# On x.\na:\n  - z\n',
  ],
  ['a null stays, to delete a default', ['a:\n  b: 1 # Gone.\n', 'a: ~\n'], '# Gone.\na: null\n'],
  ['a map after a null starts afresh', ['a: {b: 1}\n', 'a:\n', 'a:\n  c: 2\n'], 'a:\n  c: 2\n'],
  ['an override does not reach an alias', ['a: &x\n  b: 1\nc: *x\n', 'a:\n  b: 2\n'], 'a:\n  b: 2\nc:\n  b: 1\n'],
  ['a merge key is written out', ['a: &x\n  b: 1\nc:\n  <<: *x # Shared.\n'], 'a:\n  b: 1\n# Shared.\nc:\n  b: 1\n'],
  [
    'YAML 1.1 is spelled for both versions',
    ['a: on\nb: 0644\nc: 2024-01-02\nn: 1\n'],
    'a: true\nb: 420\nc: "2024-01-02"\n"false": 1\n',
  ],
  ['a byte order mark, CRLF and a document start go', ['\ufeff---\r\n# Why.\r\na: 1\r\n'], '# Why.\na: 1\n'],
])('%s', (_name, texts, want) => {
  expect(merge(texts)).toBe(want);
});

const text = fc.oneof(
  fc.constantFrom(
    'on',
    '1.10',
    '',
    ' x',
    'a: b',
    '# c',
    'x\n',
    'x\n\n',
    '\nx',
    'a\n  b\n',
    'ref+vault://a/b',
    'x\nref+y\n',
  ),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const key = fc.constantFrom('a', 'b', 'c.d', 'no', '<<', '1', 'ref+k');
const { map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.integer(), fc.boolean(), fc.constantFrom(null, 0.5, 3e21)),
    tie('map'),
    fc.array(tie('value'), { maxLength: 2 }),
  ),
  map: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
}));

test('any layers keep their meaning under YAML 1.1 and 1.2, and every comment', () => {
  const layer = fc.tuple(map, fc.integer({ min: -1, max: 3 }));
  fc.assert(
    fc.property(fc.array(layer, { minLength: 1, maxLength: 3 }), (layers) => {
      let count = 0;
      const texts = layers.map(([values, flowLevel]) =>
        dump(values, { flowLevel, forceQuotes: true, quoteStyle: 'double', lineWidth: -1 }).replace(
          /^(.+)\n/gm,
          (_, line) => `# note ${count++};\n${line} # note ${count++};\n`,
        ),
      );
      const want = toObject(overridesOf(texts));
      const merged = merge(texts);
      expect(readValues(merged, 'go')).toEqual(want);
      if (Object.keys(want).length) expect(load(merged)).toEqual(want);
      expect(merged.match(/# note \d+;/g)).toHaveLength(count);
      expect(withoutReferences(merged)).not.toContain('ref+');
      expect(readValues(withoutReferences(merged), 'go')).toEqual(want);
    }),
    { seed: 16, numRuns: 100 },
  );
});
