import { expect, test } from 'vitest';
import { readManifests } from '../manifest.ts';
import { checkRelations } from './check.ts';
import { RELATION_CHECKS } from './rules.ts';

function check(...addons: string[][]): ReturnType<typeof checkRelations> {
  const read = (documents: string[]) => readManifests(documents.join('\n---\n')).manifests;
  return checkRelations(
    addons.map((documents, index) => ({ name: `addon${index}`, namespace: 'default', manifests: read(documents) })),
    34,
  );
}

const object = (apiVersion: string, kind: string, name: string, rest = ''): string =>
  `{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: ${name}}, ${rest}}`;
const pod = (spec: string): string => object('v1', 'Pod', 'p', `spec: {${spec}}`);
const workload = (kind: string, spec = ''): string =>
  object('apps/v1', kind, 'web', `spec: {template: {metadata: {labels: {app: web}}}, ${spec}}`);
const web = (replicas: number): string => workload('Deployment', `replicas: ${replicas}`);
const service = (spec: string, name = 's'): string => object('v1', 'Service', name, `spec: {${spec}}`);
const budget = (spec: string, name = 'b'): string =>
  object('policy/v1', 'PodDisruptionBudget', name, `spec: {selector: {matchLabels: {app: web}}, ${spec}}`);
const RBAC = 'rbac.authorization.k8s.io/v1';
const binding = (role: string, subjects = ''): string =>
  object(RBAC, 'RoleBinding', 'b', `roleRef: {${role}}, subjects: [${subjects}]`);
const VIEW = 'kind: ClusterRole, name: view';
const MOUNTS_SECRET = pod('volumes: [{secret: {secretName: a}}]');
const scaler = (min: number): string =>
  object(
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    'h',
    `spec: {minReplicas: ${min}, scaleTargetRef: {kind: Deployment, name: web}}`,
  );
const ingress = (metadata: string): string =>
  object('networking.k8s.io/v1', 'Ingress', metadata, 'spec: {tls: [{secretName: a}]}');

const secretWriter = (verb: string, name: string): string[] => [
  workload('Deployment').replace(
    'template: {',
    `template: {spec: {serviceAccountName: default, containers: [{args: [--secret=${name}]}]}, `,
  ),
  binding('kind: Role, name: r', '{kind: ServiceAccount, name: default}'),
  object(RBAC, 'Role', 'r', `rules: [{resources: [secrets], verbs: [${verb}]}]`),
];

const monitoring = (kind: string, metadata: string, spec = ''): string =>
  object('monitoring.coreos.com/v1', kind, metadata, `spec: {${spec}}`);
const BY_RELEASE = monitoring('Prometheus', 'p', 'ruleSelector: {matchLabels: {release: a}}');
const classOf = (kind: string, name: string, isDefault = false): string =>
  object(
    kind === 'IngressClass' ? 'networking.k8s.io/v1' : 'storage.k8s.io/v1',
    kind,
    `${name}, annotations: {${kind.toLowerCase()}.kubernetes.io/is-default-class: "${isDefault}"}`,
  );
const ingressOf = (spec: string): string => object('networking.k8s.io/v1', 'Ingress', 'i', `spec: {${spec}}`);
const claim = (name: string): string => object('v1', 'PersistentVolumeClaim', 'c', `spec: {storageClassName: ${name}}`);
const certs = (kind: string, name: string, spec = ''): string =>
  object('cert-manager.io/v1', kind, name, `spec: {${spec}}`);
const agent = (name: string, port: string, spec = ''): string =>
  object('apps/v1', 'DaemonSet', name, `spec: {template: {spec: {containers: [{ports: [{${port}}]}], ${spec}}}}`);

