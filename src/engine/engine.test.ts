import { describe, expect, test, vi } from 'vitest';
import { Renderer } from '../formats/helm/render/renderer.ts';
import * as checks from '../kube/check.ts';
import type { Project } from '../project/project.ts';
import { resolve, resolveAddon } from '../project/resolve.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { listBuiltins } from '../sources/describe.ts';
import { Library } from '../sources/library.ts';
import type { Engine } from './protocol.ts';
import {
  DEMO_CHART,
  EMPTY,
  newEngine,
  opened,
  resultOf,
  sourceOf,
  toFiles,
  withAddon,
  withValues,
} from './test-support.ts';

const engine = newEngine();
const demo = opened(engine, DEMO_CHART);
const demoSource = resolveAddon(demo, 'demo').source;
const onVersion = (project: Project, kubeVersion: string): Project => ({
  ...project,
  spec: { ...project.spec, kubeVersion },
});

/** An engine that has the demo chart's files, and has rendered nothing. */
function freshEngine(texts = DEMO_CHART): Engine {
  const fresh = newEngine();
  sourceOf(fresh, texts);
  return fresh;
}

const lineOf = (text: string | undefined, wanted: string): number =>
  (text ?? '').split('\n').findIndex((line) => line.includes(wanted)) + 1;

describe('the built-ins', () => {
  test.each([...BUILTINS.keys()])('%s starts with objects and no finding but its samples', (id) => {
    const { findings, output } = resultOf(engine, onVersion(withAddon(engine, EMPTY, id), '1.36'));
    expect(findings.filter(({ rule }) => rule !== 'sample-value')).toEqual([]);
    expect(output?.objects.length).toBeGreaterThan(2);
  });

  test('are listed in the order of the catalog, each with a title and a description', () => {
    const listed = listBuiltins(new Library(BUILTINS));
    expect(listed.map(({ id }) => id)).toEqual([...BUILTINS.keys()]);
    expect(listed.filter(({ title, description, version }) => !title || !description || !version)).toEqual([]);
  });
});

describe('findings', () => {
  test.each([
    [
      'a value that the server refuses',
      'pull: Sometimes',
      { severity: 'error', field: ['pull'], template: { file: 'demo/templates/deployment.yaml', line: 18 } },
    ],
    [
      'a template that stops',
      'stop: not today',
      { rule: 'render-failed', template: { line: 1 }, message: expect.stringContaining('not today') },
    ],
    ['values that do not parse', 'run: true\nimage: [', { rule: 'unreadable-values', valuesLine: 2 }],
    ['no workload', 'run: false', { rule: 'no-workload', severity: 'warning', field: ['run'] }],
    [
      'no object',
      'run: false\nlogin: {keep: false}',
      { rule: 'nothing-rendered', severity: 'error', fix: expect.stringContaining('login.keep') },
    ],
  ])('%s', (_name, values, wanted) => {
    expect(resultOf(engine, withValues(demo, values)).findings).toMatchObject([wanted]);
  });

  test('an output line counts in the whole preview', () => {
    const { output, findings } = resultOf(engine, withValues(demo, 'pull: Sometimes'));
    expect(findings[0]?.outputLine).toBe(lineOf(output?.text, 'Sometimes'));
    expect(output?.objects.map(({ kind, endLine }) => [kind, endLine])).toEqual([
      ['Secret', lineOf(output?.text, 'phrase:')],
      ['Deployment', lineOf(output?.text, 'Sometimes')],
    ]);
  });

  const schema = '{"properties": {"pull": {"enum": ["Always", "Never"]}}}';
  const role = {
    'defaults/main.yml': 'count: 1\nname: a\n',
    'templates/a.yml.j2':
      'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ name }}\n# {{ count + 1 }} {{ kube_version }}\n',
    'values.schema.json': '{"properties": {"name": {"type": "string", "x-format": "dns-subdomain"}}}',
  };

  test('a fault of a value is told once', () => {
    const errors = resultOf(engine, opened(engine, role, { values: 'name: Not_A_Name' })).findings;
    expect(errors).toMatchObject([{ field: ['name'], valuesLine: 1, outputLine: 6 }]);
  });

  test('fields are checked while the render fails', () => {
    const project = opened(engine, { ...DEMO_CHART, 'values.schema.json': schema }, { values: 'pull: x' });
    const { output, findings, values } = resultOf(engine, project);
    expect(output).toBeUndefined();
    expect(findings[0]).toMatchObject({ severity: 'error', field: ['pull'] });
    expect(values).toMatchObject({ pull: 'x', login: { keep: true } });
  });

  test.each([
    [{ values: 'kube_version: v1.30.2' }, ['other-kube-version']],
    [{ values: 'kube_version: v1.34.2' }, []],
    [{ namespace: 'My Space' }, ['invalid-namespace']],
    [{ leftOut: ['name'] }, ['omitted-secret']],
    [{ secrets: ['name'], values: 'name: b' }, []],
  ])('an addon with %j gets %j', (change, rules) => {
    const { findings } = resultOf(engine, opened(engine, role, change));
    expect(findings.map(({ rule }) => rule).filter((rule) => rule !== 'missing-namespace')).toEqual(rules);
  });

  test('absent files are a finding until they arrive', () => {
    const other = newEngine();
    expect(resultOf(other, demo).findings).toMatchObject([{ rule: 'missing-files' }]);
    other.provide({ source: demoSource, files: toFiles(DEMO_CHART) });
    expect(resultOf(other, demo).findings).toEqual([]);
  });

  test('our own fault is not blamed on the template', () => {
    vi.spyOn(Renderer.prototype, 'render').mockImplementationOnce(() => {
      throw new TypeError('x is undefined');
    });
    const [finding] = resultOf(freshEngine(), demo).findings;
    expect(finding?.rule).toBe('internal-error');
    expect(finding?.template).toBeUndefined();
  });
});

