import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readValues } from '../../data/yaml/values.ts';
import { combinedValue, isChanged, resetValue, writeValue } from './overrides.ts';

const defaults = { labels: { a: '1', b: '2' }, image: { tag: 'v1', pull: true }, args: ['x'] };
const helm = { defaults, merge: 'deep', dialect: 'go' };
const ansible = { defaults, merge: 'top-level', dialect: 'python' };

test.each([
  ['Helm gets only the key that changed', helm, ['labels'], { a: '1', b: '3' }, { labels: { b: '3' } }],
  ['Helm gets null for a removed default', helm, ['labels'], { a: '1' }, { labels: { b: null } }],
  ['a key with dots stays one key', helm, ['labels', 'a.io/b'], 'c', { labels: { 'a.io/b': 'c' } }],
  ['Ansible gets the whole map', ansible, ['labels'], { a: '1', b: '3' }, { labels: { a: '1', b: '3' } }],
  ['Ansible gets the rest of the variable', ansible, ['image', 'tag'], 'v2', { image: { tag: 'v2', pull: true } }],
])('%s', (_name, tool, path, value, overrides) => {
  expect(readValues(writeValue(tool, '', path, value), tool.dialect)).toEqual(overrides);
});

test.each([helm, ansible])('a reset under $merge merging leaves only the comment', (tool) => {
  const edited = writeValue(tool, '# mine\n', ['image', 'tag'], 'v2');
  expect(isChanged(tool, readValues(edited, tool.dialect), ['image', 'tag'])).toBe(true);
  expect(isChanged(tool, readValues(edited, tool.dialect), ['image', 'pull'])).toBe(false);
  expect(resetValue(tool, edited, ['image', 'tag']).trim()).toBe('# mine');
});

test.each([helm, ansible])('what the form writes under $merge merging, the form reads back', (tool) => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('0755', '1e3', '1.10', 'on', 'no', 'a\nb\n', ''),
  );
  const scalar = fc.oneof(text, fc.boolean(), fc.integer());
  const key = fc.constantFrom('a', 'b', 'c', 'a.io/b', 'on', '1', 'constructor');
  const edit = fc.oneof(
    fc.tuple(fc.constant(['labels']), fc.dictionary(key, scalar, { noNullPrototype: true })),
    fc.tuple(fc.constant(['args']), fc.array(scalar)),
    fc.tuple(fc.constantFrom(['image', 'tag'], ['image', 'pull'], ['extra']), fc.oneof(scalar, fc.constant(null))),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
      const written = edits.reduce((values, [path, value]) => writeValue(tool, values, path, value), '');
      const overrides = readValues(written, tool.dialect);
      for (const [path, value] of new Map(edits.map((made) => [String(made[0]), made])).values()) {
        expect(combinedValue(tool, overrides, path)).toEqual(value);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('below a null parent, defaults are gone and stay gone', () => {
  expect(combinedValue(helm, { image: null }, ['image', 'tag'])).toBeUndefined();
  expect(readValues(writeValue(helm, 'image: null\n', ['image', 'tag'], 'v2'), 'go')).toEqual({
    image: { tag: 'v2', pull: null },
  });
  expect(readValues(resetValue(helm, 'image: null\n', ['image', 'tag']), 'go')).toEqual({ image: { pull: null } });
});

test('below a text that replaces a map, no default is in effect, and a reset removes the text', () => {
  expect(combinedValue(helm, { image: 'x' }, ['image', 'tag'])).toBeUndefined();
  expect(resetValue(helm, 'image: x\n', ['image', 'tag'])).toBe('');
});
