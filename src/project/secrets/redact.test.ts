import { beforeEach, expect, test } from 'vitest';
import { parsePath } from '../../data/path.ts';
import { DEMO_CHART, newEngine, opened, withValues } from '../../engine/test-support.ts';
import type { Project } from '../project.ts';
import { resolve } from '../resolve.ts';
import type { Saved } from '../saved/saved.ts';

const ROLE = {
  'defaults/main.yml': 'db_password: "{{ inner }}"\ninner: ""\nword: ""\nplain: a\n',
  'templates/secret.yml.j2':
    '# {{ db_password }}\napiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ plain }}\nstringData:\n  a: "{{ word }}"\n',
};

const FILE = 'values/demo/values.yaml';
let engine = newEngine();
beforeEach(() => {
  engine = newEngine();
});

function kept(saved: Saved): { values: string | undefined; missingSecrets: unknown } {
  const { project } = engine.restore(saved);
  expect(JSON.stringify([...project.files])).not.toContain('hunter2');
  const [addon] = Object.values(project.spec.addons);
  return { values: [...project.files.values()][0], missingSecrets: (addon?.leftOut ?? []).map(parsePath) };
}
const shared = (project: Project) => kept(engine.save(project, { kind: 'link' }));

const PHRASE = [['login', 'phrase']];

test.each([
  [
    'traced into a Secret',
    DEMO_CHART,
    '# Mine\nreplicas:  2\nlogin:\n  phrase: hunter2\n',
    '# Mine\nreplicas:  2\n',
    PHRASE,
  ],
  ['while the render fails', DEMO_CHART, 'stop: x\nlogin:\n  phrase: hunter2\n', 'stop: x\n', PHRASE],
  [
    'while its Secret is off',
    DEMO_CHART,
    'login:\n  keep: false\n  phrase: hunter2\n',
    'login:\n  keep: false\n',
    PHRASE,
  ],
  ['plainly named', DEMO_CHART, 'run: true\napiToken: hunter2\n', 'run: true\n', [['apiToken']]],
  ['behind an anchor', DEMO_CHART, 'x: &a hunter2\nlogin:\n  phrase: *a\n', '', [...PHRASE, ['x']]],
  ['repeated in a comment', DEMO_CHART, 'run: true # was hunter2\npassword: hunter2\n', 'run: true\n', [['password']]],
  ['commented out', DEMO_CHART, '# Mine: all\n# password: hunter2\nrun: true\n', '# Mine: all\nrun: true\n', []],
  ['within a comment', DEMO_CHART, '# - --token=hunter2\nrun: true # old password: hunter2\n', 'run: true\n', []],
  [
    'beside its successor',
    DEMO_CHART,
    'run: true # Mine\npassword: x # was hunter2\n',
    'run: true # Mine\n',
    [['password']],
  ],
  ['in a later document', DEMO_CHART, 'run: true\n---\npassword: hunter2\n', 'run: true\n---\n', [['password']]],
  ['in a list', DEMO_CHART, 'run: true\npasswords: [hunter2, b]\n', 'run: true\n', [['passwords']]],
  ['in text that does not parse', DEMO_CHART, 'password: hunter2\nimage: [', '', []],
  [
    'behind a variable',
    ROLE,
    'word: "{{ mine }}"\nmine: hunter2\nplain: b\n',
    'word: "{{ mine }}"\nplain: b\n',
    [['mine']],
  ],
  [
    'behind a variable while the render fails',
    ROLE,
    'word: "{{ mine }}"\nmine: hunter2\nplain: "{{ no }}"\n',
    'word: "{{ mine }}"\nplain: "{{ no }}"\n',
    [['mine']],
  ],
  [
    'of another host',
    ROLE,
    'word: other\nhostvars:\n  b:\n    word: hunter2\n    plain: c\n',
    'hostvars:\n  b:\n    plain: c\n',
    [['word'], ['hostvars', 'b', 'word']],
  ],
  ['that breaks the YAML of its Secret', ROLE, `word: 'hunter2": ['\nplain: b\n`, 'plain: b\n', [['word']]],
  ['behind the default of a secret', ROLE, 'inner: hunter2\n', '', [['inner']]],
])('a secret %s is not shared', (_name, files, values, kept, missingSecrets) => {
  expect(shared(opened(engine, files, { values }))).toMatchObject({ values: kept, missingSecrets });
});

