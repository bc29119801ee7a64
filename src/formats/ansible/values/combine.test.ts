import { describe, expect, test } from 'vitest';
import { layersOf } from '../../../data/layer.ts';
import { inputOf, manifest, open, print, printedNames } from '../testing.ts';

const addon = open({
  'defaults/main.yml': "map: {a: 1, b: 2.0}\nuser: \"{{ lookup('env', 'USER') }}\"\nns: default",
  'values.schema.json': '{"x-namespace-variable": "ns"}',
  'templates/a.j2': manifest('{{ map }} {{ user }} {{ ns }}'),
});

describe('combining', () => {
  test('one file comes back byte for byte', () => {
    expect(addon.combineValues(inputOf('# mine\r\nx:   1').layers)).toBe('# mine\r\nx:   1');
  });

  test('a later file replaces whole variables, and no scalar changes its type', () => {
    const first =
      'map: {a: 1}\nf: 1.10\ns: "1.10"\nu: !unsafe "{{ x }}"\nv: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  6162\nl: &l [{k: }, []]\nm: *l';
    expect(addon.combineValues(inputOf({ a: first, b: 'map: {b: "x\\ny"}' }).layers)).toBe(
      'map:\n  b: "x\\ny"\nf: 1.10\ns: "1.10"\nu: !unsafe "{{ x }}"\nv: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  6162\nl:\n  - k: null\n  - []\nm:\n  - k: null\n  - []\n',
    );
  });

  test.each([
    ['x: 2024-01-01', 'x: 2024-01-01\n'],
    ['x: "2024-01-01"', 'x: "2024-01-01"\n'],
    ['x: !unsafe {a: ["{{ b }}", c]}', 'x:\n  a:\n    - !unsafe "{{ b }}"\n    - c\n'],
    [`? ${'k'.repeat(1100)}\n: 1`, `? ${'k'.repeat(1100)}\n: 1\n`],
  ])('rewriting keeps the meaning of case %#', (text, want) => {
    expect(addon.combineValues(inputOf({ a: text, b: '' }).layers)).toBe(want);
  });

  test.each([
    ['x=false', 'x: false\n'],
    ['x=3', 'x: 3\n'],
    ['x=', 'x: ""\n'],
    ['x="3"', 'x: "3"\n'],
    ['x=a,b=c: #d', 'x: "a,b=c: #d"\n'],
    ['x={{ y }}', 'x: "{{ y }}"\n'],
    ['x=[a, 1]', 'x:\n  - a\n  - 1\n'],
    ['x[0].k\\.io/a=b', 'x:\n  - k.io/a: b\n'],
    ['map.a=5', 'map:\n  a: 5\n  b: 2.0\n'],
  ])('--set %s', (argument, text) => {
    expect(addon.combineValues(layersOf([], [argument]))).toBe(text);
  });

  test.each([
    ['x', 'KEY=VALUE'],
    ['x[3]=1', 'item 3'],
    ['x=[a, {]', 'not valid YAML'],
  ])('--set %s is refused', (argument, message) => {
    expect(() => addon.combineValues(layersOf([], [argument]))).toThrow(message);
  });

  test('an encrypted file is refused by name', () => {
    expect(() => addon.combineValues(inputOf('$ANSIBLE_VAULT;1.1;AES256\n6162').layers)).toThrow('ansible-vault view');
  });

  test('a vaulted value is named when it is used', () => {
    expect(() => print(addon, inputOf('user: !vault |\n  6162'))).toThrow(expect.objectContaining({ field: ['user'] }));
  });

  test("the settings' namespace sets the schema's variable", () => {
    const input = inputOf('ns: mine\nlookup_env: {USER: ada}', { settings: { namespace: 'tools' } });
    expect(printedNames(addon, input)).toEqual(["{'a': 1, 'b': 2.0} ada tools"]);
    expect(addon.render(input).namespace).toBe('tools');
  });
});

describe('export', () => {
  const versioned = open({ 'a.yml.j2': "{{ kube_version is version('v1.2', '>') }}" });

  test.each([
    ['keeps comments', '---\n# why\nx: 1 # so', '---\n# why\nx: 1 # so\nkube_version: v1.34.0\n'],
    ['keeps a version that is set', 'kube_version: v1.30.0\n', 'kube_version: v1.30.0\n'],
    ['rewrites what takes no further line', '{x: 1}', 'x: 1\nkube_version: v1.34.0\n'],
    [
      'leaves out the inventory',
      'x: 1\nip: a\ngroups: {all: [h]}\nhostvars: {h: {ip: a}}',
      'x: 1\nkube_version: v1.34.0\n',
    ],
  ])('%s', (_name, values, text) => {
    expect(versioned.exportValues(inputOf(values))).toEqual({ name: 'a.yml', text });
  });

  test('is a map even when nothing is set', () => {
    expect(addon.exportValues(inputOf()).text).toBe('{}\n');
  });

  test('pins what came from the environment, and the namespace', () => {
    const { text } = addon.exportValues(inputOf('lookup_env: {USER: ada}', { settings: { namespace: 'tools' } }));
    expect(text).toMatch(/^#.*USER\nuser: ada\nns: tools\n$/);
  });
});
