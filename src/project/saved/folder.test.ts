import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Files } from '../../data/files.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import { DEMO_CHART, newEngine, opened, resultOf, toFiles, withValues } from '../../engine/test-support.ts';
import { type Project, SECRETS_FILE } from '../project.ts';

const FILE = 'values/demo/values.yaml';
const X = 'Zq7Kv93mWx';
const engine = newEngine();
const demo = opened(engine, DEMO_CHART);
const read = (files: Files): Project => engine.restore({ kind: 'folder', files }).project;
const write = (project: Project, onto?: Files): Files => engine.save(project, { kind: 'folder', onto }).files;
const textOf = (files: Files, path: string): string => decodeText(files.get(path) ?? new Uint8Array());
const edited = (files: Files, path: string, edit: (text: string) => string): Files =>
  new Map([...files, ...toFiles({ [path]: edit(textOf(files, path)) })]);
const without = (files: Files, gone: string): Files => new Map([...files].filter(([path]) => path !== gone));
const changed = (after: Files, before: Files): string[] =>
  [...after]
    .filter(([path, bytes]) => bytes.join() !== before.get(path)?.join())
    .map(([path]) => path)
    .sort();

describe('a folder that was written by hand', () => {
  const folder = toFiles({
    ...Object.fromEntries(Object.entries(DEMO_CHART).map(([path, text]) => [`chart/${path}`, text])),
    'addonsmith.yaml':
      '# Ours\nformat: 2\nkubeVersion: "1.34"\naddons:\n    web: {source: ./chart, values: [./web.yaml]}  # here\nenvironments:\n    prod:\n',
    'web.yaml': `\ufeffreplicas:   2  # two\r\n# token: ${X}0\r\npassword: ${X}\r\n`,
    '.gitignore': 'node_modules',
  });
  const withText = (edit: (text: string) => string): Project => {
    const project = read(folder);
    return { ...project, files: new Map(project.files).set('./web.yaml', edit(project.files.get('./web.yaml') ?? '')) };
  };

  test('renders under the key of its addon, and is written back byte for byte', () => {
    expect(resultOf(engine, read(folder), 'prod').output?.text).toMatch(/name: web\nspec:\n {2}replicas: 2/);
    expect(write(read(folder), folder)).toEqual(folder);
  });

  test('changes only in the bytes of an edit', () => {
    const edit = (text: string): string => text.replace('  2', '  3');
    expect(write(withText(edit), folder)).toEqual(edited(folder, 'web.yaml', (text) => `\ufeff${edit(text)}`));
  });

  test('gets an ignored file for a new credential', () => {
    const after = write(
      withText((text) => `${text}apiKey: new-${X}\r\n`),
      folder,
    );
    expect(changed(after, folder)).toEqual(['.gitignore', SECRETS_FILE, 'addonsmith.yaml']);
    expect(textOf(after, '.gitignore')).toBe(`node_modules\n/${SECRETS_FILE}\n`);
    expect(textOf(after, 'addonsmith.yaml')).toContain('[./web.yaml], leftOut: [apiKey]}  # here');
    expect(read(after).files.get('./web.yaml')).toContain(`apiKey: new-${X}\r\n`);
  });

  test('refuses a values file that is not UTF-8', () => {
    const files = new Map(folder).set('web.yaml', Uint8Array.from(Buffer.from('a: 1\nb: é\n', 'latin1')));
    expect(() => read(files)).toThrow(expect.objectContaining({ place: { file: 'web.yaml', line: 2 } }));
  });

  test('loses a tracked value that turns into a credential', () => {
    const half = edited(folder, 'web.yaml', () => `url: postgres://me:${X}\n`);
    const project = { ...read(half), files: new Map([['./web.yaml', `url: postgres://me:${X}@db\n`]]) };
    expect(textOf(write(project, half), 'web.yaml')).toBe('');
  });

  test.each([
    [without(folder, 'web.yaml'), 'the file web.yaml does not exist'],
    [edited(folder, 'addonsmith.yaml', (text) => text.replace('./chart', './cart')), './cart does not exist'],
    [edited(folder, 'addonsmith.yaml', (text) => text.replace('./chart', './chart, entry: a')), 'holds no a'],
    [edited(folder, 'addonsmith.yaml', (text) => text.replace('web.yaml', SECRETS_FILE)), 'not a file for an addon'],
  ])('names the line of a path that leads nowhere', (files, message) => {
    expect(() => read(files)).toThrow(
      expect.objectContaining({
        message: expect.stringContaining(message),
        place: { file: 'addonsmith.yaml', line: 5 },
      }),
    );
  });
});

