import ipaddr from 'ipaddr.js';
import { isObject, type Json } from '../../../data/json.ts';
import { getAt } from '../../../data/path.ts';
import { type Cluster, type Fact, fact, pathOf } from '../cluster.ts';
import { isIPv6, readVersion } from '../facts.ts';
import FIXED from './fixed-defaults.json' with { type: 'json' };
import type { Key } from './layout.ts';

/** Every default is worked out for every render, used or not, so none may throw. */
type Default = Fact<Json | undefined>;

const CLOUD = 'spec.cloudProvider';
const SERVICES = 'spec.serviceClusterIPRange';
const CONTROLLER = 'spec.cloudControllerManager';
const CILIUM = 'spec.networking.cilium';
const KINDNET = 'spec.networking.kindnet';

const AZURE_IMAGES = 'mcr.microsoft.com/oss/v2/kubernetes';
const AUTOSCALER_TAGS = new Map(['31.5', '32.7', '33.5', '34.4', '35.1'].map((tag) => [Math.trunc(Number(tag)), tag]));

const section: Default = fact([], () => ({}));
const sameAs = (key: Key): Default => fact([key], (cluster) => cluster.get(key));
const hasAny = (...keys: Key[]): Default => fact(keys, (cluster) => keys.some((key) => cluster.has(key)));
const byFamily = (v4: Json | undefined, v6: Json | undefined): Default =>
  fact([isIPv6], (cluster) => (isIPv6.of(cluster) ? v6 : v4));

function byCloud(choices: Record<string, Default>, otherwise?: Default): Default {
  const byName = new Map(Object.entries(choices));
  return fact([CLOUD, ...byName.values(), ...(otherwise ? [otherwise] : [])], (cluster) =>
    (byName.get(cluster.text(CLOUD)) ?? otherwise)?.of(cluster),
  );
}

const always = (value: Json): Default => fact([], () => value);

/** A feature of Cilium is on as soon as its section is written. */
function ciliumFeature(name: string): Record<Key, Default> {
  const key = `${CILIUM}.${name}`;
  return { [key]: section, [`${key}.enabled`]: fact([key], (cluster) => isObject(cluster.written(pathOf(key)))) };
}

