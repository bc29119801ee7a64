import TYPES from './types.generated.json' with { type: 'json' };

/**
 * A place in the values, such as `spec.kubeDNS.domain`. The keys that kOps defines hold no dots, so these can be
 * split; a key that the user chose is never part of one.
 */
export type Key = string;

/** Where a Go field of the cluster spec is written in a v1alpha2 manifest. */
export interface Slot {
  key: Key;
  /**
   * The Go type: `string`, `bool`, `int`, `quantity`, `duration`, `any` or a struct's name, with any of the prefixes
   * `*`, `[]` and `map:`.
   */
  type: string;
  /** The manifest holds the opposite, as `disableMasquerade` does for `Masquerade`. */
  negated?: boolean;
  /** Set for a struct that exists if, and only if, the cluster is on this cloud. */
  cloud?: string;
}

export const CLUSTER_SPEC: Slot = { key: 'spec', type: 'ClusterSpec' };

const STRUCTS = new Map<string, Record<string, string>>(Object.entries(TYPES));

/** Fields that kOps regroups when it reads a manifest, with their keys under `spec`. */
const MOVED: Record<string, Record<string, string>> = {
  ClusterSpec: { API: 'api', CloudProvider: '', ConfigStore: '', Networking: 'networking' },
  ConfigStoreSpec: { Base: 'configBase', Keypairs: 'keyStore', Secrets: 'secretStore' },
  APISpec: { PublicName: 'masterPublicName', AdditionalSANs: 'additionalSans', Access: 'kubernetesApiAccess' },
  CloudProviderSpec: {
    AWS: '',
    Azure: 'cloudConfig.azure',
    DO: '',
    GCE: '',
    Hetzner: '',
    Linode: '',
    Openstack: 'cloudConfig.openstack',
    Scaleway: '',
  },
  AWSSpec: {
    DisableSecurityGroupIngress: 'cloudConfig.disableSecurityGroupIngress',
    EBSCSIDriver: 'cloudConfig.awsEBSCSIDriver',
    ElbSecurityGroup: 'cloudConfig.elbSecurityGroup',
    LoadBalancerController: 'awsLoadBalancerController',
    NLBSecurityGroupMode: 'cloudConfig.nlbSecurityGroupMode',
    NodeIPFamilies: 'cloudConfig.nodeIPFamilies',
    NodeTerminationHandler: 'nodeTerminationHandler',
    PodIdentityWebhook: 'podIdentityWebhook',
    SpotinstOrientation: 'cloudConfig.spotinstOrientation',
    SpotinstProduct: 'cloudConfig.spotinstProduct',
    WarmPool: 'warmPool',
  },
  GCESpec: {
    Multizone: 'cloudConfig.multizone',
    NodeInstancePrefix: 'cloudConfig.nodeInstancePrefix',
    NodeTags: 'cloudConfig.nodeTags',
    PDCSIDriver: 'cloudConfig.gcpPDCSIDriver',
    Project: 'project',
    ServiceAccount: 'cloudConfig.gceServiceAccount',
    UseStartupScript: 'cloudConfig.gceUseStartupScript',
  },
  NetworkingSpec: {
    AdditionalNetworkCIDRs: 'additionalNetworkCIDRs',
    EgressProxy: 'egressProxy',
    IsolateControlPlane: 'isolateMasters',
    NetworkCIDR: 'networkCIDR',
    NetworkID: 'networkID',
    NonMasqueradeCIDR: 'nonMasqueradeCIDR',
    PodCIDR: 'podCIDR',
    ServiceClusterIPRange: 'serviceClusterIPRange',
    Subnets: 'subnets',
    TagSubnets: 'DisableSubnetTags',
    Topology: 'topology',
  },
  TopologySpec: { DNS: 'topology.dns.type' },
};

const NEGATED = new Set(['FlanneldIptablesForwardRules', 'InstallIptablesRules', 'TagSubnets']);
const NEGATED_KEYS = new Set(['disableMasquerade', 'disabled']);

/** The name of the struct that a type is or points to. */
export function structName(type: string): string | undefined {
  const name = type.replace(/^\*/, '');
  return STRUCTS.has(name) ? name : undefined;
}

const knownFields = new Map<string, ReadonlyMap<string, Slot>>();

/** The Go fields of a struct; none for any other type. */
export function fieldsOf(slot: Slot): ReadonlyMap<string, Slot> {
  const id = `${slot.key} ${slot.type}`;
  const fields = knownFields.get(id) ?? locateFields(slot);
  knownFields.set(id, fields);
  return fields;
}

function locateFields({ key, type }: Slot): Map<string, Slot> {
  const struct = structName(type) ?? '';
  const slots = new Map<string, Slot>();
  for (const [field, entry] of Object.entries(STRUCTS.get(struct) ?? {})) {
    const [written = '', fieldType = ''] = entry.split(' ');
    const moved = MOVED[struct]?.[field];
    if (moved === undefined && written === '-') continue;
    slots.set(field, {
      key: moved === undefined ? joinKeys(key, written) : joinKeys('spec', moved),
      type: fieldType,
      negated: NEGATED.has(field) || (NEGATED_KEYS.has(written) && field !== 'Disabled'),
      cloud: struct === 'CloudProviderSpec' ? field.toLowerCase().replace(/^do$/, 'digitalocean') : undefined,
    });
  }
  return slots;
}

/** A slot and all that lie within it, but not within its lists and maps. */
export function slotsWithin(slot: Slot): Slot[] {
  return [slot, ...[...fieldsOf(slot).values()].flatMap(slotsWithin)];
}

let typesByKey: Map<Key, string> | undefined;

/** The type of a key under `spec`, or of `instanceGroups.KEY`, which stands for that key in each group. */
export function typeAt(key: Key): string | undefined {
  typesByKey ??= new Map(
    [CLUSTER_SPEC, { key: 'spec.cloudProvider', type: 'string' }, { key: 'instanceGroups', type: 'InstanceGroupSpec' }]
      .flatMap(slotsWithin)
      .map((slot) => [slot.key, slot.type]),
  );
  return typesByKey.get(key);
}

export function joinKeys(...keys: Key[]): Key {
  return keys.filter(Boolean).join('.');
}
