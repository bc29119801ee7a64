import { expect, test } from 'vitest';
import { unpackArchive } from '../../data/archive.ts';
import { intoFolder } from '../../data/files.ts';
import { decodeText } from '../../data/text.ts';
import { readValues } from '../../data/yaml/values.ts';
import { DEMO_CHART, newEngine, opened, resultOf, toFiles, withValues } from '../../engine/test-support.ts';
import type { AddonSpec, Project } from '../../project/project.ts';
import { resolve } from '../../project/resolve.ts';
import { zipFiles } from './layout.ts';

const engine = newEngine();
const object = (kind: string, metadata: string): string => `apiVersion: v1\nkind: ${kind}\nmetadata:\n  ${metadata}\n`;
const demo = opened(
  engine,
  {
    ...DEMO_CHART,
    'crds/crd.yaml': object('CustomResourceDefinition', 'name: things.example.com').replace(
      'v1',
      'apiextensions.k8s.io/v1',
    ),
    'templates/test.yaml': object('Pod', '{name: test, annotations: {helm.sh/hook: test}}'),
    'templates/odd.yaml': `${object('ConfigMap', 'name: "../A:b"')}immutable: yes\n`,
  },
  { values: 'login:\n  phrase: hunter2\n', namespace: 'tools' },
);

function unzip(project: Project): Record<string, string> {
  return Object.fromEntries(
    [...unpackArchive(engine.bundle(project).bytes)].map(([path, bytes]) => [path, decodeText(bytes)]),
  );
}
const resourcesOf = (files: Record<string, string>): unknown =>
  readValues(files['kustomization.yaml'] ?? '', 'go').resources;

test('holds each object in apply order, with CRDs and without test hooks', () => {
  expect(resourcesOf(unzip(demo))).toEqual([
    'manifests/demo/05-customresourcedefinition-things-example-com.yaml',
    'manifests/demo/40-secret-demo.yaml',
    'manifests/demo/41-configmap-a-b.yaml',
    'manifests/demo/63-deployment-demo.yaml',
  ]);
});

test('gives objects their namespace, and scalars that kustomize reads as kubectl does', () => {
  const files = unzip(demo);
  expect(files['manifests/demo/41-configmap-a-b.yaml']).toContain('  namespace: tools\nimmutable: true\n');
  expect(files['manifests/demo/05-customresourcedefinition-things-example-com.yaml']).not.toContain('namespace');
  expect(files['README.md']).toContain('\n    sh apply.sh\n');
  expect(files['apply.sh']).toContain('create_namespaces tools');
  expect(files['README.md']).toContain(
    'helm upgrade --install demo ./sources/demo --namespace tools --values values/demo/complete-values.yaml',
  );
});

test('tells whoever installs it of the secrets that were never entered again', () => {
  const shared = withValues(demo, 'login:\n  phrase: hunter2\nargs: [--v=2, --token=Zq7Kv93mWx]\n');
  const received = unzip(engine.restore(engine.save(shared, { kind: 'link' })).project);
  expect(received['README.md']).toMatch(/without these secrets.*\n\n- `login.phrase` of demo\n- `args\[1]` of demo\n/);
  expect(received['apply.sh']).toContain('without some of its secrets');
  const whole = unzip(shared);
  expect(`${whole['README.md']}${whole['apply.sh']}`).not.toContain('made without');
});

test('names and ignores exactly the files that hold the secret', () => {
  const files = unzip(demo);
  const holding = Object.keys(files).filter((path) => /hunter2|aHVudGVyMg/.test(files[path] ?? ''));
  expect(engine.bundle(demo).secretFiles).toEqual(expect.arrayContaining(holding));
  expect(holding).toHaveLength(3);
  for (const path of holding) expect(files['.gitignore']).toContain(`/${path}\n`);
});

test('is the same bytes from any engine', () => {
  const { bytes } = engine.bundle(demo);
  const other = newEngine();
  expect(other.bundle(other.restore({ kind: 'folder', files: unpackArchive(bytes) }).project).bytes).toEqual(bytes);
});

test('holds an object that two addons define once, from the later', () => {
  const first = demo.spec.addons.demo as AddonSpec;
  const both = { ...demo, spec: { ...demo.spec, addons: { demo: first, later: { ...first, release: 'demo' } } } };
  const files = unzip(both);
  expect(engine.bundle(both).clashes).toContainEqual({ object: 'Deployment/demo', loser: 'demo', winner: 'later' });
  expect(engine.exportText(resolve(both), { kind: 'manifests' }).objects).toBe(4);
  expect(resourcesOf(files)).toEqual(Array(4).fill(expect.stringContaining('manifests/later/')));
  expect(files['README.md']).toContain('`Deployment/demo` of demo');
});

