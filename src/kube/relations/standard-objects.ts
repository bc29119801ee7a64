import type { JsonObject } from '../../data/json.ts';
import type { Identity } from '../identity.ts';

function words(text: string): Set<string> {
  return new Set(text.split(/\s+/));
}

const NAMESPACES = words('default kube-system kube-public kube-node-lease');

const SYSTEM_ROLES = words(`aggregate-to-admin aggregate-to-edit aggregate-to-view auth-delegator basic-user
  cluster-trust-bundle-discovery discovery heapster kube-aggregator kube-controller-manager kube-dns kube-scheduler
  kubelet-api-admin monitoring node node-bootstrapper node-problem-detector node-proxier persistent-volume-provisioner
  public-info-viewer service-account-issuer-discovery volume-scheduler`);

/** The accounts of kube-controller-manager that addons give rights to. */
const CONTROLLER_ACCOUNTS = words(`attachdetach-controller cronjob-controller daemon-set-controller
  deployment-controller disruption-controller endpoint-controller expand-controller generic-garbage-collector
  horizontal-pod-autoscaler job-controller namespace-controller node-controller persistent-volume-binder
  pod-garbage-collector replicaset-controller replication-controller resourcequota-controller route-controller
  service-account-controller service-controller statefulset-controller`);

/** Whether Kubernetes itself puts an object into every cluster. */
export function isStandardObject({ type, namespace, name }: Identity, minor: number): boolean {
  const inSystem = namespace === 'kube-system';
  switch (type) {
    case 'Namespace':
      return NAMESPACES.has(name);
    case 'ServiceAccount':
      return name === 'default' || (inSystem && CONTROLLER_ACCOUNTS.has(name));
    case 'ConfigMap':
      return (
        (name === 'kube-root-ca.crt' && minor >= 20) || (inSystem && name === 'extension-apiserver-authentication')
      );
    case 'PriorityClass':
      return name === 'system-cluster-critical' || name === 'system-node-critical';
    case 'Role':
      return (
        (inSystem && /^(extension-apiserver-authentication-reader$|system::leader-locking-)/.test(name)) ||
        ((inSystem || namespace === 'kube-public') && name.startsWith('system:controller:'))
      );
    case 'ClusterRole':
      return (
        /^((cluster-admin|admin|edit|view)$|system:(controller|certificates\.k8s\.io):)/.test(name) ||
        (name.startsWith('system:') && SYSTEM_ROLES.has(name.slice('system:'.length)))
      );
    default:
      return false;
  }
}

/** The labels of the control plane, kube-proxy and DNS, which run in kube-system. */
export const STANDARD_PODS: JsonObject[] = [
  ...['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'].flatMap((name): JsonObject[] => [
    { component: name, tier: 'control-plane' },
    { 'k8s-app': name },
  ]),
  { 'k8s-app': 'kube-proxy' },
  { 'k8s-app': 'kube-dns' },
];
