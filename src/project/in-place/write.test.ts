import { expect, test } from 'vitest';
import { setValue } from '../../data/yaml/edit.ts';
import { YamlFile } from './locate.ts';
import { formatPointer, type Pointer, parsePointer } from './pointer.ts';
import { writePointed } from './write.ts';

const HEAD = '# Mine\n---\nkind: Other\n--- # The release\nkind: HelmRelease\nmetadata: {name: &app web}\nspec:\n';
const TAIL = '  interval: 1h\n---\nkind: Last\n';
const VALUES = parsePointer('a.yaml#HelmRelease/web/spec/values') as Pointer;
const read = (text: string, pointer = VALUES) => new YamlFile(text).read(pointer);
const withPort = (text: string, pointer = VALUES) =>
  writePointed(text, pointer, setValue(read(text, pointer).text, ['port'], 81, 'go'), 'values');

test.each([
  ['a block', '  values:\n    # Why\n    port: 80 # http\n\n   # odd\n    a: [1,  2]\n', undefined],
  ['a deeper indentation', '  values: &v # all\n        port: 80\n', undefined],
  ['an alias to an anchor outside', '  values:\n    name: *app\n    port: 80\n', undefined],
  ['a flow map', '  values: {a: 1,   port: 80}\n', undefined],
  ['a literal text', '  values: |-\n      a: 1\n\n      port: 80\n', undefined],
  ['a quoted text', '  values: "port: 80"\n', undefined],
  ['an empty map', '  values: {}\n', '  values:\n    port: 81\n'],
  ['nothing but comments', '  values:\n    # soon\n', '  values:\n    # soon\n    port: 81\n'],
])('an edit changes only its own bytes in %s', (_name, before, after = before.replace('80', '81')) => {
  expect(withPort(HEAD + before + TAIL)).toBe(HEAD + after + TAIL);
  const crlf = (text: string) => (HEAD + text + TAIL).replaceAll('\n', '\r\n');
  expect(withPort(crlf(before))).toBe(crlf(after));
});

test('the key comes with the first value, and goes with the last', () => {
  const added = withPort(HEAD + TAIL);
  expect(added).toBe(HEAD + TAIL.replace('1h\n', '1h\n  values:\n    port: 81\n'));
  expect(writePointed(added, VALUES, '', 'values')).toBe(HEAD + TAIL);
});

test('a file keeps its lack of a last line break', () => {
  expect(withPort(`${HEAD}  values:\n    port: 80`)).toBe(`${HEAD}  values:\n    port: 81`);
});

test('the text tells its first line, and has copies of what lies outside it', () => {
  expect(read(`${HEAD}  values:\n    name: *app\n${TAIL}`)).toEqual({ text: 'name: web\n', line: 9, keepsLines: true });
});

test('values that do not parse are not written', () => {
  const text = `${HEAD}  values:\n    port: 80\n`;
  expect(writePointed(text, VALUES, 'port: [', 'values')).toBe(text);
});

test('an anchor that the rest of the file needs is not removed', () => {
  const text = `${HEAD}  values:\n    port: &p 80\n    a: 1\n  other: *p\n`;
  expect(read(writePointed(text, VALUES, 'a: 1\n', 'values')).text).toBe('a: 1\n');
});

test('an item of a list is found by its name, and keeps its dash', () => {
  const text = 'releases:\n- name: a\n- name: b\n  values:\n  - x.yaml\n  - port: 80\n    a: 1\n  - y.yaml\n';
  const pointer = parsePointer('h.yaml#/releases/name=b/values/1') as Pointer;
  expect(read(text, pointer)).toMatchObject({ text: 'port: 80\na: 1\n', line: 6 });
  expect(withPort(text, pointer)).toBe(text.replace('80', '81'));
  expect(() => read(text.replace('name: b', 'name: c'), pointer)).toThrow('it has no item name=b');
});

test('a pointer goes on into the text of a patch', () => {
  const text = `patches:
  - patch: |
      spec:
        values:
          port: 80
  - patch: |-
      - op: replace
        path: /spec/chart/spec/version
        value: '1.0' # pinned
`;
  const values = parsePointer('k.yaml#/patches/0/patch/spec/values') as Pointer;
  expect(read(text, values)).toMatchObject({ text: 'port: 80\n', line: 5 });
  expect(withPort(text, values)).toBe(text.replace('80', '81'));
  const version = parsePointer('k.yaml#/patches/1/patch/0/value') as Pointer;
  expect(writePointed(text, version, '1.10', 'text')).toBe(text.replace('1.0', '1.10'));
});

test.each(['a.yaml#/b/c', 'a.yml#2/b', 'a/b.yaml#Kind/name/data/a~1b~0'])('%s is read and written alike', (name) => {
  expect(formatPointer(parsePointer(name) as Pointer)).toBe(name);
});
