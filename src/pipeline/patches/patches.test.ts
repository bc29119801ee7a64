import { describe, expect, test } from 'vitest';
import { unpackArchive } from '../../data/archive.ts';
import { decodeText, encodeText } from '../../data/text.ts';
import { createEngineOn } from '../../engine/engine.ts';
import { DEMO_CHART, newEngine, opened, resultOf } from '../../engine/test-support.ts';
import { kustomize } from '../../kube/edit/kustomize.ts';
import { readManifests } from '../../kube/manifest.ts';
import { entriesOf, withNewPatch, withPatchText } from '../../project/patches.ts';
import { SECRETS_FILE } from '../../project/project.ts';
import { resolve } from '../../project/resolve.ts';
import { decodeLink } from '../../project/saved/link.ts';
import { BUILTINS } from '../../sources/builtins.ts';
import { Library } from '../../sources/library.ts';
import { Evaluators } from '../evaluators.ts';
import { forKustomize } from './for-kustomize.ts';

const engine = newEngine();
const DEPLOYMENT = { kind: 'Deployment' };
const HEAD = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: demo}\n';
const SIDECAR = `${HEAD}spec:
  template:
    spec:
      containers:
        - name: proxy
          image: envoy:1
          imagePullPolicy: Sometimes
`;

const patched = (...patches) => opened(engine, DEMO_CHART, { patches });
const textOf = (project, environment) => resultOf(engine, project, environment).output.text;
const lineOf = (project, part) =>
  textOf(project)
    .split('\n')
    .findIndex((line) => line.includes(part)) + 1;
const originOf = (project, part) => engine.traceLine(resolve(project), 'demo', lineOf(project, part));
const findingsOf = (project, rule) => resultOf(engine, project).findings.filter((finding) => finding.rule.match(rule));
const objectsOf = (text) => readManifests(text).manifests.map(({ object }) => object);
const plain = (text, keys) => opened(engine, { 'all.yaml': text }, keys);

test('a patch adds its lines, and every other line stays as it was printed', () => {
  const added = '        - name: proxy\n          image: envoy:1\n          imagePullPolicy: Sometimes\n';
  expect(textOf(patched({ patch: SIDECAR }))).toBe(textOf(patched()).replace('      containers:\n', `$&${added}`));
});

test('a patched line leads to its line of the patch, and the lines that moved still lead to their values', () => {
  const project = patched({ patch: SIDECAR });
  expect(originOf(project, 'envoy:1')).toMatchObject({
    patch: { key: 'patches', index: 0, line: 9 },
    printed: [],
    file: '',
  });
  expect(originOf(project, 'nginx:1')).toEqual(originOf(patched(), 'nginx:1'));
  expect(engine.linesOf(resolve(project), 'demo', ['image']).printed).toEqual([lineOf(project, 'nginx:1')]);
});

test('a value that a patch overwrites no longer leads to the line', () => {
  const project = patched({
    patch: '- {op: test, path: /kind, value: Deployment}\n- op: replace\n  path: /spec/replicas\n  value: 5',
    target: DEPLOYMENT,
  });
  expect(originOf(project, 'replicas: 5')).toMatchObject({ patch: { line: 4 }, printed: [] });
});

test.each([
  ['what the patch writes', { patch: SIDECAR }, /^(?!patch)/, 10],
  [
    'what the patch removes',
    { patch: '# Why\n- {op: remove, path: /spec/selector}', target: DEPLOYMENT },
    /^(?!patch)/,
    2,
  ],
  ['an operation that fails', { patch: '- op: remove\n  path: /spec/nothing', target: DEPLOYMENT }, /patch-failed/, 2],
  ['a value of the wrong shape', { patch: `${HEAD}spec:\n  template: 3` }, /patch-failed/, 5],
  ['broken YAML', { patch: `${HEAD}spec: [\n` }, /patch-failed/, 4],
])('an error stands at the line of %s', (_, patch, rule, line) => {
  const error = findingsOf(patched(patch), rule).find(({ severity }) => severity === 'error');
  expect(error).toMatchObject({ patch: { key: 'patches', index: 0, line } });
  expect(error.field ?? error.template).toBeUndefined();
});

