import { isObject } from '../../../data/json.ts';
import { badArgument, compareStrings, tracedFunc } from '../../../template/go/index.ts';
import { type Cluster, fact, textOf } from '../cluster.ts';
import {
  cloud,
  clusterName,
  features,
  hasGossipName,
  isIPv6,
  kopsVersion,
  kubernetesVersion,
  publishesDns,
  readVersion,
  region,
  usesGossip,
  usesServiceAccountRoles,
} from '../facts.ts';
import type { Key, Slot } from '../spec/layout.ts';
import { specValue } from '../spec/to-go.ts';
import { argv, clusterOf, computed, type KopsFunc, type KopsFuncs, ofCluster, ofFact } from './define.ts';

const KUBE_DNS: Slot = { key: 'spec.kubeDNS', type: '*KubeDNSConfig' };
const STEPS_PER_STRUCT = 3000;

const imageTag = fact([kopsVersion], (cluster) => kopsVersion.of(cluster).text.replaceAll('+', '-'));
const switchAt = (key: Key): KopsFunc => computed([key], (cluster) => cluster.isOn(key));

/** A pre-release counts as its release. */
function isKubernetesAtLeast(cluster: Cluster, text: string): boolean {
  const wanted = readVersion(text);
  if (!wanted) throw badArgument(`${JSON.stringify(text)} is not a Kubernetes version`);
  const { minor, patch } = kubernetesVersion.of(cluster);
  return (minor - wanted.minor || patch - wanted.patch) >= 0;
}

export const generalFuncs: KopsFuncs = {
  ClusterName: ofFact(clusterName),
  GetCloudProvider: ofFact(cloud),
  Region: ofFact(region),
  IsIPv6Only: ofFact(isIPv6),
  UseServiceAccountExternalPermissions: ofFact(usesServiceAccountRoles),
  APIInternalName: computed([clusterName], (cluster) => `api.internal.${clusterName.of(cluster)}`),
  SharedVPC: computed(['spec.networkID'], (cluster) => cluster.has('spec.networkID')),
  ContainerdSELinuxEnabled: switchAt('spec.containerd.selinuxEnabled'),
  HasSnapshotController: switchAt('spec.snapshotController.enabled'),
  IsControlPlaneMode: switchAt('spec.karpenter.enabled'),
  KarpenterEnabled: switchAt('spec.karpenter.enabled'),
  CloudLabels: computed([clusterName, 'spec.cloudLabels'], (cluster) => {
    const labels = cluster.get('spec.cloudLabels');
    return [['KubernetesCluster', clusterName.of(cluster)] as const, ...Object.entries(isObject(labels) ? labels : {})]
      .map(([name, value]) => `${name}=${textOf(value)}`)
      .sort(compareStrings)
      .join(',');
  }),

  KopsVersion: computed([kopsVersion], (cluster) => kopsVersion.of(cluster).text),
  KopsVersionImageTag: ofFact(imageTag),
  KopsVersionForLabel: computed([imageTag], (cluster) => `v${imageTag.of(cluster)}`),
  KopsFeatureEnabled: ofCluster([features], ['string'], (cluster, name: string) => features.of(cluster)(name)),
  APIServerNodeRole: computed(
    [features],
    (cluster) => `node-role.kubernetes.io/${features.of(cluster)('APIServerNodes') ? 'api-server' : 'control-plane'}`,
  ),
  IsKubernetesGTE: ofCluster([kubernetesVersion], ['string'], isKubernetesAtLeast),
  IsKubernetesLT: ofCluster([kubernetesVersion], ['string'], (c, text: string) => !isKubernetesAtLeast(c, text)),

  GossipEnabled: ofFact(usesGossip),
  GossipName: ofFact(hasGossipName),
  GossipDomains: argv([hasGossipName], (cluster) => (hasGossipName.of(cluster) ? ['k8s.local'] : [])),
  PublishesDNSRecords: ofFact(publishesDns),
  ClusterDNSDomain: computed([usesGossip], (cluster) =>
    usesGossip.of(cluster) ? 'k8s.local' : clusterName.of(cluster),
  ),
  KubeDNS: {
    reads: [],
    returns: KUBE_DNS,
    func: tracedFunc([], (run) => {
      run.budget.step(STEPS_PER_STRUCT);
      return specValue(clusterOf(run), KUBE_DNS);
    }),
  },
  NodeLocalDNSHealthCheck: computed([], () => '3989'),
  NodeLocalDNSClusterIP: computed(['spec.kubeProxy.proxyMode', 'spec.kubeDNS.serverIP'], (cluster) =>
    cluster.text('spec.kubeProxy.proxyMode') === 'ipvs'
      ? cluster.text('spec.kubeDNS.serverIP')
      : '__PILLAR__CLUSTER__DNS__',
  ),
};
