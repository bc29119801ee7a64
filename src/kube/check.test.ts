import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Finding } from '../data/finding.ts';
import type { Json, JsonObject } from '../data/json.ts';
import { checkManifest, isNamespaced } from './check.ts';
import { CHECKS } from './checks/index.ts';
import { Cursor } from './cursor.ts';
import { CHANGES, changeSample } from './fixtures/changes.ts';
import { changed, SAMPLE_CRDS, SAMPLES, toManifest } from './fixtures/samples.ts';
import { KIND_RULES } from './kinds.ts';
import { readManifests } from './manifest.ts';
import { NEWEST_MINOR, OLDEST_MINOR } from './versions.ts';

function check(object: JsonObject, minor: number): Finding[] {
  return checkManifest(toManifest(object), { minor, crds: SAMPLE_CRDS });
}

function rulesOf(object: JsonObject, minor: number, severity?: string): string[] {
  const findings = check(object, minor).filter((finding) => !severity || finding.severity === severity);
  return [...new Set(findings.map(({ rule }) => rule))];
}

function checkText(text: string): Finding[] {
  const { manifests } = readManifests(text);
  const crds = manifests.filter(({ kind }) => kind === 'CustomResourceDefinition');
  return manifests.flatMap((manifest) => checkManifest(manifest, { minor: 34, crds }));
}

test('every rule has a failing case, and with it a passing one', () => {
  const covered = new Set(CHANGES.map(({ rule }) => rule));
  expect([...CHECKS, ...KIND_RULES].map(({ id }) => id).filter((id) => !covered.has(id))).toEqual([]);
});

test.each(CHANGES.map((change) => [change.rule ?? 'no rule', change.name, change] as const))(
  'breaks %s: %s',
  (_rule, _name, { rule, minor, before, after }) => {
    const isError = check(after, minor).some((finding) => finding.rule === rule && finding.severity === 'error');
    expect(rulesOf(after, minor, isError ? 'error' : undefined)).toEqual(rule ? [rule] : []);
    expect(rulesOf(before, rule === 'not-checked' ? 34 : minor)).not.toContain(rule);
  },
);

describe('a finding', () => {
  const pod = (container: string): string =>
    `# A comment\n---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: demo\nspec:\n  containers:\n  - name: app\n    image: app\n${container}`;

  test.each([
    [
      'names the object, the field and the value',
      pod('    ports:\n    - name: http\n      containerPort: 80800\n'),
      {
        outputLine: 13,
        message: 'Pod demo: spec.containers[0].ports[0].containerPort (80800) must be from 1 to 65535.',
      },
    ],
    ['points at the block that lacks a field', pod('    ports:\n    - name: http\n'), { outputLine: 12 }],
    [
      'offers the field that was meant',
      pod('    imagepullpolicy: Always\n'),
      { fix: 'Did you mean "imagePullPolicy"?' },
    ],
    [
      'offers the block that a field belongs in',
      pod('    runAsUser: 1\n'),
      { fix: 'Move it under "securityContext", or remove it.' },
    ],
    ['offers the value that was meant', pod('    imagePullPolicy: always\n'), { fix: 'Did you mean "Always"?' }],
    ['offers a valid name', pod('  - name: metricsServer\n    image: app\n'), { fix: 'Write "metrics-server".' }],
    ['offers a quantity', pod('    resources: {limits: {memory: 512mb}}\n'), { fix: 'Did you mean 512Mi?' }],
    [
      'explains a YAML 1.1 boolean',
      pod('    args:\n    - a\n    - no\n'),
      { outputLine: 13, fix: expect.stringContaining('quotes') },
    ],
    [
      'names the successor of a removed API',
      'kind: Deployment\napiVersion: extensions/v1beta1\nmetadata: {name: old}',
      {
        outputLine: 2,
        fix: 'Use apiVersion: apps/v1.',
        message: expect.stringContaining('removed in Kubernetes 1.16'),
      },
    ],
    [
      'never shows the content of a Secret',
      'apiVersion: v1\nkind: Secret\nmetadata: {name: login}\ndata: {password: hunter2}',
      { message: 'Secret login: data.password is not base64.' },
    ],
    [
      'takes __proto__ for a key like any other',
      'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n__proto__: {data: 1}',
      { rule: 'unknown-field', outputLine: 4 },
    ],
  ])('%s', (_name, text, want) => {
    expect(checkText(text)).toMatchObject([want]);
  });
});

