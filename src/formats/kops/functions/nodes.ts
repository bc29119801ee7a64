/** What kOps gives the machines of a group of workers. */
import { isObject, type Json, type JsonObject } from '../../../data/json.ts';
import { formatPath, getAt } from '../../../data/path.ts';
import { type Cluster, type Fact, fact, missing, pathOf, textOf, textsOf } from '../cluster.ts';
import { cloud, instanceGroups } from '../facts.ts';
import type { Key } from '../spec/layout.ts';

export type Labels = Record<string, string>;
export type OfGroup<T> = Fact<(group: JsonObject) => T>;

const NVIDIA = 'containerd.nvidiaGPU.enabled';
const GVISOR = 'containerd.gvisor.enabled';
const GPU_TAINT = 'nvidia.com/gpu';

/** A fact of one group, which reads these keys of the group and these of the cluster. */
export function ofGroup<T>(
  own: Key[],
  shared: (Key | Fact<unknown>)[],
  of: (cluster: Cluster, group: JsonObject) => T,
): OfGroup<T> {
  return fact([instanceGroups(...own), ...shared], (cluster) => (group) => of(cluster, group));
}

/** A fact of a group that no manifest holds. The user supplies it in the map at `key`, under the group's name. */
export function askedOfGroup(key: Key, question: string): OfGroup<Json> {
  return ofGroup([], [key], (cluster, { name }) => {
    const path = [key, textOf(name)];
    const answer = cluster.written(path) ?? '';
    if (answer === '') throw missing(path, `${question}, which no manifest holds: set ${formatPath(path)}`);
    return answer;
  });
}

export const userData = askedOfGroup(
  'userData',
  "kOps makes a group's boot script from checksums of its release and the cluster's certificates",
);

function labelsOf(map: Json | undefined): Labels {
  return Object.fromEntries(Object.entries(isObject(map) ? map : {}).map(([name, value]) => [name, textOf(value)]));
}

export function withPrefix(prefix: string, labels: Labels): Labels {
  return Object.fromEntries(Object.entries(labels).map(([name, value]) => [prefix + name, value]));
}

/** A map of the cluster's kubelet, with the group's own entries on top. */
export function kubeletMap(name: string): OfGroup<Labels> {
  return ofGroup([`kubelet.${name}`], [`spec.kubelet.${name}`], (cluster, group) => ({
    ...labelsOf(cluster.get(`spec.kubelet.${name}`)),
    ...labelsOf(getAt(group, ['kubelet', name])),
  }));
}

export const image = ofGroup(['image'], [], (_cluster, group) => {
  const name = textOf(group.image).trim();
  if (name) return name;
  throw missing(['instanceGroups'], `the instance group ${textOf(group.name)} needs an image, which kOps looks up`);
});

const machineHasGpu = askedOfGroup('hasGPU', "kOps asks AWS whether a group's machine type has a GPU");

const usesGpu = ofGroup([NVIDIA], [cloud, `spec.${NVIDIA}`, machineHasGpu], (cluster, group) => {
  const isWanted = getAt(group, pathOf(NVIDIA)) === true || cluster.isOn(`spec.${NVIDIA}`);
  return isWanted && cloud.of(cluster) === 'aws' && machineHasGpu.of(cluster)(group) === true;
});

const kubeletLabels = kubeletMap('nodeLabels');

export const nodeLabels = ofGroup<Labels>(['nodeLabels', GVISOR], [kubeletLabels, usesGpu], (cluster, group) => ({
  ...kubeletLabels.of(cluster)(group),
  'node-role.kubernetes.io/node': '',
  ...labelsOf(group.nodeLabels),
  ...(usesGpu.of(cluster)(group) && { 'kops.k8s.io/gpu': '1' }),
  ...(getAt(group, pathOf(GVISOR)) === true && { 'kops.k8s.io/gvisor': '1' }),
}));

export const taints = ofGroup(['taints'], [usesGpu], (cluster, group) => {
  const written = textsOf(group.taints);
  const addsGpu = usesGpu.of(cluster)(group) && !written.some((taint) => taint.startsWith(GPU_TAINT));
  return [...written, ...(addsGpu ? [`${GPU_TAINT}:NoSchedule`] : [])].map((taint) => {
    const [whole, key = taint, value = '', effect = ''] = /^([^:=]*)(?:=([^:=]*))?:([^:]*)$/.exec(taint) ?? [];
    if (whole || !taint.includes(':')) return { key, value, effect };
    throw missing(
      ['instanceGroups'],
      `the taint ${taint} of ${textOf(group.name)} is not of the form KEY=VALUE:EFFECT`,
    );
  });
});

/** The part of a machine's tags that is the same on AWS and on Hetzner: the user's own, and the taints. */
export const commonTags = ofGroup<Labels>(['cloudLabels'], ['spec.cloudLabels', taints], (cluster, group) => {
  const effective = taints
    .of(cluster)(group)
    .filter(({ effect }) => effect);
  return {
    ...labelsOf(cluster.get('spec.cloudLabels')),
    ...labelsOf(group.cloudLabels),
    ...withPrefix(
      'k8s.io/cluster-autoscaler/node-template/taint/',
      Object.fromEntries(effective.map(({ key, value, effect }) => [key, `${value}:${effect}`])),
    ),
  };
});

/** Without the members that Go leaves out as empty. */
export function compact<T>(members: Record<string, T | undefined>): Record<string, T> {
  const isSet = (entry: [string, T | undefined]): entry is [string, T] => {
    const [, value] = entry;
    return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : value !== undefined && value !== '';
  };
  return Object.fromEntries(Object.entries(members).filter(isSet));
}