test('a secret that only a helper prints stays one while the render fails', () => {
  const chart = {
    ...DEMO_CHART,
    'templates/_helpers.tpl': '{{ define "phrase" }}{{ .Values.login.phrase | b64enc }}{{ end }}',
    'templates/secret.yaml':
      'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  a: {{ include "phrase" . }}\n',
  };
  const project = opened(engine, chart, { values: 'login: {phrase: hunter}' });
  engine.evaluate(resolve(project));
  expect(shared(withValues(project, 'stop: x\nlogin: {phrase: hunter2}')).missingSecrets).toEqual(PHRASE);
});

const secretOf = (data: string, more: Record<string, string> = {}): Record<string, string> => ({
  ...DEMO_CHART,
  'templates/secret.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: ${data}\n`,
  ...more,
});

test.each([
  [
    'one of the choices of its schema',
    secretOf('{{ .Values.pull }}', { 'values.schema.json': '{"properties": {"pull": {"enum": ["Always", "Never"]}}}' }),
    'pull: Never\n',
  ],
  [
    'only compared, while the render fails',
    secretOf('{{ ternary "a" "b" (eq .Values.pull "Never") }}'),
    'pull: Never\nstop: x\n',
  ],
])('a value in a Secret is kept when it is %s', (_name, files, values) => {
  expect(shared(opened(engine, files, { values }))).toMatchObject({ values, missingSecrets: [] });
});

test('a whole configuration within a Secret is asked for once', () => {
  const values = `config:\n${Array.from({ length: 20 }, (_, index) => `  key${index}: hunter2-${index}\n`).join('')}`;
  const project = opened(engine, secretOf('{{ toJson .Values.config | quote }}'), { values });
  expect(shared(project)).toMatchObject({ values: '', missingSecrets: [['config']] });
});

test('the last text that parsed is stored in place of one that does not, and the user is told', () => {
  const project = opened(engine, DEMO_CHART, { values: 'image: [' });
  const lastParsed = new Map([[FILE, 'replicas: 2\npassword: hunter2\n']]);
  const saved = engine.save(project, { kind: 'document', lastParsed });
  expect(kept(saved).values).toBe('replicas: 2\n');
  expect(engine.restore(saved).notices).toEqual([
    expect.stringContaining('password'),
    expect.stringContaining('not valid YAML'),
  ]);
});

test.each([
  ['a Secret', 'kind: Secret\nstringData: {a: hunter2}\n', false],
  ['a password', 'kind: Pod\nspec: {containers: [{env: [{name: DB_PASSWORD, value: hunter2}]}]}\n', false],
  ['a mounted Secret', 'kind: Pod\nspec: {volumes: [{secret: {secretName: a, defaultMode: 420}}]}\n', true],
  ['the schema of a password', 'kind: CustomResourceDefinition\nspec: {password: {description: a}}\n', true],
])('plain manifests with %s in a link', (_name, text, carried) => {
  const { link, omitted } = engine.save(opened(engine, { 'a.yaml': `apiVersion: v1\n${text}` }), { kind: 'link' });
  expect(omitted).toMatchObject(carried ? [] : [{ key: 'demo', kind: 'files' }]);
  expect(newEngine().restore({ kind: 'link', link }).sources).toHaveLength(Number(carried));
});

test.each([
  ['hosts.ini', '[all]\na word=hunter2 plain=kept\n'],
  ['hosts.ini', '[all]\na\n[all:vars]\nplain=kept\nword="hunter2 b"\n'],
  ['hosts.yml', 'all:\n  hosts:\n    a:\n  vars:\n    word: hunter2\n    plain: kept\n'],
])('an inventory %s is shared without its secret, and its folder has it all', (name, text) => {
  const base = opened(engine, ROLE);
  const addons = Object.fromEntries(
    Object.entries(base.spec.addons).map(([key, addon]) => [key, { ...addon, values: [name] }]),
  );
  const project = { ...base, spec: { ...base.spec, addons }, files: new Map([[name, text]]) };
  const link = engine.save(project, { kind: 'link' });
  expect(kept(link).values).toContain('kept');
  expect(engine.restore(link).notices).toEqual([expect.stringContaining('word')]);
  const folder = engine.save(project, { kind: 'folder' });
  expect(new TextDecoder().decode(folder.files.get(name))).not.toContain('hunter2');
  expect(engine.restore(folder).project.files.get(name)).toBe(text);
});