test.each([
  ['v1', 'Namespace', false],
  ['extensions/v1beta1', 'DaemonSet', true],
  ['policy/v1beta1', 'PodSecurityPolicy', false],
  ['example.com/v1', 'Range', false],
  ['example.com/v1', 'Gadget', true],
  ['cert-manager.io/v1', 'ClusterIssuer', false],
  ['cluster.x-k8s.io/v1beta1', 'Cluster', true],
])('%s %s is namespaced: %s', (apiVersion, kind, want) => {
  expect(isNamespaced(toManifest({ apiVersion, kind }), SAMPLE_CRDS)).toBe(want);
});

test('a CEL rule that would run for ages is given up', () => {
  const rule = `${'self.tags.all(a, '.repeat(9)}false || a != ''${')'.repeat(9)}`;
  const path = ['spec', 'versions', 0, 'schema', 'openAPIV3Schema', 'properties', 'spec'];
  const schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
    'x-kubernetes-validations': [{ rule }],
  };
  const crd = toManifest(changed(SAMPLE_CRDS[1]?.object ?? {}, path, schema));
  const range = toManifest({
    apiVersion: 'example.com/v1',
    kind: 'Range',
    metadata: { name: 'a' },
    spec: { tags: Array(50).fill('a') },
  });
  expect(checkManifest(range, { minor: 34, crds: [crd] })).toMatchObject([{ rule: 'not-checked' }]);
});

test('any value anywhere gives findings with a line, and no exception', () => {
  const pathsOf = (at: Cursor): Cursor[] => at.items.flatMap((child) => [child, ...pathsOf(child)]);
  const places = SAMPLES.flatMap(({ object }) =>
    pathsOf(new Cursor(object))
      .filter(({ path }) => path[0] !== 'apiVersion' && path[0] !== 'kind')
      .map(({ path }) => ({ object, path })),
  );
  const minors = fc.integer({ min: OLDEST_MINOR, max: NEWEST_MINOR });
  fc.assert(
    fc.property(fc.nat(places.length - 1), fc.jsonValue({ maxDepth: 2 }), minors, (index, value, minor) => {
      const { object, path } = places[index] as (typeof places)[number];
      for (const finding of check(changed(object, path, value as Json), minor)) {
        expect(finding.outputLine).toBeGreaterThan(0);
        expect(finding.fix).not.toBe('');
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

describe('Kubernetes 1.37, as its source declares it', () => {
  const bundle = {
    apiVersion: 'certificates.k8s.io/v1',
    kind: 'ClusterTrustBundle',
    metadata: { name: 'a' },
    spec: { trustBundle: 'a' },
  };

  test('serves a kind that became stable', () => {
    expect(rulesOf(bundle, 36, 'error')).toHaveLength(1);
    expect(rulesOf(bundle, 37, 'error')).toEqual([]);
  });

  test('knows a new field, and that it is behind a feature gate', () => {
    const { after } = changeSample(SAMPLES, 'web ~ volumes', [{ name: 'tmp', emptyDir: { mode: 448 } }]);
    expect(check(after, 36)[0]?.message).toContain('it arrives in 1.37');
    expect(rulesOf(after, 37)).toEqual(['field-needs-feature-gate']);
  });

  test('refuses the gated strategy Recreate in a StatefulSet, and not in a Deployment', () => {
    const rulesWith = (name: string) => rulesOf(changeSample(SAMPLES, name, { type: 'Recreate' }).after, 37, 'error');
    expect(rulesWith('db spec updateStrategy')).toHaveLength(1);
    expect(rulesWith('web spec strategy')).toEqual([]);
  });
});