describe('a folder with credentials', () => {
  const values = `password: ${X}  # first\nreplicas: 2\nenv:\n  - name: DB_PASSWORD\n    value: db-${X}x\n`.replace(
    `db-${X}x`,
    'Db4Word',
  );
  const folder = write(withValues(demo, values));
  const valuesOf = (files: Files): JsonObject => readValues(read(files).files.get(FILE) ?? '', 'go');
  const row = { name: 'DB_PASSWORD', value: 'Db4Word' };

  test('keeps the rest of the values in the tracked file', () => {
    expect(textOf(folder, FILE)).toBe(
      'replicas: 2\nenv:\n  - name: DB_PASSWORD\n    value: __LEFT_OUT_DB_PASSWORD__\n',
    );
    expect(read(folder).spec).toEqual(demo.spec);
  });

  test.each([
    ['a value', FILE, 'replicas: 2', 'replicas: 5', { replicas: 5, password: X, env: [row] }],
    ['a list', FILE, 'env:\n', 'env:\n  - name: A\n', { replicas: 2, password: X, env: [{ name: 'A' }, row] }],
    ['a credential', SECRETS_FILE, `password: ${X}`, 'password: other', { replicas: 2, password: 'other', env: [row] }],
  ])('follows a hand edit to %s, and leaves it as it is', (_name, path, before, after, wanted) => {
    const files = edited(folder, path, (text) => text.replace(before, after));
    expect(valuesOf(files)).toEqual(wanted);
    expect(write(read(files), files)).toEqual(files);
  });

  test('reports a hand edit that breaks the values', () => {
    const { findings } = resultOf(engine, read(edited(folder, FILE, (text) => `${text}image: [\n`)));
    expect(findings).toMatchObject([{ severity: 'error', layer: FILE }]);
  });

  test('asks for them in a clone, which is written back as it is', () => {
    const clone = without(folder, SECRETS_FILE);
    const missing = resultOf(engine, read(clone)).findings.filter(({ rule }) => rule === 'omitted-secret');
    expect(missing.map(({ field }) => field)).toEqual([['password'], ['env', 0, 'value']]);
    expect(write(read(clone), clone)).toEqual(clone);
  });

  test('keeps them out of a tracked text that does not parse', () => {
    const broken = `password: ${X}\nimage: [\n`;
    const files = write(withValues(demo, broken));
    expect(textOf(files, FILE)).not.toContain(X);
    expect(read(files).files.get(FILE)).toBe(broken);
  });

  test('loses no value, and tracks no credential, wherever they stand', () => {
    const { tree } = fc.letrec<{ tree: Json }>((tie) => ({
      tree: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom<Json>(1, 'kept', true, `--token=${X}`, `a b\npassword = ${X}\n`, { password: X }, {}),
        fc.array(tie('tree'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', 'b', 'c.d', 'token'), tie('tree'), { noNullPrototype: true }),
      ),
    }));
    const property = fc.property(tree, fc.boolean(), (data, isFlow) => {
      const text = isFlow ? `data: ${JSON.stringify(data)}\n` : formatValues({ data }, 'go');
      const files = edited(write(withValues(demo, text)), FILE, (tracked) => `# Edited\n${tracked}`);
      expect(textOf(files, FILE)).not.toContain(X);
      expect(valuesOf(files)).toEqual(readValues(text, 'go'));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('a folder keeps the seed of generated passwords, in the ignored file alone', () => {
  const project = opened(engine, {
    ...DEMO_CHART,
    'templates/NOTES.txt': '',
    'templates/key.yaml':
      'apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData: {a: {{ randAlphaNum 20 | quote }}}\n',
  });
  const folder = write(project);
  expect([...folder.keys()].filter((path) => textOf(folder, path).includes(project.seed))).toEqual([SECRETS_FILE]);
  const other = newEngine();
  const reopened = other.restore({ kind: 'folder', files: folder }).project;
  expect(resultOf(other, reopened).output?.text).toBe(resultOf(engine, project).output?.text);
  expect(write(demo).has(SECRETS_FILE)).toBe(false);
});

test('a clone is told that it lacks the manifests that hold a Secret', () => {
  const object = (kind: string): string => `apiVersion: v1\nkind: ${kind}\nmetadata: {name: a}\ndata: {a: YQ==}\n`;
  const folder = write(opened(engine, { 'a.yaml': object('ConfigMap'), 'b.yaml': object('Secret') }));
  expect(textOf(folder, '.gitignore')).toContain('/sources/demo/b.yaml\n');
  expect(resultOf(engine, read(folder)).output?.objects).toHaveLength(2);
  expect(resultOf(engine, read(without(folder, 'sources/demo/b.yaml'))).findings).toMatchObject([
    { rule: 'missing-files' },
  ]);
});

test('patches are kept without their credentials', () => {
  const text = `- op: add\n  path: /spec/args/-\n  value: --token=${X}\n`;
  const base = opened(engine, DEMO_CHART, { patches: [{ path: 'a.yaml' }, { patch: text, target: { kind: 'Pod' } }] });
  const project = { ...base, files: new Map(base.files).set('a.yaml', text) };
  const folder = write(project);
  expect([...folder.keys()].filter((path) => textOf(folder, path).includes(X))).toEqual([SECRETS_FILE]);
  expect([read(folder).spec, read(folder).files.get('a.yaml')]).toEqual([project.spec, text]);
});
