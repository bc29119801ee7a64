import { isObject, type Json, type JsonObject } from '../../../data/json.ts';
import {
  badArgument,
  compareStrings,
  GoMap,
  GoStruct,
  listOf,
  mapOf,
  structOf,
  type Traced,
  traced,
  type Value,
} from '../../../template/go/index.ts';
import { type Cluster, fact, missing, textOf, textsOf } from '../cluster.ts';
import { cloud, clusterName, instanceGroups, project, shorten } from '../facts.ts';
import { slotsWithin } from '../spec/layout.ts';
import { convert } from '../spec/to-go.ts';
import { computed, type KopsFuncs, ofCluster, ofFact } from './define.ts';

const CUSTOM_PRIORITIES = 'spec.clusterAutoscaler.customPriorityExpanderConfig';
const CREATE_PRIORITIES = 'spec.clusterAutoscaler.createPriorityExpanderConfig';
const GCE_NAME_LIMIT = 63;
const DEFAULT_GROUP_SIZE = 2;

const roles = instanceGroups();
const sized = instanceGroups('autoscale', 'minSize', 'maxSize', 'machineType', 'subnets', 'zones');
const prioritized = instanceGroups('autoscale', 'autoscalePriority');
const managed = instanceGroups('manager');
const whole = instanceGroups(...slotsWithin({ key: '', type: 'InstanceGroupSpec' }).flatMap(({ key }) => key || []));

/** The order in which kOps reads the groups from its state store. */
const byName = (a: JsonObject, b: JsonObject): number => compareStrings(textOf(a.name), textOf(b.name));
const isWorker = ({ role }: JsonObject): boolean => role === 'Node';

const isHighlyAvailable = fact(
  [roles],
  (cluster) => roles.of(cluster).filter(({ role }) => role === 'Master' || role === 'ControlPlane').length > 1,
);

interface ScaledGroup {
  key: string;
  min: number;
  max: number;
  /** How the autoscaler's provider names it. */
  target: string;
}

function scaledGroups(cluster: Cluster, group: JsonObject): ScaledGroup[] {
  const size = (value: Json | undefined): number => (Number.isInteger(value) ? (value as number) : DEFAULT_GROUP_SIZE);
  const [key, min, max] = [textOf(group.name), size(group.minSize), size(group.maxSize)];
  if (cloud.of(cluster) === 'gce') return byZone(cluster, group, { key, min, max });
  const onHetzner = [textOf(group.machineType), textsOf(group.subnets)[0], key].join(':');
  return [{ key, min, max, target: cloud.of(cluster) === 'hetzner' ? onHetzner : `${key}.${clusterName.of(cluster)}` }];
}

/** On Google Cloud each zone of a group is a group of its own, with a share of the size. */
function byZone(cluster: Cluster, group: JsonObject, { key, min, max }: Omit<ScaledGroup, 'target'>): ScaledGroup[] {
  const subnets = cluster.rows('spec.subnets').filter(({ name }) => textsOf(group.subnets).includes(textOf(name)));
  const zones = [...new Set([...textsOf(group.zones), ...subnets.flatMap(({ zone }) => textOf(zone) || [])])].sort();
  if (!zones.length) throw missing(['instanceGroups'], `the instance group ${key} needs a zone`);
  return zones.flatMap((zone, index) => {
    const share = (total: number): number => Math.floor(total / zones.length) + Number(index < total % zones.length);
    if (zones.length > 1 && !share(max)) return [];
    const name = [zone.split('-').at(-1), key, clusterName.of(cluster)].join('-').replaceAll('.', '-');
    const place = `projects/${project.of(cluster)}/zones/${zone}/instanceGroups/${shorten(name, GCE_NAME_LIMIT)}`;
    const target = `https://www.googleapis.com/compute/v1/${place}`;
    return { key: zones.length > 1 ? `${key}-${zone}` : key, min: share(min), max: share(max), target };
  });
}