const COMPUTED = new Map<Key, Default>(
  Object.entries({
    'spec.cloudConfig': section,
    'spec.containerd': section,
    'spec.kubeControllerManager': section,
    'spec.kubeDNS': section,
    'spec.kubeDNS.nodeLocalDNS': section,
    'spec.kubeProxy': section,
    'spec.cloudConfig.awsEBSCSIDriver': byCloud({ aws: section }),
    'spec.cloudConfig.gcpPDCSIDriver': byCloud({ gce: section }),
    'spec.cloudConfig.openstack.blockStorage': byCloud({ openstack: section }),
    'spec.cloudConfig.openstack.blockStorage.createStorageClass': byCloud({ openstack: always(true) }),
    'spec.nodeTerminationHandler': byCloud({ aws: section }),

    'spec.secretStore': fact(['spec.configBase'], (cluster) => inStateStore(cluster, 'secrets')),
    'spec.keyStore': fact(['spec.configBase'], (cluster) => inStateStore(cluster, 'pki')),
    [SERVICES]: byFamily('100.64.0.0/13', 'fd00:5e4f:ce::/108'),
    'spec.podCIDR': fact([isIPv6], (cluster) => upperHalf(cluster.text('spec.nonMasqueradeCIDR'))),
    'spec.kubeControllerManager.clusterCIDR': sameAs('spec.podCIDR'),

    'spec.kubeDNS.domain': sameAs('spec.clusterDNSDomain'),
    'spec.kubeDNS.serverIP': fact([SERVICES], (cluster) => tenthAddress(cluster.text(SERVICES))),
    'spec.kubeDNS.upstreamNameservers': byCloud({ aws: byFamily(undefined, ['fd00:ec2::253']) }),
    'spec.kubeDNS.nodeLocalDNS.localIP': byFamily('169.254.20.10', 'fd00:90de:d95::1'),

    'spec.clusterAutoscaler.image': fact(['spec.kubernetesVersion'], (cluster) => {
      const minor = readVersion(cluster.text('spec.kubernetesVersion'))?.minor ?? 0;
      return `registry.k8s.io/autoscaling/cluster-autoscaler:v1.${AUTOSCALER_TAGS.get(minor) ?? '36.0'}`;
    }),
    'spec.clusterAutoscaler.createPriorityExpanderConfig': fact(
      ['spec.clusterAutoscaler.expander'],
      (cluster) => cluster.text('spec.clusterAutoscaler.expander') === 'priority' || undefined,
    ),

    [CONTROLLER]: byCloud({ aws: section, gce: section, hetzner: section, azure: section, openstack: section }),
    [`${CONTROLLER}.nodeStatusUpdateFrequency`]: byCloud({ openstack: always('1h0m0s') }),
    [`${CONTROLLER}.image`]: byCloud({
      aws: always('registry.k8s.io/provider-aws/cloud-controller-manager:v1.36.1'),
      gce: always('registry.k8s.io/cloud-provider-gcp/cloud-controller-manager:v35.0.0'),
      azure: always(`${AZURE_IMAGES}/azure-cloud-controller-manager:v1.36.2`),
      hetzner: always('hetznercloud/hcloud-cloud-controller-manager:v1.31.0'),
    }),
    [`${CONTROLLER}.azureNodeManagerImage`]: byCloud({
      azure: always(`${AZURE_IMAGES}/azure-cloud-node-manager:v1.36.2`),
    }),
    [`${CONTROLLER}.logLevel`]: byCloud({ azure: always(2) }),
    [`${CONTROLLER}.leaderElection`]: section,
    [`${CONTROLLER}.clusterName`]: byCloud({
      aws: sameAs('metadata.name'),
      gce: fact(['metadata.name'], (cluster) => cluster.text('metadata.name').replaceAll('.', '-')),
    }),
    [`${CONTROLLER}.clusterCIDR`]: byCloud({
      aws: fact([isIPv6, 'spec.podCIDR'], (cluster) => (isIPv6.of(cluster) ? undefined : cluster.get('spec.podCIDR'))),
      gce: sameAs('spec.podCIDR'),
    }),
    [`${CONTROLLER}.allocateNodeCIDRs`]: byCloud({ aws: byFamily(true, false), gce: always(true) }),
    [`${CONTROLLER}.cidrAllocatorType`]: byCloud({ gce: always('CloudAllocator') }),
    [`${CONTROLLER}.configureCloudRoutes`]: byCloud({
      aws: hasAny('spec.networking.kubenet'),
      azure: hasAny('spec.networking.kubenet', KINDNET),
      gce: fact(['spec.networking.gce'], (cluster) => (cluster.has('spec.networking.gce') ? false : undefined)),
    }),
    [`${CONTROLLER}.controllers`]: byCloud({
      gce: byFamily(['*'], ['*', '-node-ipam-controller', '-node-route-controller']),
    }),
    [`${CONTROLLER}.leaderElection.leaderElect`]: byCloud({
      aws: always(true),
      gce: always(true),
      azure: always(true),
      openstack: always(true),
    }),

    'spec.networking.calico.encapsulationMode': byCloud({ azure: always('vxlan') }, byFamily('ipip', 'none')),
    // Before kOps 1.35 this field is a plain bool, which templates print as `false` when it is unset.
    'spec.networking.calico.wireguardEnabled': always(false),
    'spec.networking.calico.vxlanMode': byCloud({ azure: always('Always') }),

    [`${CILIUM}.disableMasquerade`]: byFamily(false, true),
    [`${CILIUM}.enableBPFMasquerade`]: fact([`${CILIUM}.ipam`], (cluster) => cluster.text(`${CILIUM}.ipam`) === 'eni'),
    [`${CILIUM}.tunnel`]: fact([`${CILIUM}.ipam`, isIPv6], (cluster) =>
      cluster.text(`${CILIUM}.ipam`) === 'eni' || isIPv6.of(cluster) ? 'disabled' : 'vxlan',
    ),
    ...ciliumFeature('hubble'),
    ...ciliumFeature('ingress'),
    ...ciliumFeature('gatewayAPI'),

    [`${KINDNET}.nat64`]: unlessMasqueradeIsSet(byCloud({ aws: fact([], () => undefined) }, byFamily(undefined, true))),
    [`${KINDNET}.masquerade`]: section,
    [`${KINDNET}.masquerade.enabled`]: unlessMasqueradeIsSet(byFamily(true, false)),
    [`${KINDNET}.masquerade.nonMasqueradeCIDRs`]: unlessMasqueradeIsSet(
      fact([isIPv6, 'spec.networkCIDR', 'spec.podCIDR', SERVICES], (cluster) =>
        isIPv6.of(cluster)
          ? undefined
          : ['spec.networkCIDR', 'spec.podCIDR', SERVICES].flatMap((key) => cluster.text(key) || []),
      ),
    ),
  }),
);

/** What kOps 1.36 gives a key that a manifest leaves unset. */
export function kopsDefault(key: Key): Default | undefined {
  const fixed = fixedDefault(key);
  return fixed === undefined ? COMPUTED.get(key) : always(fixed);
}

/** The default of a key, where it is the same for every cluster. */
export function fixedDefault(key: Key): Json | undefined {
  const value = getAt({ spec: FIXED }, pathOf(key));
  return isObject(value) ? undefined : value;
}

function unlessMasqueradeIsSet(rule: Default): Default {
  const key = `${KINDNET}.masquerade`;
  return fact([key, rule], (cluster) => (cluster.written(pathOf(key)) ? undefined : rule.of(cluster)));
}

function inStateStore(cluster: Cluster, folder: string): string {
  return `${cluster.text('spec.configBase').replace(/\/$/, '')}/${folder}`;
}

function upperHalf(range: string): string | undefined {
  if (!ipaddr.IPv4.isValidCIDRFourPartDecimal(range)) return undefined;
  const [, length] = ipaddr.IPv4.parseCIDR(range);
  const bytes = ipaddr.IPv4.networkAddressFromCIDR(range).toByteArray();
  const first = bytes.map((byte, index) => (index === length >> 3 ? byte | (128 >> (length % 8)) : byte));
  return `${first.join('.')}/${length + 1}`;
}

function tenthAddress(range: string): string | undefined {
  if (!ipaddr.isValidCIDR(range)) return undefined;
  const bytes = (range.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4).networkAddressFromCIDR(range).toByteArray();
  return ipaddr.fromByteArray(bytes.with(-1, ((bytes.at(-1) ?? 0) + 10) % 256)).toString();
}
