/**
 * The order in which kinds are applied: a kind that others need has a lower number. Each number also starts a file name
 * in bundles, which users keep in git. So never renumber a kind, and give a new kind a free number.
 */
const RANKS = new Map(
  Object.entries({
    Namespace: 1,
    CustomResourceDefinition: 5,
    PriorityClass: 10,
    RuntimeClass: 11,
    StorageClass: 12,
    CSIDriver: 13,
    IngressClass: 14,
    ResourceQuota: 20,
    LimitRange: 21,
    NetworkPolicy: 22,
    PodSecurityPolicy: 23,
    ServiceAccount: 30,
    ClusterRole: 31,
    Role: 32,
    ClusterRoleBinding: 33,
    RoleBinding: 34,
    Secret: 40,
    ConfigMap: 41,
    PersistentVolume: 45,
    PersistentVolumeClaim: 46,
    Service: 50,
    Pod: 60,
    ReplicationController: 61,
    ReplicaSet: 62,
    Deployment: 63,
    DaemonSet: 64,
    StatefulSet: 65,
    Job: 66,
    CronJob: 67,
    PodDisruptionBudget: 70,
    HorizontalPodAutoscaler: 71,
    Ingress: 75,
    APIService: 90,
    ValidatingAdmissionPolicy: 92,
    ValidatingAdmissionPolicyBinding: 93,
    MutatingAdmissionPolicy: 94,
    MutatingAdmissionPolicyBinding: 95,
    MutatingWebhookConfiguration: 97,
    ValidatingWebhookConfiguration: 98,
  }),
);

const OTHER_KINDS = 80;

/** The kind's place in the order of applying, from 1 to 99. All custom resources have the same rank. */
export function applyRank(kind: string): number {
  return RANKS.get(kind) ?? OTHER_KINDS;
}

/**
 * Whether objects of this kind intercept API requests. They are applied last, because they can block other objects
 * until their own pods run.
 */
export function interceptsRequests(kind: string): boolean {
  return applyRank(kind) > OTHER_KINDS;
}

/** A copy of the list, sorted in the order in which to create the objects. Objects of equal rank keep their order. */
export function sortForApply<T extends { kind: string }>(manifests: readonly T[]): T[] {
  return manifests.toSorted((a, b) => applyRank(a.kind) - applyRank(b.kind));
}
