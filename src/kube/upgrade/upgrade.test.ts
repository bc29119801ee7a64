import { expect, test } from 'vitest';
import type { Json } from '../../data/json.ts';
import { readValues } from '../../data/yaml/values.ts';
import { checkManifest } from '../check.ts';
import { Cursor } from '../cursor.ts';
import { readManifests } from '../manifest.ts';
import { NEWEST_MINOR, OLDEST_MINOR } from '../versions.ts';
import OLD_OBJECTS from './old-objects.yaml?raw';
import { canUpgrade, upgradeManifests } from './upgrade.ts';

const object = (apiVersion: string, kind: string, rest = ''): string =>
  `{apiVersion: ${apiVersion}, kind: ${kind}, ${rest}}`;
const workload = (apiVersion: string, kind: string, spec = ''): string =>
  object(apiVersion, kind, `spec: {template: {metadata: {labels: {app: a}}}, ${spec}}`);
const pod = (annotations: string, spec = '', namespace = 'kube-system'): string =>
  object('v1', 'Pod', `metadata: {namespace: ${namespace}, annotations: {${annotations}}}, spec: {${spec}}`);
const role = (groups: string): string =>
  object('rbac.authorization.k8s.io/v1', 'Role', `rules: [{apiGroups: [${groups}], resources: [deployments/scale]}]`);
const webhook = (fields: string): string =>
  object('admissionregistration.k8s.io/v1beta1', 'MutatingWebhookConfiguration', `webhooks: [{name: a, ${fields}}]`);

const OLD = 'extensions/v1beta1';
const CRITICAL = 'scheduler.alpha.kubernetes.io/critical-pod: ""';
const SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const MASTER = 'node-role.kubernetes.io/master';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