const ROWS: [rule: string, about: string, failing: string[], passing: string[]][] = [
  [
    'missing-service-account',
    'a pod',
    [pod('serviceAccountName: a')],
    [pod('serviceAccountName: a'), object('v1', 'ServiceAccount', 'a')],
  ],
  ['missing-service-account', 'the old field', [pod('serviceAccount: a')], [pod('serviceAccount: default')]],
  [
    'missing-service-account',
    'a subject',
    [binding(VIEW, '{kind: ServiceAccount, name: a}')],
    [binding(VIEW, '{kind: User, name: a}')],
  ],
  [
    'missing-secret',
    'an optional volume',
    [MOUNTS_SECRET],
    [pod('volumes: [{secret: {secretName: a, optional: true}}]')],
  ],
  [
    'missing-secret',
    'another namespace',
    [MOUNTS_SECRET, object('v1', 'Secret', 'a, namespace: kube-system')],
    [MOUNTS_SECRET, object('v1', 'Secret', 'a, namespace: default')],
  ],
  [
    'missing-secret',
    'a certificate',
    [MOUNTS_SECRET],
    [MOUNTS_SECRET, object('cert-manager.io/v1', 'Certificate', 'c', 'spec: {secretName: a}')],
  ],
  [
    'missing-secret',
    'a workload that may not write it',
    [MOUNTS_SECRET, ...secretWriter('get', 'a')],
    [MOUNTS_SECRET, ...secretWriter('create', 'a')],
  ],
  [
    'missing-secret',
    'a workload that writes another',
    [MOUNTS_SECRET, ...secretWriter('create', 'a-b')],
    [MOUNTS_SECRET, ...secretWriter('"*"', 'default/a')],
  ],
  ['missing-secret', 'an Ingress', [ingress('i')], [ingress('i, annotations: {cert-manager.io/issuer: ca}')]],
  [
    'missing-secret',
    'two mentions',
    [pod('imagePullSecrets: [{name: a}], initContainers: [{envFrom: [{secretRef: {name: a}}]}]')],
    [pod('imagePullSecrets: [{name: ""}]')],
  ],
  [
    'missing-config-map',
    'a variable',
    [pod('containers: [{env: [{valueFrom: {configMapKeyRef: {name: a}}}]}]')],
    [pod('containers: [{env: [{valueFrom: {configMapKeyRef: {name: a, optional: true}}}]}]')],
  ],
  [
    'missing-config-map',
    'a projection',
    [pod('volumes: [{projected: {sources: [{configMap: {name: a}}]}}]')],
    [pod('volumes: [{projected: {sources: [{configMap: {name: kube-root-ca.crt}}]}}]')],
  ],
  [
    'missing-role',
    'the other kind',
    [binding('kind: Role, name: a'), object(RBAC, 'ClusterRole', 'a')],
    [binding('kind: Role, name: a'), object(RBAC, 'Role', 'a')],
  ],
  [
    'missing-role',
    'a system name',
    [binding('kind: ClusterRole, name: "system:mine"')],
    [binding('kind: ClusterRole, name: "system:auth-delegator"')],
  ],
  [
    'missing-priority-class',
    'a pod',
    [pod('priorityClassName: high')],
    [pod('priorityClassName: system-node-critical')],
  ],
  [
    'missing-namespace',
    'two objects',
    [object('v1', 'Secret', 'a, namespace: x'), object('v1', 'Secret', 'b, namespace: x')],
    [object('v1', 'Secret', 'a, namespace: x'), object('v1', 'Namespace', 'x')],
  ],
  [
    'missing-namespace',
    'a cluster-wide kind',
    [object(RBAC, 'Role', 'a, namespace: x')],
    [object(RBAC, 'ClusterRole', 'a, namespace: x')],
  ],
  [
    'service-selects-nothing',
    'a wrong label',
    [web(1), service('selector: {app: wab}')],
    [web(1), service('selector: {app: web}')],
  ],
  ['service-selects-nothing', 'no selector', [service('selector: {app: web}')], [service('')]],
  [
    'service-selects-nothing',
    'an added label',
    [workload('StatefulSet'), service('selector: {app: web, index: "0"}')],
    [workload('StatefulSet'), service('selector: {app: web, apps.kubernetes.io/pod-index: "0"}')],
  ],
  [
    'service-selects-nothing',
    'the control plane',
    [service('selector: {component: etcd}')],
    [service('selector: {component: etcd}', 's, namespace: kube-system')],
  ],
  [
    'service-selects-nothing',
    "an operator's pods",
    [service('selector: {app: db}'), object('a.io/v1', 'Rule', 'db')],
    [service('selector: {app: db}'), object('a.io/v1', 'Database', 'db', 'spec: {replicas: 1}')],
  ],
  ['pdb-selects-nothing', 'no workload', [budget('maxUnavailable: 1')], [web(1), budget('maxUnavailable: 1')]],
  [
    'pdb-selects-nothing',
    'an empty selector',
    [web(1), object('policy/v1beta1', 'PodDisruptionBudget', 'b', 'spec: {selector: {}, maxUnavailable: 1}')],
    [web(1), object('policy/v1', 'PodDisruptionBudget', 'b', 'spec: {selector: {}, maxUnavailable: 1}')],
  ],
  ['pdb-blocks-drain', 'one replica', [web(1), budget('minAvailable: 1')], [web(2), budget('minAvailable: 1')]],
  ['pdb-blocks-drain', 'rounding up', [web(2), budget('minAvailable: 51%')], [web(2), budget('minAvailable: 50%')]],
  [
    'pdb-blocks-drain',
    'none unavailable',
    [web(3), budget('maxUnavailable: 0%')],
    [web(3), budget('maxUnavailable: 1%')],
  ],
  [
    'pdb-blocks-drain',
    'an autoscaler',
    [web(3), scaler(1), budget('minAvailable: 1')],
    [web(1), scaler(2), budget('minAvailable: 1')],
  ],
  ['pdb-blocks-drain', 'no limit', [web(2), budget('')], [workload('DaemonSet'), budget('maxUnavailable: 0')]],
  [
    'pdb-blocks-drain',
    'two budgets',
    [web(3), budget('minAvailable: 1'), budget('minAvailable: 1', 'c')],
    [web(0), budget('minAvailable: 1')],
  ],
  [
    'duplicate-object',
    'an implied namespace',
    [service(''), service('', 's, namespace: default')],
    [service(''), service('', 's, namespace: kube-system')],
  ],
  [
    'duplicate-object',
    'another group',
    [web(1), object('extensions/v1beta1', 'Deployment', 'web')],
    [service(''), object('serving.knative.dev/v1', 'Service', 's')],
  ],
  [
    'monitor-not-selected',
    'labels',
    [BY_RELEASE, monitoring('PrometheusRule', 'r')],
    [BY_RELEASE, monitoring('PrometheusRule', 'r, labels: {release: a}')],
  ],
  ['monitor-not-selected', 'no selector', [BY_RELEASE, monitoring('PodMonitor', 'm')], [monitoring('PodMonitor', 'm')]],
  [
    'monitor-not-selected',
    'another namespace',
    [monitoring('Prometheus', 'p', 'podMonitorSelector: {}'), monitoring('PodMonitor', 'm, namespace: kube-system')],
    [
      monitoring('Prometheus', 'p', 'podMonitorSelector: {}, podMonitorNamespaceSelector: {}'),
      monitoring('PodMonitor', 'm, namespace: kube-system'),
    ],
  ],
  [
    'missing-ingress-class',
    'another name',
    [classOf('IngressClass', 'a'), ingressOf('ingressClassName: b')],
    [ingressOf('ingressClassName: b')],
  ],
  [
    'missing-ingress-class',
    'no default',
    [classOf('IngressClass', 'a'), ingressOf('')],
    [classOf('IngressClass', 'a', true), ingressOf('')],
  ],
  [
    'missing-storage-class',
    'a claim',
    [classOf('StorageClass', 'a'), claim('b')],
    [classOf('StorageClass', 'a'), claim('a')],
  ],
  [
    'missing-issuer',
    'the wrong kind',
    [certs('ClusterIssuer', 'a'), certs('Certificate', 'c', 'issuerRef: {name: a}')],
    [certs('ClusterIssuer', 'a'), certs('Certificate', 'c', 'issuerRef: {name: a, kind: ClusterIssuer}')],
  ],
  [
    'missing-issuer',
    "an annotation, but not beside a webhook's own issuer",
    [certs('ClusterIssuer', 'a'), ingress('i, annotations: {cert-manager.io/cluster-issuer: b}')],
    [
      certs('Issuer', 'a'),
      certs('Certificate', 'c', 'issuerRef: {name: a}'),
      ingress('i, annotations: {cert-manager.io/cluster-issuer: b}'),
    ],
  ],
  [
    'several-default-classes',
    'storage',
    [classOf('StorageClass', 'a', true), classOf('StorageClass', 'b', true)],
    [classOf('StorageClass', 'a', true), classOf('StorageClass', 'b'), classOf('IngressClass', 'b', true)],
  ],
  [
    'host-port-collision',
    'the host network, but not another protocol',
    [agent('a', 'hostPort: 80'), agent('b', 'containerPort: 80', 'hostNetwork: true')],
    [agent('a', 'hostPort: 80'), agent('b', 'hostPort: 80, protocol: UDP'), agent('c', 'containerPort: 80')],
  ],
  [
    'host-port-collision',
    'only on the same nodes',
    [agent('a', 'hostPort: 80', 'nodeSelector: {os: linux}'), agent('b', 'hostPort: 80')],
    [
      agent('a', 'hostPort: 80', 'nodeSelector: {os: linux}'),
      agent('b', 'hostPort: 80', 'nodeSelector: {os: windows}'),
    ],
  ],
  [
    'kubelet-port',
    'the host network',
    [agent('a', 'containerPort: 10250', 'hostNetwork: true')],
    [agent('a', 'containerPort: 10250')],
  ],
];

