import { expect, test } from 'vitest';
import { readManifests } from '../manifest.ts';
import type { Overview } from './overview.ts';
import { summarize } from './summarize.ts';

function overviewOf(documents: string[], minor?: number): Overview {
  return summarize(readManifests(documents.join('\n---\n')).manifests, 'tools', minor);
}

const object = (apiVersion: string, kind: string, rest = '', name = 'a'): string =>
  `{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: ${name}}, ${rest}}`;
const workload = (kind: string, pod: string, spec = ''): string =>
  object('apps/v1', kind, `spec: {template: {metadata: {labels: {app: a}}, spec: {${pod}}}, ${spec}}`);
const RBAC = 'rbac.authorization.k8s.io/v1';
const BINDING = object(
  RBAC,
  'ClusterRoleBinding',
  'roleRef: {kind: ClusterRole, name: a}, subjects: [{kind: ServiceAccount, name: a, namespace: tools}]',
);
const SCALER = object(
  'autoscaling/v2',
  'HorizontalPodAutoscaler',
  'spec: {minReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}',
);

test('links objects, and adds those that are absent once and without a line', () => {
  const { objects, links, images } = overviewOf([
    workload(
      'Deployment',
      'serviceAccountName: a, containers: [{image: x, envFrom: [{secretRef: {name: a}}]}, {image: x}], volumes: [{configMap: {name: a}}]',
    ),
    object('v1', 'Service', 'spec: {selector: {app: a}}'),
    object('apiregistration.k8s.io/v1', 'APIService', 'spec: {service: {name: a, namespace: tools}}'),
    BINDING,
    SCALER,
  ]);
  expect(links.map(({ from, to, label }) => `${objects[from]?.kind} ${label} ${objects[to]?.kind}`)).toEqual([
    'Deployment runs as ServiceAccount',
    'Deployment uses Secret',
    'Deployment mounts ConfigMap',
    'Service selects Deployment',
    'APIService routes to Service',
    'ClusterRoleBinding grants ClusterRole',
    'ClusterRoleBinding binds ServiceAccount',
    'HorizontalPodAutoscaler scales Deployment',
  ]);
  expect(objects.map(({ line }) => line)).toEqual([1, 3, 5, 7, 9, undefined, undefined, undefined, undefined]);
  expect(images).toEqual([{ image: 'x', usedBy: ['Deployment/a'] }]);
});

const cpu = (amount: string, more = ''): string => `{resources: {requests: {cpu: ${amount}, memory: 1Ki}}, ${more}}`;
const ONE = `containers: [${cpu('100m')}]`;
const SIDECAR = cpu('1', 'restartPolicy: Always');

test.each([
  [
    'replicas',
    [workload('Deployment', ONE, 'replicas: 3')],
    { total: { cpu: 0.3, memory: 3072 }, containersWithout: 0 },
  ],
  ["an autoscaler's minimum", [workload('Deployment', ONE), SCALER], { total: { cpu: 0.4 } }],
  ['a DaemonSet', [workload('DaemonSet', ONE)], { total: { cpu: 0 }, perNode: { cpu: 0.1 } }],
  [
    'a limit alone',
    [workload('Deployment', 'containers: [{resources: {limits: {cpu: 2}}}, {}]')],
    { total: { cpu: 2 }, containersWithout: 2 },
  ],
  [
    'the largest init container',
    [workload('Deployment', `${ONE}, initContainers: [${cpu('2')}, ${cpu('1')}]`)],
    { total: { cpu: 2 } },
  ],
  ['a sidecar', [workload('Deployment', `${ONE}, initContainers: [${SIDECAR}]`)], { total: { cpu: 1.1 } }],
  [
    'init after a sidecar',
    [workload('Deployment', `${ONE}, initContainers: [${SIDECAR}, ${cpu('2')}]`)],
    { total: { cpu: 3 } },
  ],
  [
    'init before a sidecar',
    [workload('Deployment', `${ONE}, initContainers: [${cpu('2')}, ${SIDECAR}]`)],
    { total: { cpu: 2 } },
  ],
  [
    "the pod's own",
    [workload('Deployment', `${ONE}, resources: {requests: {cpu: 4}}, overhead: {cpu: 1}`)],
    { total: { cpu: 5, memory: 1024 } },
  ],
])('requests count %s', (_name, documents, requests) => {
  expect(overviewOf(documents).requests).toMatchObject(requests);
});

test.each([
  ['apiGroups: [apps], resources: [deployments/scale], verbs: [update]', 'deployments.apps/scale', undefined],
  ['apiGroups: [""], resources: [secrets], verbs: [list]', 'secrets', 'It can read Secrets in every namespace.'],
  ['apiGroups: [""], resources: [secrets], resourceNames: [b], verbs: [get]', 'secrets (only b)', undefined],
  ['apiGroups: ["*"], resources: ["*"], verbs: ["*"]', '*.*', 'It can do anything in the cluster.'],
  ['apiGroups: [a.io], resources: [secrets], verbs: ["*"]', 'secrets.a.io', 'The wildcard allows every verb.'],
  [
    'apiGroups: ["*"], resources: ["*"], verbs: [delete, get, patch]',
    '*.*',
    expect.stringMatching(
      /^It can read, change and delete objects of every kind in every namespace, Secrets included\. .*run pods/,
    ),
  ],
  [
    'apiGroups: [""], resources: [secrets], verbs: [get, update]',
    'secrets',
    'It can read and write Secrets in every namespace.',
  ],
  ['nonResourceURLs: [/metrics], verbs: [get]', '/metrics', undefined],
])('judges the rule %s', (rule, resource, risk) => {
  const role = object(RBAC, 'ClusterRole', `rules: [{${rule}}]`);
  expect(overviewOf([role, BINDING]).permissions).toMatchObject([{ role: 'a', resources: [resource], risk }]);
  expect(overviewOf([role]).permissions).toEqual([]);
});

