/**
 * What others need comes first. The numbers begin the names of a bundle's files, which users keep in git, so a kind
 * keeps its number for good, and a new kind takes a free one.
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

/** A number from 1 to 99. Custom resources share one. */
export function applyRank(kind: string): number {
  return RANKS.get(kind) ?? OTHER_KINDS;
}

/** The kinds that come last: they intercept requests, and may block later objects until their own pods run. */
export function interceptsRequests(kind: string): boolean {
  return applyRank(kind) > OTHER_KINDS;
}

/** A copy in the order in which to create them. Objects of one kind keep their order, and so do custom resources. */
export function sortForApply<T extends { kind: string }>(manifests: readonly T[]): T[] {
  return manifests.toSorted((a, b) => applyRank(a.kind) - applyRank(b.kind));
}