function priorities(cluster: Cluster): Map<string, string[]> {
  const custom = cluster.get(CUSTOM_PRIORITIES);
  if (isObject(custom)) return new Map(Object.entries(custom).map(([priority, names]) => [priority, textsOf(names)]));
  const found = new Map<string, string[]>();
  const groups = prioritized.of(cluster).filter((group) => isWorker(group) && typeof group.autoscale === 'boolean');
  for (const group of groups.sort(byName)) {
    const priority = textOf(group.autoscalePriority ?? 0);
    found.set(priority, [...(found.get(priority) ?? []), `${textOf(group.name)}.${clusterName.of(cluster)}`]);
  }
  return found;
}

export function groupNamed(cluster: Cluster, name: string): JsonObject {
  const group = roles.of(cluster).find((each) => textOf(each.name) === name);
  if (!group) throw badArgument(`the cluster has no instance group named ${name}`);
  return group;
}

function specOf(cluster: Cluster, group: JsonObject): Traced {
  return convert(group, 'InstanceGroupSpec', ['instanceGroups', cluster.list('instanceGroups').indexOf(group)]);
}

/**
 * An instance group as a Go value. It prints as its name, and that name is also the key under which the user supplies
 * the result of a function that takes the group.
 */
function goGroup(cluster: Cluster, group: JsonObject): Value {
  const Name = textOf(group.name);
  const fields = {
    Name: traced(Name),
    ObjectMeta: traced(structOf('v1.ObjectMeta', { Name })),
    Spec: specOf(cluster, group),
  };
  return new GoStruct('*kops.InstanceGroup', Object.entries(fields), { text: () => Name });
}

export const groupFuncs: KopsFuncs = {
  HasHighlyAvailableControlPlane: ofFact(isHighlyAvailable),
  ControlPlaneControllerReplicas: ofCluster([isHighlyAvailable], ['bool'], (c) => (isHighlyAvailable.of(c) ? 2n : 1n)),
  GetInstanceGroup: ofCluster([whole], ['string'], (cluster, name: string) =>
    goGroup(cluster, groupNamed(cluster, name)),
  ),
  GetNodeInstanceGroups: computed([whole], (cluster) => {
    const workers = whole.of(cluster).filter(isWorker);
    return new GoMap(new Map(workers.map((group) => [textOf(group.name), specOf(cluster, group)])));
  }),
  KarpenterInstanceGroups: computed([cloud, 'spec.karpenter.enabled', managed], (cluster) => {
    const groups = cloud.of(cluster) === 'aws' && cluster.isOn('spec.karpenter.enabled') ? managed.of(cluster) : [];
    const own = groups.filter(({ manager }) => manager === 'Karpenter').sort(byName);
    return listOf(own.map((group) => goGroup(cluster, group)));
  }),
  GetClusterAutoscalerNodeGroups: computed([sized, cloud, clusterName, project, 'spec.subnets'], (cluster) =>
    mapOf(
      sized
        .of(cluster)
        .filter((group) => isWorker(group) && group.autoscale !== false)
        .flatMap((group) => scaledGroups(cluster, group))
        .map(({ key, min, max, target }) => [
          key,
          structOf('cloudup.ClusterAutoscalerNodeGroup', { MinSize: BigInt(min), MaxSize: BigInt(max), Other: target }),
        ]),
    ),
  ),
  CreateClusterAutoscalerPriorityConfig: computed([CREATE_PRIORITIES], (cluster) => cluster.isOn(CREATE_PRIORITIES)),
  ClusterAutoscalerPriorities: computed([CUSTOM_PRIORITIES, prioritized, clusterName], (cluster) =>
    [...priorities(cluster)]
      .sort(([a], [b]) => compareStrings(a, b))
      .flatMap(([priority, names]) => [`${priority}:`, ...names.map((name) => `- ${name}`)])
      .join('\n'),
  ),
};