test('permissions follow aggregation, and name a role that is absent', () => {
  const whole = object(RBAC, 'ClusterRole', 'aggregationRule: {clusterRoleSelectors: [{matchLabels: {x: z}}]}');
  const part = object(
    RBAC,
    'ClusterRole',
    'rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]',
    'b, labels: {x: z}',
  );
  expect(overviewOf([whole, part, BINDING]).permissions).toMatchObject([{ role: 'a', resources: ['nodes'] }]);
  expect(overviewOf([BINDING]).permissions).toMatchObject([{ role: 'a', resources: [] }]);
});

test.each(['Role', 'ClusterRole'])("a RoleBinding grants a %s's rules in its own namespace", (kind) => {
  const role = object(RBAC, kind, 'rules: [{apiGroups: [""], resources: [secrets, nodes/proxy], verbs: [get]}]');
  const binding = object(RBAC, 'RoleBinding', `roleRef: {kind: ${kind}, name: a}, subjects: [{kind: User, name: b}]`);
  expect(overviewOf([role, binding]).permissions).toMatchObject([
    { role: 'a', namespace: 'tools', verbs: ['get'], risk: 'It can read Secrets in tools.' },
  ]);
});

const custom = (spec: string): string => object('a.io/v1', 'Prometheus', `spec: {${spec}}`);
const operator = (container: string): string => workload('Deployment', `containers: [{${container}}]`);

test.each([
  [custom('image: "quay.io/a/b:v1", version: v1'), ['quay.io/a/b:v1']],
  [custom('thanos: {baseImage: quay.io/a/b, version: v2}, containers: [{image: c}]'), ['quay.io/a/b:v2', 'c']],
  [custom('image: {registry: a.io, repository: b, tag: v3}'), ['a.io/b:v3']],
  [custom('pattern: {image: "*:latest"}, imagePullPolicy: Always'), []],
  [operator('args: ["--config-reloader=quay.io/a/b:v1", "--image", "a/c:2"]'), ['quay.io/a/b:v1', 'a/c:2']],
  [operator('env: [{name: RELATED_IMAGE_AGENT, value: "a/b:1"}]'), ['a/b:1']],
  [operator('args: ["--listen=a.io:80", "--url=https://a.io/b:1", "--service=a/b:1", "--image-gc=true"]'), []],
  [object('v1', 'ConfigMap', 'spec: {image: a}'), []],
])('%s names the images %j', (document, images) => {
  expect(overviewOf([document]).images.map(({ image }) => image)).toEqual(images);
});

const SAFE_POD = 'securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}';
const safe = (add = ''): string =>
  `containers: [{name: c, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL], add: [${add}]}}}]`;
const UNMASKED = `${SAFE_POD}, ${safe().replace('capabilities', 'procMount: Unmasked, capabilities')}`;
const SYSCTL = `${safe()}, ${SAFE_POD.replace('{', '{sysctls: [{name: net.ipv4.tcp_rmem}], ')}`;

test.each([
  [`${SAFE_POD}, ${safe('NET_BIND_SERVICE')}`, 34, 'restricted', []],
  [`${SAFE_POD}, ${safe('CHOWN')}`, 34, 'baseline', ['The container c adds the capability CHOWN.']],
  [`${SAFE_POD}, ${safe('CHOWN, NET_RAW')}`, 34, 'privileged', ['The container c adds the capability NET_RAW.']],
  [`${SAFE_POD}, ${safe()}, volumes: [{name: v, nfs: {}}]`, 34, 'baseline', ['The pod uses the volume type nfs.']],
  ['hostNetwork: true, hostPID: true, hostIPC: false', 34, 'privileged', ['The pod sets hostNetwork and hostPID.']],
  [
    'os: {name: windows}, containers: [{name: a}, {name: b}]',
    34,
    'baseline',
    ['The containers a and b do not set runAsNonRoot: true.'],
  ],
  [SYSCTL, 31, 'privileged', ['The pod uses the unsafe sysctl net.ipv4.tcp_rmem.']],
  [SYSCTL, 32, 'restricted', []],
  [UNMASKED, 32, 'restricted', []],
  [UNMASKED, 33, 'privileged', ['The container c sets an unmasked procMount.']],
])('Pod Security of %s in 1.%i', (pod, minor, level, reasons) => {
  expect(overviewOf([workload('Deployment', pod)], minor).objects[0]?.podSecurity).toEqual({ level, reasons });
});