test.each<[string, string, number, string, Json | undefined]>([
  ['adds the selector', workload(OLD, 'ReplicaSet'), 34, 'spec.selector', { matchLabels: { app: 'a' } }],
  [
    'keeps a selector',
    workload(OLD, 'ReplicaSet', 'selector: {matchLabels: {b: c}}'),
    34,
    'spec.selector.matchLabels',
    { b: 'c' },
  ],
  [
    'keeps a zero',
    workload(OLD, 'Deployment', 'strategy: {rollingUpdate: {maxSurge: 0}}'),
    34,
    'spec.strategy.rollingUpdate',
    { maxSurge: 0, maxUnavailable: 1 },
  ],
  [
    'keeps Recreate',
    workload(OLD, 'Deployment', 'strategy: {type: Recreate}'),
    34,
    'spec.strategy',
    { type: 'Recreate' },
  ],
  ['keeps OnDelete', workload(OLD, 'DaemonSet'), 34, 'spec.updateStrategy.type', 'OnDelete'],
  ['adds no default that is unchanged', workload('apps/v1beta2', 'DaemonSet'), 34, 'spec.updateStrategy', undefined],
  ['goes as far as the target serves', object(OLD, 'Ingress'), 18, 'apiVersion', 'networking.k8s.io/v1beta1'],
  ['waits for the successor', object('batch/v1beta1', 'CronJob'), 20, 'apiVersion', 'batch/v1beta1'],
  [
    'passes over autoscaling/v1',
    object('autoscaling/v2beta1', 'HorizontalPodAutoscaler'),
    22,
    'apiVersion',
    'autoscaling/v2beta2',
  ],
  [
    'follows a scale target',
    object('autoscaling/v1', 'HorizontalPodAutoscaler', `spec: {scaleTargetRef: ${object(OLD, 'Deployment')}}`),
    34,
    'spec.scaleTargetRef.apiVersion',
    'apps/v1',
  ],
  ['leaves a custom kind', workload('a.io/v1beta1', 'Deployment'), 34, 'apiVersion', 'a.io/v1beta1'],
  [
    'keeps a budget selecting nothing',
    object('policy/v1beta1', 'PodDisruptionBudget', 'spec: {selector: {}, minAvailable: 1}'),
    34,
    'spec',
    { minAvailable: 1 },
  ],
  [
    'keeps the defaults of a webhook',
    webhook('sideEffects: None'),
    34,
    'webhooks',
    [
      {
        name: 'a',
        sideEffects: 'None',
        admissionReviewVersions: ['v1beta1'],
        failurePolicy: 'Ignore',
        matchPolicy: 'Exact',
        timeoutSeconds: 30,
      },
    ],
  ],
  [
    'nests a device request',
    object('resource.k8s.io/v1beta1', 'ResourceClaim', 'spec: {devices: {requests: [{name: a, deviceClassName: b}]}}'),
    35,
    'spec.devices.requests',
    [{ name: 'a', exactly: { deviceClassName: 'b' } }],
  ],
  [
    'flattens a device',
    object('resource.k8s.io/v1beta1', 'ResourceSlice', 'spec: {devices: [{name: a, basic: {nodeName: b}}]}'),
    35,
    'spec.devices',
    [{ name: 'a', nodeName: 'b' }],
  ],
  [
    'merges equal labels',
    pod('', 'nodeSelector: {beta.kubernetes.io/os: a, kubernetes.io/os: a}'),
    34,
    'spec.nodeSelector',
    { 'kubernetes.io/os': 'a' },
  ],
  [
    'keeps the master role while nodes have it',
    pod('', `nodeSelector: {${MASTER}: ""}`),
    23,
    'spec.nodeSelector',
    { [MASTER]: '' },
  ],
  [
    'tolerates both roles',
    pod('', `tolerations: [{key: ${MASTER}}]`),
    24,
    'spec.tolerations',
    [{ key: MASTER }, { key: CONTROL_PLANE }],
  ],
  [
    'adds no needless toleration',
    pod('', `tolerations: [{key: ${MASTER}}, {operator: Exists}]`),
    34,
    'spec.tolerations',
    [{ key: MASTER }, { operator: 'Exists' }],
  ],
  [
    'renames a topology',
    object(
      'storage.k8s.io/v1',
      'StorageClass',
      'allowedTopologies: [{matchLabelExpressions: [{key: beta.kubernetes.io/os}]}]',
    ),
    34,
    'allowedTopologies',
    [{ matchLabelExpressions: [{ key: 'kubernetes.io/os' }] }],
  ],
  [
    'keeps the node of an endpoint',
    object('discovery.k8s.io/v1beta1', 'EndpointSlice', 'endpoints: [{topology: {kubernetes.io/hostname: a}}]'),
    34,
    'endpoints',
    [{ nodeName: 'a' }],
  ],
  ['waits for seccompProfile', pod(`${SECCOMP}: unconfined`), 18, 'spec.securityContext', undefined],
  [
    'lets the field win',
    pod(`${SECCOMP}: unconfined`, 'securityContext: {seccompProfile: {type: RuntimeDefault}}'),
    19,
    'spec.securityContext.seccompProfile.type',
    'RuntimeDefault',
  ],
  ['keeps a priority class', pod(CRITICAL, 'priorityClassName: a'), 34, 'spec.priorityClassName', 'a'],
  ['gives no priority outside kube-system', pod(CRITICAL, '', 'tools'), 34, 'spec.priorityClassName', undefined],
  [
    'reaches into a List',
    object('v1', 'List', `items: [${object(OLD, 'NetworkPolicy')}]`),
    34,
    'items',
    [{ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy' }],
  ],
])('%s', (_name, text, minor, field, value) => {
  expect(new Cursor(readValues(upgradeManifests(text, minor).text, 'go')).at(field).value).toEqual(value);
});

test.each([
  [
    'upgrade-choice',
    'can never change',
    workload(OLD, 'ReplicaSet'),
    workload(OLD, 'ReplicaSet', 'selector: {matchLabels: {app: a}}'),
  ],
  [
    'upgrade-incomplete',
    'Pod Security admission',
    object('policy/v1beta1', 'PodSecurityPolicy'),
    object('policy/v1beta1', 'PodDisruptionBudget'),
  ],
  ['upgrade-incomplete', 'dry run', webhook(''), webhook('sideEffects: None')],
  ['upgrade-incomplete', 'deployments/scale in apps', role('extensions'), role('extensions, apps')],
  [
    'upgrade-incomplete',
    'signerName',
    object('certificates.k8s.io/v1beta1', 'CertificateSigningRequest'),
    object('certificates.k8s.io/v1beta1', 'CertificateSigningRequest', 'spec: {signerName: a.io/b}'),
  ],
  ['upgrade-incomplete', 'no known profile', pod(`${SECCOMP}: strict`), pod(`${SECCOMP}: localhost/strict`)],
  [
    'upgrade-incomplete',
    'JSON list',
    pod('scheduler.alpha.kubernetes.io/tolerations: "["'),
    pod('scheduler.alpha.kubernetes.io/tolerations: "[]"'),
  ],
  [
    'upgrade-incomplete',
    'different values',
    pod('', 'nodeSelector: {beta.kubernetes.io/os: a, kubernetes.io/os: b}'),
    pod('', 'nodeSelector: {beta.kubernetes.io/os: a}'),
  ],
  [
    'upgrade-incomplete',
    'spec.securityContext holds',
    pod(`${SECCOMP}: unconfined`, 'securityContext: mine'),
    pod(`${SECCOMP}: unconfined`, 'securityContext: null'),
  ],
])('%s: %s', (rule, words, noted, quiet) => {
  expect(upgradeManifests(noted, 34).notes).toMatchObject([{ rule, message: expect.stringContaining(words) }]);
  expect(upgradeManifests(quiet, 34).notes).toEqual([]);
});

const BEFORE = `\uFEFF---
broken: [beta
--- # next
apiVersion:   extensions/v1beta1  # old
kind: ReplicaSet
metadata: {labels: {a: b}}
spec:
  template:
    metadata:
      labels:
        app: web
    spec:
      nodeSelector:
        # Linux only.
        beta.kubernetes.io/os: 'linux'
---
a: 1`;

test.each(['\n', '\r\n'])('keeps every other byte with the line end %j, and maps the lines', (newline) => {
  const after = BEFORE.replace(OLD, 'apps/v1')
    .replace('beta.kubernetes', 'kubernetes')
    .replace('---\na', '  selector:\n    matchLabels:\n      app: web\n---\na');
  expect(upgradeManifests(BEFORE.replaceAll('\n', newline), 34)).toMatchObject({
    text: after.replaceAll('\n', newline),
    sourceLines: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15, 15, 11, 16, 17],
    notes: [{ outputLine: 16 }],
  });
});

test('an edit does not reach through an anchor', () => {
  const text = object('v1', 'Pod', 'spec: {nodeSelector: &os {beta.kubernetes.io/os: a}}, metadata: {labels: *os}');
  expect(readValues(upgradeManifests(text, 34).text, 'go')).toMatchObject({
    spec: { nodeSelector: { 'kubernetes.io/os': 'a' } },
    metadata: { labels: { 'beta.kubernetes.io/os': 'a' } },
  });
});

test.each([OLDEST_MINOR, 20, 22, 25, NEWEST_MINOR])(
  'old objects in 1.%i: upgraded once, with their comments',
  (minor) => {
    const { text } = upgradeManifests(OLD_OBJECTS, minor);
    const comments = (yaml: string): string[] | undefined => yaml.match(/# .*/g)?.sort();
    expect(comments(text)).toEqual(comments(OLD_OBJECTS));
    expect(upgradeManifests(text, minor).text).toBe(text);
    const { manifests } = readManifests(text);
    expect(manifests.filter((manifest) => canUpgrade(manifest, minor))).toEqual([]);
    const findings = manifests.flatMap((manifest) => checkManifest(manifest, { minor, crds: [] }));
    expect(findings.filter(({ rule }) => /^(removed|deprecated)-/.test(rule))).toEqual([]);
  },
);

test('each old object can be upgraded', () => {
  expect(readManifests(OLD_OBJECTS).manifests.filter((manifest) => !canUpgrade(manifest, 34))).toEqual([]);
});
