/** What others need comes first. */
const FIRST = [
  'Namespace',
  'CustomResourceDefinition',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
  'CSIDriver',
  'IngressClass',
  'ResourceQuota',
  'LimitRange',
  'NetworkPolicy',
  'PodSecurityPolicy',
  'ServiceAccount',
  'ClusterRole',
  'Role',
  'ClusterRoleBinding',
  'RoleBinding',
  'Secret',
  'ConfigMap',
  'PersistentVolume',
  'PersistentVolumeClaim',
  'Service',
  'Pod',
  'ReplicationController',
  'ReplicaSet',
  'Deployment',
  'DaemonSet',
  'StatefulSet',
  'Job',
  'CronJob',
  'PodDisruptionBudget',
  'HorizontalPodAutoscaler',
  'Ingress',
];

/** These intercept requests, and would block the objects after them until their own pods run. */
const LAST = [
  'APIService',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
];

const OTHER = '';
const RANKS = new Map([...FIRST, OTHER, ...LAST].map((kind, rank) => [kind, rank]));

/** A copy in the order in which to create them. Objects of one kind keep their order, and so do custom resources. */
export function sortForApply<T extends { kind: string }>(manifests: readonly T[]): T[] {
  const rank = ({ kind }: T): number => RANKS.get(kind) ?? FIRST.length;
  return manifests.toSorted((a, b) => rank(a) - rank(b));
}