test.each([
  ['the render fails', 'stop: not today', 'not today'],
  ['an object would be lost to broken YAML', '', 'would be lost'],
])('is refused while %s', (_name, values, message) => {
  const project = values ? withValues(demo, values) : opened(engine, { 'a.yaml': 'apiVersion: v1\nkind: [\n' });
  expect(() => engine.bundle(project)).toThrow(message);
  expect(() => engine.exportText(resolve(project), { kind: 'manifests' })).toThrow(message);
});

test('reopens whole, also when it was packed again within a folder', () => {
  const { bytes } = engine.bundle(demo);
  const restored = newEngine().restore({ kind: 'folder', files: unpackArchive(bytes) });
  expect(restored).toMatchObject({ project: { spec: demo.spec, sources: demo.sources }, notices: [] });
  expect(restored.project.files.get('values/demo/values.yaml')).toBe('login:\n  phrase: hunter2\n');
  const repacked = zipFiles(new Map(intoFolder(unpackArchive(bytes), 'addons/')));
  expect(newEngine().inspect(new Map([['a.zip', repacked]]), 'a.zip')).toMatchObject({
    restored: { project: { spec: demo.spec } },
  });
});

test('asks for the secret when it reopens without the ignored files', () => {
  const { bytes, secretFiles } = engine.bundle(demo);
  const committed = new Map([...unpackArchive(bytes)].filter(([path]) => !secretFiles.includes(path)));
  const { project } = newEngine().restore({ kind: 'folder', files: committed });
  expect(engine.evaluate(resolve(project))[0]?.findings).toContainEqual(
    expect.objectContaining({ rule: 'omitted-secret', field: ['login', 'phrase'] }),
  );
});

test('the bundle, Copy and a note name the hooks that an install does not run', () => {
  const hooked = (name: string, events: string): string =>
    object('ConfigMap', `{name: ${name}, annotations: {helm.sh/hook: "${events}"}}`);
  const hooks = [hooked('setup', 'pre-install'), hooked('migrate', 'pre-upgrade'), hooked('wipe', 'pre-delete')];
  const project = opened(engine, { ...DEMO_CHART, 'templates/hooks.yaml': hooks.join('---\n') });
  const unused = 'ConfigMap/migrate (pre-upgrade), ConfigMap/wipe (pre-delete).';

  const copied = engine.exportText(resolve(project), { kind: 'manifests' });
  expect(copied.text.match(/(?<=name: )(setup|migrate|wipe)/g)).toEqual(['setup']);
  expect(copied).toMatchObject({
    objects: 3,
    notes: [expect.stringContaining(unused), expect.stringContaining('setup')],
  });
  expect(engine.bundle(project).notes).toEqual([expect.stringContaining(': ConfigMap/wipe (pre-delete).')]);
  expect(unzip(project)['README.md']).toContain('`ConfigMap/wipe` of demo (pre-delete)');

  const { findings, output } = resultOf(engine, project);
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: 'hook-not-installed', message: expect.stringContaining(unused) }),
  );
  expect(output?.objects.filter(({ applied }) => !applied).map(({ name }) => name)).toEqual(['migrate', 'wipe']);
});

test.each(['./manifests', '.'])('a source in %s does not take in the objects of the bundle', (source) => {
  const files = toFiles({
    'addonsmith.yaml': `format: 2\nkubeVersion: "1.34"\naddons:\n  mine: {source: ${source}}\n`,
    'manifests/a.yaml': object('ConfigMap', 'name: a'),
  });
  const { bytes } = engine.bundle(engine.restore({ kind: 'folder', files }).project);
  const { project } = engine.restore({ kind: 'folder', files: unpackArchive(bytes) });
  expect(resultOf(engine, project).output?.objects).toHaveLength(1);
});

test("ignores an object that prints a credential of the addon's own files", () => {
  const login = `${object('ConfigMap', 'name: login')}data:\n  url: postgres://app:k3Jx9-Qw7zPm@db/app\n`;
  const project = opened(engine, { 'all.yaml': `${login}---\n${object('ConfigMap', 'name: plain')}` });
  const files = unzip(project);
  const holding = Object.keys(files).filter((path) => files[path]?.includes('k3Jx9'));
  expect(holding).toContainEqual(expect.stringContaining('41-configmap-login'));
  expect(engine.bundle(project).secretFiles.toSorted()).toEqual(holding);
});
