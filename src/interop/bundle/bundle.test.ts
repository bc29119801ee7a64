import { expect, test } from 'vitest';
import { unpackArchive } from '../../data/archive.ts';
import { decodeText } from '../../data/text.ts';
import { readValues } from '../../data/yaml/values.ts';
import { DEMO_CHART, newEngine, opened, withValues } from '../../engine/test-support.ts';
import type { AddonEntry, Workspace } from '../../project/project.ts';
import { intoFolder, zipFiles } from './layout.ts';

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
  { values: 'login:\n  phrase: hunter2\n', settings: { namespace: 'tools' } },
);

function unzip(workspace: Workspace): Record<string, string> {
  return Object.fromEntries(
    [...unpackArchive(engine.bundle(workspace).bytes)].map(([path, bytes]) => [path, decodeText(bytes)]),
  );
}
const resourcesOf = (files: Record<string, string>): unknown =>
  readValues(files['kustomization.yaml'] ?? '', 'go').resources;

test('holds each object in apply order, with CRDs and without test hooks', () => {
  expect(resourcesOf(unzip(demo))).toEqual([
    'manifests/demo/01-customresourcedefinition-things-example-com.yaml',
    'manifests/demo/02-secret-demo.yaml',
    'manifests/demo/03-configmap-a-b.yaml',
    'manifests/demo/04-deployment-demo.yaml',
  ]);
});

test('gives objects their namespace, and scalars that kustomize reads as kubectl does', () => {
  const files = unzip(demo);
  expect(files['manifests/demo/03-configmap-a-b.yaml']).toContain('  namespace: tools\nimmutable: true\n');
  expect(files['manifests/demo/01-customresourcedefinition-things-example-com.yaml']).not.toContain('namespace');
  expect(files['README.md']).toContain('kubectl create namespace tools');
  expect(files['README.md']).toContain(
    'helm upgrade --install demo ./sources/demo --namespace tools --values values/demo/values.yaml',
  );
});

test('names and ignores exactly the files that hold the secret', () => {
  const files = unzip(demo);
  const holding = Object.keys(files).filter((path) => /hunter2|aHVudGVyMg/.test(files[path] ?? ''));
  expect(engine.bundle(demo).secretFiles).toEqual(holding);
  expect(holding).toHaveLength(2);
  for (const path of holding) expect(files['.gitignore']).toContain(`/${path}\n`);
});

test('is the same bytes from any engine', () => {
  expect(newEngine(2).bundle(demo).bytes).toEqual(engine.bundle(demo).bytes);
});

test('holds an object that two addons define once, from the later', () => {
  const [first] = demo.addons as [AddonEntry];
  const files = unzip({ ...demo, addons: [first, { ...first, key: 'later' }] });
  expect(resourcesOf(files)).toEqual(Array(4).fill(expect.stringContaining('manifests/later/')));
  expect(files['README.md']).toContain('`Deployment/demo` of demo');
});

test.each([
  ['the render fails', 'stop: not today', 'not today'],
  ['an object would be lost to broken YAML', '', 'would be lost'],
])('is refused while %s', (_name, values, message) => {
  const workspace = values ? withValues(demo, values) : opened(engine, { 'a.yaml': 'apiVersion: v1\nkind: [\n' });
  expect(() => engine.bundle(workspace)).toThrow(message);
  expect(() => engine.applyText(workspace)).toThrow(message);
});

test('reopens whole, also when it was packed again within a folder', () => {
  const { bytes } = engine.bundle(demo);
  expect(newEngine().restore({ kind: 'bundle', bytes })).toEqual({ workspace: demo, notices: [] });
  const repacked = zipFiles(new Map(intoFolder(unpackArchive(bytes), 'addons/')));
  expect(newEngine().inspect(new Map([['a.zip', repacked]]), 'a.zip')).toMatchObject({ restored: { workspace: demo } });
});

test('asks for the secret when it reopens without the ignored files', () => {
  const { bytes, secretFiles } = engine.bundle(demo);
  const committed = new Map([...unpackArchive(bytes)].filter(([path]) => !secretFiles.includes(path)));
  const { workspace } = newEngine().restore({ kind: 'bundle', bytes: zipFiles(committed) });
  expect(workspace.addons).toMatchObject([{ values: '', missingSecrets: [['login', 'phrase']] }]);
});