test.each([
  ['a name', { patch: HEAD.replace('demo', 'web') }, 'The addon has Deployment demo.'],
  [
    'a namespace',
    { patch: HEAD.replace('demo', 'demo, namespace: web') },
    'Leave the namespace out, as that object does.',
  ],
  ['a target', { patch: '[]', target: { kind: 'Deployment', name: 'dem' } }, 'The addon has Deployment demo.'],
  ['the case of a kind', { patch: '[]', target: { kind: 'deployment' } }, 'Write "kind: Deployment". Case matters.'],
])('a patch that misses by %s is a warning', (_, patch, fix) => {
  expect(findingsOf(patched(patch), /patch/)).toMatchObject([{ severity: 'warning', rule: 'patch-unmatched', fix }]);
});

test('a patch that fails for one object changes none, and the next one still applies', () => {
  const project = patched(
    { patch: '- {op: add, path: /metadata/labels, value: {a: b}}\n- {op: remove, path: /spec}', target: {} },
    { patch: `${HEAD}spec: {replicas: 4}` },
  );
  expect(textOf(project)).toBe(textOf(patched()).replace('replicas: 1', 'replicas: 4'));
});

test('a deleted object leaves no document behind', () => {
  const project = patched({ patch: 'apiVersion: v1\nkind: Secret\nmetadata: {name: demo}\n$patch: delete' });
  expect(resultOf(engine, project).output.objects.map(({ kind }) => kind)).toEqual(['Deployment']);
  expect(textOf(project).match(/^---/gm)).toHaveLength(1);
});

test.each([
  ['CRLF', 'kind: ConfigMap\r\napiVersion: v1\r\nmetadata:\r\n  name: a # kept\r\ndata:\r\n  a: b\r\n'],
  ['JSON', '{"kind": "ConfigMap", "apiVersion": "v1", "metadata": {"name": "a"}, "data": {"a": "b"}}'],
  ['an alias', 'kind: ConfigMap\napiVersion: v1\nmetadata:\n  name: a\n  labels: &x\n    a: b\ndata: *x\n'],
  [
    'a List',
    'kind: List\napiVersion: v1\nitems:\n- {kind: ConfigMap, apiVersion: v1, metadata: {name: a}, data: {a: b}}\n- {kind: ConfigMap, apiVersion: v1, metadata: {name: b}}\n',
  ],
])('manifests written with %s are patched', (_, text) => {
  const patch = 'kind: ConfigMap\napiVersion: v1\nmetadata: {name: a}\ndata: {a: "no", c: "1\\n2\\n"}';
  const [first, ...rest] = objectsOf(text);
  expect(objectsOf(textOf(plain(text, { patches: [{ patch }] })))).toEqual([
    { ...first, data: { a: 'no', c: '1\n2\n' } },
    ...rest,
  ]);
});

test('an environment adds its patches and images, and has a mirror of its own', () => {
  const base = opened(engine, DEMO_CHART, { patches: [{ patch: `${HEAD}spec: {replicas: 2}` }] });
  const demo = { patches: [{ patch: `${HEAD}spec: {replicas: 3}` }], images: [{ name: 'nginx', newTag: '2' }] };
  const environments = { dev: { imageMirror: '' }, test: {}, prod: { imageMirror: 'p.example/x', addons: { demo } } };
  const project = { ...base, spec: { ...base.spec, imageMirror: 'm.example', environments } };
  expect(['dev', 'test', 'prod'].map((name) => textOf(project, name).match(/(?<=replicas: |image: ).*/g))).toEqual([
    ['2', 'nginx:1'],
    ['2', 'm.example/library/nginx:1'],
    ['3', 'p.example/x/library/nginx:2'],
  ]);
});

