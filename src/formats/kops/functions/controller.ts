import type { JsonObject } from '../../../data/json.ts';
import { getAt } from '../../../data/path.ts';
import {
  compareStrings,
  encodeJson,
  GoStruct,
  importValue,
  listOf,
  structOf,
  type Value,
} from '../../../template/go/index.ts';
import { type Cluster, fact, missing, textOf } from '../cluster.ts';
import {
  cloud,
  clusterName,
  features,
  hasGossipName,
  iamName,
  instanceGroups,
  isIPv6,
  isOldLine,
  kubernetesVersion,
  project,
  region,
  stateStore,
  usesGossip,
} from '../facts.ts';
import { argv, computed, type KopsFuncs, ofFact } from './define.ts';

const PORT = 3988;
const PKI = '/etc/kubernetes/kops-controller/pki';
const ETCD_PORTS = new Map(Object.entries({ main: 4001, events: 4002, cilium: 4003, leases: 4004 }));
const ROLE_PREFIXES = new Map(Object.entries({ Node: 'nodes', APIServer: 'apiservers' }));

/** Whether nodes get their certificates from the controller. Today they do on every cloud. */
const servesNodes = fact([isOldLine, cloud, kubernetesVersion], (cluster) => {
  if (!isOldLine.of(cluster) || cloud.of(cluster) === 'aws') return true;
  return cloud.of(cluster) === 'gce' && kubernetesVersion.of(cluster).minor >= 22;
});

const groups = instanceGroups('iam.profile');

const nodeRoles = fact([groups, 'nodeRoles', clusterName], (cluster) => {
  const typed = cluster.list('nodeRoles').map(textOf).filter(Boolean);
  const roles = new Set(typed);
  for (const group of typed.length ? cluster.rows('instanceGroups') : groups.of(cluster)) {
    const prefix = ROLE_PREFIXES.get(textOf(group.role));
    if (!prefix) continue;
    if (!getAt(group, ['iam', 'profile'])) roles.add(iamName(prefix, cluster));
    else if (!typed.length) {
      throw missing(
        ['nodeRoles'],
        `kOps asks AWS for the IAM role in the instance profile of the group ${textOf(group.name)}: list it in nodeRoles`,
      );
    }
  }
  return [...roles].sort(compareStrings);
});

/** How the controller tells that a request comes from one of the cluster's machines. */
const verifier = fact([cloud, nodeRoles, region, project], (cluster): JsonObject => {
  const name = cloud.of(cluster);
  switch (name) {
    case 'aws':
      return { aws: { nodesRoles: nodeRoles.of(cluster), Region: region.of(cluster) } };
    case 'gce': {
      const place = { projectID: project.of(cluster), region: region.of(cluster) };
      return { gce: { ...place, clusterName: clusterName.of(cluster), MaxTimeSkew: 300 } };
    }
    case 'azure':
      return { azure: { clusterName: clusterName.of(cluster) } };
    case 'digitalocean':
      return { do: {} };
    case 'hetzner':
    case 'openstack':
    case 'scaleway':
      return { [name]: {} };
    default:
      throw missing(['spec', 'cloudProvider'], `kops-controller does not run on the cloud provider ${name}`);
  }
});

const certificates = fact(
  ['spec.networking.cilium', 'spec.etcdClusters', 'spec.kubeProxy.enabled', 'spec.networking.kuberouter'],
  (cluster) => {
    const ciliumEtcd =
      cluster.has('spec.networking.cilium') && cluster.rows('spec.etcdClusters').some(({ name }) => name === 'cilium');
    return {
      signingCAs: ['kubernetes-ca', ...(ciliumEtcd ? ['etcd-clients-ca-cilium'] : [])],
      certNames: [
        'kubelet',
        'kubelet-server',
        ...(ciliumEtcd ? ['etcd-client-cilium'] : []),
        ...(cluster.get('spec.kubeProxy.enabled') === false ? [] : ['kube-proxy']),
        ...(cluster.has('spec.networking.kuberouter') ? ['kube-router'] : []),
      ],
    };
  },
);

/**
 * Whether nodes are named by their instance ID. In kOps 1.24 they are when the external cloud controller runs, which is
 * the default from Kubernetes 1.24.
 */
