import { expect, test } from 'vitest';
import { DEMO_CHART, newEngine, opened, withValues } from '../../engine/test-support.ts';
import type { AddonEntry, Workspace } from '../project.ts';

const ROLE = {
  'defaults/main.yml': 'db_password: "{{ inner }}"\ninner: ""\nword: ""\nplain: a\n',
  'templates/secret.yml.j2':
    '# {{ db_password }}\napiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ plain }}\nstringData:\n  a: "{{ word }}"\n',
};

function stored(workspace: Workspace, engine = newEngine(), lastParsed?: Record<string, string>): AddonEntry {
  const { text } = engine.store(workspace, lastParsed);
  expect(text).not.toContain('hunter2');
  return engine.restore({ kind: 'document', text }).workspace.addons[0] as AddonEntry;
}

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
  ['in a later document', DEMO_CHART, 'run: true\n---\npassword: hunter2\n', 'run: true\n', []],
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
])('a secret %s is not stored', (_name, files, values, kept, missingSecrets) => {
  expect(stored(opened(newEngine(), files, { values }))).toMatchObject({ values: kept, missingSecrets });
});

test('a secret that only a helper prints stays one while the render fails', () => {
  const engine = newEngine();
  const chart = {
    ...DEMO_CHART,
    'templates/_helpers.tpl': '{{ define "phrase" }}{{ .Values.login.phrase | b64enc }}{{ end }}',
    'templates/secret.yaml':
      'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  a: {{ include "phrase" . }}\n',
  };
  const workspace = opened(engine, chart, { values: 'login: {phrase: hunter}' });
  engine.evaluate(workspace);
  expect(stored(withValues(workspace, 'stop: x\nlogin: {phrase: hunter2}'), engine).missingSecrets).toEqual(PHRASE);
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
  expect(stored(opened(newEngine(), files, { values }))).toMatchObject({ values, missingSecrets: [] });
});

test('a whole configuration within a Secret is asked for once', () => {
  const values = `config:\n${Array.from({ length: 20 }, (_, index) => `  key${index}: hunter2-${index}\n`).join('')}`;
  const workspace = opened(newEngine(), secretOf('{{ toJson .Values.config | quote }}'), { values });
  expect(stored(workspace)).toMatchObject({ values: '', missingSecrets: [['config']] });
});

test('the last text that parsed is stored in place of one that does not, and the user is told', () => {
  const engine = newEngine();
  const workspace = opened(engine, DEMO_CHART, { values: 'image: [' });
  const lastParsed = { demo: 'replicas: 2\nlogin: {phrase: hunter2}\n' };
  expect(stored(workspace, engine, lastParsed).values).toBe('replicas: 2\n');
  expect(engine.restore({ kind: 'document', text: engine.store(workspace, lastParsed).text }).notices).toEqual([
    expect.stringContaining('login.phrase'),
    expect.stringContaining('not valid YAML'),
  ]);
});

test('a missing secret is remembered until it has a value', () => {
  const workspace = opened(newEngine(), DEMO_CHART, { missingSecrets: PHRASE });
  expect(stored(workspace).missingSecrets).toEqual(PHRASE);
  expect(stored(withValues(workspace, 'login: {phrase: ""}')).missingSecrets).toEqual([]);
});

test.each([
  ['a Secret', 'kind: Secret\nstringData: {a: hunter2}\n', false],
  ['a password', 'kind: Pod\nspec: {containers: [{env: [{name: DB_PASSWORD, value: hunter2}]}]}\n', false],
  ['a mounted Secret', 'kind: Pod\nspec: {volumes: [{secret: {secretName: a, defaultMode: 420}}]}\n', true],
  ['the schema of a password', 'kind: CustomResourceDefinition\nspec: {password: {description: a}}\n', true],
])('plain manifests with %s in a link', (_name, text, carried) => {
  const engine = newEngine();
  const { fragment, omitted } = engine.link(opened(engine, { 'a.yaml': `apiVersion: v1\n${text}` }));
  expect(omitted).toEqual(carried ? [] : [{ key: 'demo', kind: 'files' }]);
  const { source } = newEngine().restore({ kind: 'link', link: fragment }).workspace.addons[0] as AddonEntry;
  expect('files' in source).toBe(carried);
});
