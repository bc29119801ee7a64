/** The defaults of the API server, by the Go struct that gets them. A default that a version lacks is dropped later. */
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { keptSince } from '../api/gates.ts';
import { Cursor } from '../cursor.ts';

const TCP = { protocol: 'TCP' };
const FILE_MODE = { defaultMode: 0o644 };
const CONTAINER = { terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' };
const MATCHING = { matchPolicy: 'Equivalent', namespaceSelector: {}, objectSelector: {} };
const WEBHOOK = { ...MATCHING, failurePolicy: 'Fail', timeoutSeconds: 10 };
const CEPH = { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' };
const SCALE_IO = { storageMode: 'ThinProvisioned', fsType: 'xfs' };
const DEVICES = { allocationMode: 'ExactCount' };
const RBAC = 'rbac.authorization.k8s.io';

const CONSTANTS: Record<string, JsonObject> = {
  AzureDiskVolumeSource: { cachingMode: 'ReadWrite', kind: 'Shared', fsType: 'ext4', readOnly: false },
  CSIDriver: { spec: {} },
  CSIDriverSpec: {
    attachRequired: true,
    podInfoOnMount: false,
    storageCapacity: false,
    fsGroupPolicy: 'ReadWriteOnceWithFSType',
    volumeLifecycleModes: ['Persistent'],
    requiresRepublish: false,
    seLinuxMount: false,
  },
  ConfigMapVolumeSource: FILE_MODE,
  Container: CONTAINER,
  ContainerPort: TCP,
  CronJobSpec: { concurrencyPolicy: 'Allow', suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1 },
  CustomResourceDefinitionSpec: { conversion: { strategy: 'None' } },
  DaemonSetSpec: { revisionHistoryLimit: 10, updateStrategy: {} },
  DaemonSetUpdateStrategy: { type: 'RollingUpdate' },
  DeploymentSpec: { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: {} },
  DeploymentStrategy: { type: 'RollingUpdate' },
  DeviceSubRequest: DEVICES,
  DownwardAPIVolumeSource: FILE_MODE,
  EndpointPort: { ...TCP, name: '' },
  EphemeralContainer: CONTAINER,
  ExactDeviceRequest: DEVICES,
  FileKeySelector: { optional: false },
  FlowSchemaSpec: { matchingPrecedence: 1000 },
  GRPCAction: { service: '' },
  HTTPGetAction: { path: '/', scheme: 'HTTP' },
  HorizontalPodAutoscalerSpec: {
    minReplicas: 1,
    metrics: [{ type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } }],
  },
  HostPathVolumeSource: { type: '' },
  ISCSIPersistentVolumeSource: { iscsiInterface: 'default' },
  ISCSIVolumeSource: { iscsiInterface: 'default' },
  IngressClassParametersReference: { scope: 'Cluster' },
  LimitedPriorityLevelConfiguration: { nominalConcurrencyShares: 30, lendablePercent: 0 },
  MatchResources: MATCHING,
  MutatingAdmissionPolicySpec: { failurePolicy: 'Fail' },
  MutatingWebhook: { ...WEBHOOK, reinvocationPolicy: 'Never' },
  NamedRuleWithOperations: { scope: '*' },
  NetworkPolicy: { spec: {} },
  NetworkPolicyPort: TCP,
  ObjectFieldSelector: { apiVersion: 'v1' },
  PersistentVolumeClaimSpec: { volumeMode: 'Filesystem' },
  PersistentVolumeSpec: { persistentVolumeReclaimPolicy: 'Retain', volumeMode: 'Filesystem' },
  PodFailurePolicyOnPodConditionsPattern: { status: 'True' },
  PodSecurityPolicySpec: { allowPrivilegeEscalation: true },
  PodSpec: {
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    terminationGracePeriodSeconds: 30,
  },
  PriorityClass: { preemptionPolicy: 'PreemptLowerPriority' },
  Probe: { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  ProjectedVolumeSource: FILE_MODE,
  QueuingConfiguration: { handSize: 8, queues: 64, queueLengthLimit: 50 },
  RBDPersistentVolumeSource: CEPH,
  RBDVolumeSource: CEPH,
  ReplicaSetSpec: { replicas: 1 },
  ReplicationControllerSpec: { replicas: 1 },
  RoleRef: { apiGroup: RBAC },
  RollingUpdateDaemonSet: { maxUnavailable: 1, maxSurge: 0 },
  RollingUpdateDeployment: { maxUnavailable: '25%', maxSurge: '25%' },
  RollingUpdateStatefulSetStrategy: { partition: 0, maxUnavailable: 1 },
  RuleWithOperations: { scope: '*' },
  ScaleIOPersistentVolumeSource: SCALE_IO,
  ScaleIOVolumeSource: SCALE_IO,
  Secret: { type: 'Opaque' },
  SecretVolumeSource: FILE_MODE,
  Service: { spec: {} },
  ServiceAccountTokenProjection: { expirationSeconds: 3600 },
  ServicePort: TCP,
  ServiceReference: { port: 443 },
  ServiceSpec: { type: 'ClusterIP', sessionAffinity: 'None' },
  StatefulSetPersistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' },
  StatefulSetSpec: {
    replicas: 1,
    revisionHistoryLimit: 10,
    podManagementPolicy: 'OrderedReady',
    persistentVolumeClaimRetentionPolicy: {},
    updateStrategy: {},
  },
  StorageClass: { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
  ValidatingAdmissionPolicySpec: { failurePolicy: 'Fail' },
  ValidatingWebhook: WEBHOOK,
};

/** Sets keys of the struct itself. What lies deeper is shared with the manifest, and is replaced, never written to. */
type Derive = (struct: JsonObject, minor: number) => void;

export function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function pullPolicyOf(image: Json | undefined): string {
  const [name = '', digest] = String(image ?? '').split('@');
  const tag = /:([^/]*)$/.exec(name)?.[1] ?? (digest || !name ? '' : 'latest');
  return tag === 'latest' ? 'Always' : 'IfNotPresent';
}

const container: Derive = (struct, minor) => {
  struct.imagePullPolicy ??= pullPolicyOf(struct.image);
  // Where the server drops a stop signal, it also drops a lifecycle that held nothing else.
  const [only, other] = Object.entries(asObject(struct.lifecycle)).filter(([, value]) => value !== null);
  if (only?.[0] === 'stopSignal' && !other && minor < keptSince('Lifecycle.stopSignal')) struct.lifecycle = null;
};

const rollingUpdate: Derive = (strategy) => {
  if ((strategy.type ?? 'RollingUpdate') === 'RollingUpdate') strategy.rollingUpdate ??= {};
};

const deviceCount: Derive = (request) => {
  if ((request.allocationMode ?? 'ExactCount') === 'ExactCount') request.count ??= 1;
};

function mapContainers(spec: JsonObject, change: (container: JsonObject) => JsonObject): void {
  for (const key of ['containers', 'initContainers'])
    spec[key] = asList(spec[key]).map((item) => change(asObject(item)));
}

function openHostPorts(spec: JsonObject): void {
  if (!spec.hostNetwork) return;
  const open = (port: JsonObject): JsonObject => ({ ...port, hostPort: port.hostPort || (port.containerPort ?? 0) });
  mapContainers(spec, (item) => ({ ...item, ports: asList(item.ports).map(asObject).map(open) }));
}

/** An object without labels of its own gets those of its pods. */
function inheritLabels(object: JsonObject): void {
  const root = new Cursor(object);
  const labels = root.at('spec.template.metadata.labels').value;
  if (labels && !root.at('metadata.labels').filled) object.metadata = { ...asObject(object.metadata), labels };
}

const SCALING: Record<string, JsonObject> = {
  scaleUp: {
    stabilizationWindowSeconds: 0,
    selectPolicy: 'Max',
    policies: [
      { type: 'Pods', value: 4, periodSeconds: 15 },
      { type: 'Percent', value: 100, periodSeconds: 15 },
    ],
  },
  scaleDown: { selectPolicy: 'Max', policies: [{ type: 'Percent', value: 100, periodSeconds: 15 }] },
};

const DERIVED: Record<string, Derive> = {
  Container: container,
  CustomResourceDefinitionNames(names) {
    names.singular ??= String(names.kind).toLowerCase();
    names.listKind ??= `${names.kind}List`;
  },
  DaemonSetUpdateStrategy: rollingUpdate,
  DeploymentStrategy: rollingUpdate,
  DeviceSubRequest: deviceCount,
  Endpoint(endpoint) {
    endpoint.deprecatedTopology = null;
  },
  EphemeralContainer: container,
  ExactDeviceRequest: deviceCount,
  HorizontalPodAutoscalerBehavior(behavior) {
    for (const [direction, rules] of Object.entries(SCALING)) {
      const written = Object.entries(asObject(behavior[direction])).filter(([, value]) => value !== null);
      behavior[direction] = { ...rules, ...Object.fromEntries(written) };
    }
  },
  ImageVolumeSource(volume) {
    volume.pullPolicy ??= pullPolicyOf(volume.reference);
  },
  Job(job) {
    const spec = { ...asObject(job.spec) };
    if (spec.parallelism == null) spec.completions ??= 1;
    spec.parallelism ??= 1;
    spec.backoffLimit ??= spec.backoffLimitPerIndex == null ? 6 : 2 ** 31 - 1;
    spec.completionMode ??= 'NonIndexed';
    spec.suspend ??= false;
    spec.manualSelector ??= false;
    spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
    job.spec = spec;
    inheritLabels(job);
  },
  LimitRangeItem(item) {
    if (item.type !== 'Container') return;
    item.default = { ...asObject(item.max), ...asObject(item.default) };
    item.defaultRequest = { ...asObject(item.min), ...item.default, ...asObject(item.defaultRequest) };
  },
  NetworkPolicySpec(spec) {
    spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress'];
  },
  PersistentVolumeClaim(claim) {
    // A claim inside a StatefulSet is stored with its type, whether or not the manifest gives it.
    claim.apiVersion = 'v1';
    claim.kind = 'PersistentVolumeClaim';
  },
  Pod(pod) {
    const spec = { ...asObject(pod.spec) };
    spec.enableServiceLinks ??= true;
    openHostPorts(spec);
    mapContainers(spec, (item) => {
      const resources = asObject(item.resources);
      const requests = { ...asObject(resources.limits), ...asObject(resources.requests) };
      return { ...item, resources: { ...resources, requests } };
    });
    pod.spec = spec;
  },
  PodSpec(spec, minor) {
    // The deprecated name of the field is kept in step, so it brings back an account that a manifest drops.
    spec.serviceAccountName ??= spec.serviceAccount ?? null;
    spec.serviceAccount = spec.serviceAccountName;
    if (minor < 28) openHostPorts(spec);
    // Before restart rules, only an init container keeps a restart policy.
    if (minor < 35)
      spec.containers = asList(spec.containers).map((item) => ({ ...asObject(item), restartPolicy: null }));
  },
  ReplicationController: inheritLabels,
  ReplicationControllerSpec(spec) {
    spec.selector ??= new Cursor(spec).at('template.metadata.labels').value ?? null;
  },
  ServicePort(port) {
    port.targetPort ??= port.port ?? null;
  },
  ServiceSpec(spec) {
    const timeoutSeconds = getKey(getKey(spec.sessionAffinityConfig, 'clientIP'), 'timeoutSeconds') ?? 10_800;
    spec.sessionAffinityConfig = spec.sessionAffinity === 'ClientIP' ? { clientIP: { timeoutSeconds } } : null;
    if (spec.type === 'ExternalName') spec.internalTrafficPolicy = null;
    else spec.internalTrafficPolicy ??= 'Cluster';
    if (spec.type === 'LoadBalancer') spec.allocateLoadBalancerNodePorts ??= true;
  },
  StatefulSetUpdateStrategy(strategy) {
    if (strategy.type === undefined) strategy.rollingUpdate ??= {};
    strategy.type ??= 'RollingUpdate';
  },
  Subject(subject) {
    // Flow control has a struct of the same name, whose subjects have no `name`.
    if (subject.name && subject.kind !== 'ServiceAccount') subject.apiGroup ??= RBAC;
  },
  Volume(volume) {
    if (Object.keys(volume).every((key) => key === 'name')) volume.emptyDir = {};
  },
};

/** `struct` is a shallow copy that holds no zero values. A key that this sets to null is absent. */
export function fillDefaults(struct: JsonObject, name: string, minor: number): void {
  for (const [key, value] of Object.entries(CONSTANTS[name] ?? {})) struct[key] ??= value;
  DERIVED[name]?.(struct, minor);
}