describe('an edit', () => {
  test('checks only the objects that it changed, and leaves the results of other addons as they were', () => {
    const two = withAddon(engine, demo, demoSource, { release: 'second' });
    const [, before] = engine.evaluate(resolve(two));
    const check = vi.spyOn(checks, 'checkManifest');
    const edited = { ...two, files: new Map(two.files).set('values/demo/values.yaml', 'replicas: 2') };
    const [, after] = engine.evaluate(structuredClone(resolve(edited)));
    expect(after?.key).toBe('demo-2');
    expect(after).toBe(before);
    expect(check.mock.calls.map(([{ kind }]) => kind)).toEqual(['Deployment']);
  });

  test('tells which fields have no effect now', () => {
    expect(resultOf(engine, withValues(demo, 'run: false')).ineffective.sort()).toEqual(['image', 'pull', 'replicas']);
  });
});

test('a finding across addons comes and goes with the other addon', () => {
  const rules = (enabled: boolean): string[] =>
    engine
      .evaluate(resolve(withAddon(engine, demo, demoSource, { release: 'demo', enabled })))
      .flatMap(({ findings }) => findings.map(({ rule }) => rule));
  expect(rules(true)).toContain('duplicate-object');
  expect(rules(false)).toEqual([]);
});

test('the overview counts lines in the whole preview', () => {
  const lines = ({ objects }: { objects: { line?: number }[] }): unknown => objects.map(({ line }) => line);
  expect(lines(engine.overview(resolve(demo), 'demo'))).toEqual(
    resultOf(engine, demo).output?.objects.map(({ line }) => line),
  );
});

describe('the trace', () => {
  const line = lineOf(resultOf(engine, demo).output?.text, 'replicas:');

  test('leads from a line to its template and to no other fields than its own', () => {
    expect(engine.traceLine(resolve(demo), 'demo', line)).toEqual({
      file: 'demo/templates/deployment.yaml',
      line: 8,
      printed: [['replicas']],
      deciding: [['run']],
      isPatchable: true,
    });
  });

  test('leads from a field to its lines', () => {
    expect(engine.linesOf(resolve(demo), 'demo', ['replicas'])).toEqual({ printed: [line], decided: [] });
    expect(engine.linesOf(resolve(demo), 'demo', ['run']).decided).toContain(line);
  });
});

test.each([
  ['1.20', 'accepted'],
  ['1.22', 'warnings'],
  ['1.25', 'refused'],
])('a beta PodDisruptionBudget on %s: %s', (version, verdict) => {
  const budget =
    'apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: a}\nspec: {maxUnavailable: 1, selector: {matchLabels: {a: b}}}\n';
  expect(engine.verdictOn(resolve(opened(engine, { 'pdb.yaml': budget })), 'demo', version).verdict).toBe(verdict);
});

test('an upgrade removes the error, and its lines still lead to their fields and template lines', () => {
  const template = DEMO_CHART['templates/deployment.yaml']
    .replace('apps/v1', 'extensions/v1beta1')
    .replace(/ {2}selector:\n.*\n/, '');
  const old = { ...DEMO_CHART, 'templates/deployment.yaml': template };
  expect(resultOf(engine, opened(engine, old))).toMatchObject({
    output: { upgradable: true },
    findings: [{ rule: 'removed-api' }],
  });
  const { output, findings } = resultOf(engine, opened(engine, old, { values: 'pull: Sometimes', upgrade: true }));
  expect(output?.upgradable).toBe(true);
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
    { field: ['pull'], template: { line: 16 }, outputLine: lineOf(output?.text, 'Sometimes') },
  ]);
});