const namesNodesById = fact([isOldLine, cloud, kubernetesVersion, 'spec.cloudControllerManager'], (cluster) => {
  if (!isOldLine.of(cluster) || cloud.of(cluster) !== 'aws') return false;
  return kubernetesVersion.of(cluster).minor >= (cluster.written(['spec', 'cloudControllerManager']) ? 22 : 24);
});

const discoversByGossip = fact([isOldLine, usesGossip], (cluster) =>
  (isOldLine.of(cluster) ? hasGossipName : usesGossip).of(cluster),
);

/** Keys stand in the order in which kOps prints them, and undefined ones are left out. */
function controllerConfig(cluster: Cluster): string {
  const current = !isOldLine.of(cluster);
  const isOn = features.of(cluster);
  const when = <T>(condition: boolean, value: () => T): T | undefined => (condition ? value() : undefined);
  const json = JSON.stringify({
    clusterName: when(current, () => clusterName.of(cluster)),
    cloud: cloud.of(cluster),
    configBase: stateStore.of(cluster),
    secretStore: when(current, () => cluster.text('spec.secretStore')),
    server: when(servesNodes.of(cluster), () => ({
      Listen: `:${PORT}`,
      provider: verifier.of(cluster),
      pki: when(current && isOn('Metal'), () => ({})),
      serverKeyPath: `${PKI}/kops-controller.key`,
      serverCertificatePath: `${PKI}/kops-controller.crt`,
      caBasePath: PKI,
      ...certificates.of(cluster),
      useInstanceIDForNodeName: namesNodesById.of(cluster) || undefined,
    })),
    cacheNodeidentityInfo: isOn('CacheNodeidentityInfo') || undefined,
    enableCloudIPAM: isIPv6.of(cluster) || undefined,
    discovery: when(discoversByGossip.of(cluster), () => ({ enabled: true })),
    capi: when(current && isOn('ClusterAPI'), () => ({ enabled: true })),
  });
  return json.replace(/[<>&\u2028\u2029]/g, (character) => encodeJson(character).slice(1, -1));
}

function gossipServices(cluster: Cluster): Value {
  if (!discoversByGossip.of(cluster)) return listOf([]);
  const service = (name: string, port: number, app: string, host: string, oldHost: string): Value => {
    const internalName = isOldLine.of(cluster) ? `${oldHost}.${clusterName.of(cluster)}` : host;
    const labels = { 'discovery.kops.k8s.io/internal-name': internalName };
    const object = {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: `${name}-internal`, namespace: 'kube-system', labels },
      spec: {
        type: 'ClusterIP',
        clusterIP: 'None',
        selector: { 'k8s-app': app },
        ports: [{ name: 'https', protocol: 'TCP', port, targetPort: port }],
      },
    };
    return structOf('*v1.Service', { Name: object.metadata.name }, { json: () => importValue(object).value });
  };
  const etcdClusters = features.of(cluster)('APIServerNodes') ? cluster.rows('spec.etcdClusters') : [];
  return listOf([
    service('api', 443, 'kops-controller', 'api', 'api.internal'),
    service('kops-controller', PORT, 'kops-controller', 'kops-controller', 'kops-controller.internal'),
    ...etcdClusters.map((etcd, index) => {
      const name = textOf(etcd.name);
      const port = ETCD_PORTS.get(name);
      if (!port) throw missing(['spec', 'etcdClusters', index, 'name'], `kOps knows no etcd cluster named ${name}`);
      return service(`etcd-${name}`, port, `etcd-manager-${name}`, `${name}.etcd`, `${name}.etcd`);
    }),
  ]);
}

const GossipServices = computed([discoversByGossip, features, 'spec.etcdClusters'], gossipServices);

export const controllerFuncs: KopsFuncs = {
  UseKopsControllerForNodeBootstrap: ofFact(servesNodes),
  KopsControllerArgv: argv([], () => ['--v=2', '--conf=/etc/kubernetes/kops-controller/config/config.yaml']),
  KopsControllerConfig: computed(
    [
      stateStore,
      'spec.secretStore',
      servesNodes,
      verifier,
      certificates,
      namesNodesById,
      isIPv6,
      discoversByGossip,
      features,
    ],
    controllerConfig,
  ),
  KopsController: computed(
    GossipServices.reads,
    () => new GoStruct('*kopscontroller.templateFunctions', [], { methods: { GossipServices: GossipServices.func } }),
  ),
};