test.each(ROWS)('%s: %s', (rule, _about, failing, passing) => {
  expect(check(failing).map(({ finding }) => finding.rule)).toEqual([rule]);
  expect(check(passing)).toEqual([]);
});

test('every rule has a row', () => {
  expect(new Set(ROWS.map(([rule]) => rule))).toEqual(new Set(RELATION_CHECKS.map(({ id }) => id)));
});

test('a StorageClass that a driver takes from a ConfigMap belongs to the project', () => {
  const text =
    'kind: StorageClass\napiVersion: storage.k8s.io/v1\nmetadata:\n  name: b\n  annotations: {storageclass.kubernetes.io/is-default-class: "true"}';
  const holder = object('v1', 'ConfigMap', 'c', `data: {class.yaml: ${JSON.stringify(text)}}`);
  expect(check([classOf('StorageClass', 'a'), claim('b')], [holder])).toEqual([]);
  expect(check([classOf('StorageClass', 'a', true)], [holder])).toMatchObject([
    {
      addon: 0,
      finding: { rule: 'several-default-classes', message: expect.stringContaining('StorageClass b of addon1') },
    },
  ]);
});

test('one addon provides for another, and a repeat names the first', () => {
  const secret = object('v1', 'Secret', 'a');
  expect(check([secret], [MOUNTS_SECRET, secret])).toMatchObject([
    { addon: 1, finding: { rule: 'duplicate-object', message: expect.stringContaining('by addon0'), outputLine: 3 } },
  ]);
});

test('a finding is on the line of the name', () => {
  const text = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: p\nspec:\n  volumes:\n  - configMap:\n      name: a';
  expect(check([text]).map(({ finding }) => finding.outputLine)).toEqual([8]);
});