test('a version outside the table is never called accepted', () => {
  expect(engine.verdictOn(resolve(demo), 'demo', '1.99').verdict).toBe('unchecked');
});

test.each([
  ['a chart', DEMO_CHART, { kind: 'addons', entries: [{ format: 'helm' }] }],
  [
    'manifests',
    { 'a.yaml': 'apiVersion: v1\nkind: Namespace\n' },
    { kind: 'addons', entries: [{ format: 'manifests' }] },
  ],
  [
    'manifests in JSON',
    { 'a.json': '{\n  "apiVersion": "v1", "kind": "Pod"\n}' },
    { kind: 'addons', entries: [{ format: 'manifests' }] },
  ],
  ['values that name an API version', { 'otel.yaml': 'apiVersion: apps/v1\nmode: a\n' }, { kind: 'values' }],
  ['a values file', { 'prod.yaml': 'replicas: 2\n' }, { kind: 'values' }],
  ['a kOps cluster', { 'cluster.yaml': 'apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\n' }, { kind: 'values' }],
])('inspect recognises %s', (_name, texts, wanted) => {
  expect(engine.inspect(toFiles(texts), 'x')).toMatchObject(wanted);
});

test('compareSources tells changed defaults and overrides that no longer apply', () => {
  const newer = sourceOf(engine, {
    'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 2.0.0\n',
    'values.yaml':
      'run: true\nreplicaCount: 1\nimage: nginx:2\npull: Always\nlogin: {keep: true, phrase: ""}\nstop: ""\n',
  });
  expect(
    engine.compareSources(resolveAddon(withValues(demo, 'replicas: 3\nimage: mine\nnever: known'), 'demo'), newer),
  ).toEqual({
    defaults: [
      { field: ['replicaCount'], after: 1, overridden: false },
      { field: ['image'], before: 'nginx:1', after: 'nginx:2', overridden: true },
      { field: ['replicas'], before: 1, overridden: true },
    ],
    obsolete: [['replicas']],
    retyped: [],
    renamed: [{ from: ['replicas'], to: ['replicaCount'] }],
  });
});

test('compareSources tells an override of another type', () => {
  const newer = sourceOf(engine, {
    'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 2.0.0\n',
    'values.yaml': 'image: {repository: nginx}\n',
    'templates/a.yaml': '# {{ .Values.image.repository }}',
  });
  expect(engine.compareSources(resolveAddon(withValues(demo, 'image: mine'), 'demo'), newer)).toMatchObject({
    obsolete: [],
    retyped: [{ field: ['image'], was: 'a single value', is: 'a map' }],
  });
});

describe('the first text', () => {
  test.each([
    ['', true],
    ['stop: not today', false],
  ])('under %j is that of the evaluation, which renders nothing again', (values, renders) => {
    const project = withValues(demo, values);
    const expected = resultOf(freshEngine(), project);
    const fresh = freshEngine();
    const render = vi.spyOn(Renderer.prototype, 'render').mockClear();
    const pieces = fresh.firstText(resolveAddon(project, 'demo'));
    expect(pieces !== undefined).toBe(renders);
    expect(pieces?.join('')).toBe(expected.output?.text);
    expect(resultOf(fresh, project)).toEqual(expected);
    // A render that fails is tried under the other version of Helm too.
    expect(render.mock.calls.filter(([, { profile }]) => profile.major === 3)).toHaveLength(1);
  });

  test.each([
    ['', undefined],
    ['  broken: [\n', 'render-failed'],
  ])('of a long document that ends in %j comes before that is read', (ending, rule) => {
    const head = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  annotations: {helm.sh/hook: pre-install}\n';
    const long = `${head}data:\n  a: ${'x'.repeat(20_000)}\n`;
    const chart = { ...DEMO_CHART, 'templates/long.yaml': long + ending };
    const fresh = newEngine();
    const project = opened(fresh, chart);
    const text = fresh.firstText(resolveAddon(project, 'demo'))?.join('');
    expect(text?.endsWith(long + ending)).toBe(true);
    const result = resultOf(fresh, project);
    expect(result).toEqual(resultOf(freshEngine(chart), project));
    expect([result.output?.text, result.findings[0]?.rule]).toEqual([rule ? undefined : text, rule]);
  });

  test('is not taken for values that have changed since', () => {
    const fresh = freshEngine();
    fresh.firstText(resolveAddon(demo, 'demo'));
    expect(resultOf(fresh, withValues(demo, 'replicas: 7')).output?.text).toContain('replicas: 7');
  });
});

test('an opened source has the digest that restoring it computes', async () => {
  const { source } = await newEngine().openSource(toFiles(DEMO_CHART), '', 'demo');
  expect(source).toEqual(demoSource);
});