test('after each edit the result is that of a fresh engine', () => {
  let project = withNewPatch(opened(engine, DEMO_CHART, { values: 'replicas: 2' }), { key: 'demo' }, SIDECAR);
  const [file] = project.files.keys();
  for (const [values, text] of [
    ['replicas: 3', SIDECAR],
    ['replicas: 3', `# Moved\n${SIDECAR}`],
    ['image: a:1', ''],
    ['image: a:1', SIDECAR],
  ]) {
    project = withPatchText(
      { ...project, files: new Map(project.files).set(file, values) },
      entriesOf(project, { key: 'demo' }, 'patches')[0],
      text,
    );
    const fresh = newEngine();
    opened(fresh, DEMO_CHART);
    expect(resultOf(engine, project)).toEqual(resultOf(fresh, project));
  }
});

const OPERATOR = `apiVersion: apps/v1
kind: Deployment
metadata: {name: operator}
spec:
  template:
    spec:
      containers:
        - name: operator
          image: quay.io/a/operator:1@sha256:ab
          args: [--reloader=quay.io/a/reloader:2, --sidecar-image, busybox:1, --image-cache=redis:6379, --url=https://a.io/b:1]
          env:
            - {name: RELATED_IMAGE_DB, value: "docker.io/postgres:16"}
        - name: second
          image: localhost:5000/b
---
apiVersion: a.io/v1
kind: Server
metadata: {name: main}
spec:
  image: ghcr.io/a/server:3
  machine: {image: ubuntu}
  exporter: {image: {registry: docker.io, repository: redis, tag: "7"}}
  containers: [{name: c, image: alpine}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: config}
data:
  AGENT_IMAGE: a/agent:1
  config.yaml: |
    helper: gcr.io/a/helper:v1
`;
const withMirror = (project) => ({ ...project, spec: { ...project.spec, imageMirror: 'm.example/hub' } });

test('the mirror reaches containers, settings and custom resources, and names what it leaves', () => {
  const project = withMirror(plain(OPERATOR));
  const wanted = OPERATOR.replace(/quay\.io|ghcr\.io|localhost:5000/g, 'm.example/hub')
    .replace('docker.io/postgres', 'm.example/hub/library/postgres')
    .replace('registry: docker.io', 'registry: m.example/hub/library')
    .replace(/busybox|alpine/g, 'm.example/hub/library/$&')
    .replace('a/agent', 'm.example/hub/$&');
  expect(objectsOf(textOf(project))).toEqual(objectsOf(wanted));
  expect(findingsOf(project, /not-mirrored/)).toMatchObject([{ outputLine: lineOf(project, 'helper:') }]);
});

test('for plain kustomize, the mirror is spelled as images and patches', () => {
  const evaluators = new Evaluators(new Library(BUILTINS));
  const images = [{ name: 'localhost:5000/b', newName: 'c/d' }];
  const project = withMirror(opened(createEngineOn(evaluators), { 'all.yaml': OPERATOR }, { images }));
  const run = evaluators.run(resolve(project)).pipelines[0].requireRendered();
  const { patches, images: all, changed } = forKustomize(run);
  expect(kustomize(objectsOf(OPERATOR), { patches, images: all }).objects).toEqual(
    objectsOf(run.sections[0].parsed.text),
  );
  expect(changed.map(({ manifest }) => manifest.object)).toEqual(objectsOf(OPERATOR));
});

describe('the patch for a line', () => {
  const draftAt = (project, part) =>
    engine.draftPatch(resolve(project), Object.keys(project.spec.addons)[0], lineOf(project, part));

  test('merges by name where that changes nothing else', () => {
    expect(draftAt(patched(), 'imagePullPolicy')).toEqual({
      text: 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: demo\nspec:\n  template:\n    spec:\n      containers:\n        - name: demo\n          imagePullPolicy: Always\n',
      target: { kind: 'Deployment', name: 'demo' },
      line: 10,
    });
  });

  test('is a JSON patch with a test where a merge would reorder the containers', () => {
    expect(draftAt(plain(OPERATOR), 'localhost').text).toBe(
      '- op: test\n  path: /spec/template/spec/containers/1/name\n  value: second\n- op: replace\n  path: /spec/template/spec/containers/1/image\n  value: localhost:5000/b\n',
    );
  });

  test('applies and changes nothing until it is edited, for every line', () => {
    const project = plain(OPERATOR);
    const [key] = Object.keys(project.spec.addons);
    const drafts = textOf(project)
      .split('\n')
      .flatMap((_, at) => engine.draftPatch(resolve(project), key, at + 1) ?? []);
    expect(drafts).toHaveLength(OPERATOR.match(/^(?!---)./gm).length);
    const { problems } = kustomize(objectsOf(OPERATOR), { patches: drafts });
    expect(problems.map(({ rule }) => rule.id)).toEqual(drafts.map(() => 'patch-no-effect'));
  });
});

describe('a credential in a patch', () => {
  const X = 'hunter two';
  const ENV = '/spec/template/spec/containers/0/env';
  const named = { patch: `- {op: add, path: ${ENV}, value: [{name: DB_PASSWORD, value: ""}]}`, target: DEPLOYMENT };
  const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: demo}\n';
  const rows = [
    ['the data of a Secret', `${secret}stringData:\n  motto: "${X}"\n`],
    ['a block in a second document', `${HEAD}---\n${secret}stringData:\n  motto: |\n    ${X}\n    more\n`],
    [
      'an operation on a Secret',
      `- op: add\n  path: /stringData\n  value: {motto: ${X}}\n`,
      { name: 'demo', kind: 'Secret' },
    ],
    ['a variable that only the object names', `- op: replace\n  path: ${ENV}/0/value\n  value: ${X}\n`, DEPLOYMENT],
    ['a comment', `${HEAD}spec: {replicas: 2}\n# password: ${X}\n`],
  ];

  test.each(
    rows.flatMap(([name, ...rest]) => [
      [`${name}, in a file`, true, ...rest],
      [`${name}, inline`, false, ...rest],
    ]),
  )('stays out of links and tracked files: %s', (name, isFile, text, target) => {
    const project = isFile
      ? withNewPatch(patched(named), { key: 'demo' }, text, target)
      : patched(named, { patch: text, target });
    const { link, omitted } = engine.save(project, { kind: 'link' });
    expect(decodeLink(link)).not.toContain('hunter');
    expect(omitted).toContainEqual({ key: 'demo', kind: 'patch-secrets' });
    const received = engine.restore({ kind: 'link', link }).project;
    expect(findingsOf(received, /omitted-secret|patch-failed/).map(({ rule }) => rule)).toEqual(['omitted-secret']);

    const { files } = engine.save(project, { kind: 'folder' });
    expect([...files].filter(([, bytes]) => decodeText(bytes).includes('hunter')).map(([path]) => path)).toEqual([
      SECRETS_FILE,
    ]);
    // The credential comes back also after someone has edited the tracked file.
    const edited = new Map(
      [...files].map(([path, bytes]) => [
        path,
        path.startsWith('patches/') ? encodeText(`# Note\n${decodeText(bytes)}`) : bytes,
      ]),
    );
    expect(textOf(engine.restore({ kind: 'folder', files: edited }).project)).toBe(textOf(project));

    const { bytes, secretFiles } = engine.bundle(project);
    const holding = [...unpackArchive(bytes)].filter(([, content]) => decodeText(content).includes('hunter'));
    expect(holding.map(([path]) => path).filter((path) => !secretFiles.some((file) => path.endsWith(file)))).toEqual(
      [],
    );
    expect(holding.length).toBeGreaterThan(name.includes('comment') ? 0 : 1);
  });

  test('is not seen in a patch that has none', () => {
    const project = patched(
      { patch: SIDECAR },
      { patch: '- {op: add, path: /data/level, value: debug}', target: { kind: 'ConfigMap' } },
    );
    const { link } = engine.save(project, { kind: 'link' });
    expect(engine.restore({ kind: 'link', link }).project.spec.addons.demo.patches).toEqual(
      project.spec.addons.demo.patches,
    );
  });
});
