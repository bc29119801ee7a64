import { InputError } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { textOf } from './cluster.ts';
import { joinKeys, type Key, structName, typeAt } from './spec/layout.ts';
import { toV1alpha2 } from './spec/v1alpha3.ts';

const nameOf = (manifest: JsonObject): string => textOf(getAt(manifest, ['metadata', 'name']));

/**
 * Whether a document is a Cluster or an InstanceGroup. It throws if the kind differs only in case, because ignoring the
 * document would silently leave the example cluster in place.
 */
export function isManifest({ kind }: JsonObject): boolean {
  const meant = ['Cluster', 'InstanceGroup'].find((name) => name.toLowerCase() === textOf(kind).toLowerCase());
  if (meant && meant !== kind) throw new InputError(`kOps knows no kind ${kind}: write ${meant}`);
  return meant !== undefined;
}

/**
 * Applies a file's Cluster and InstanceGroups to the values. Only `keys` are kept, so that nothing else of the cluster
 * gets into a link or a bundle. `groups` collects the groups of all files, since they may come before their cluster.
 */
export function applyManifests(
  values: JsonObject,
  written: readonly JsonObject[],
  groups: JsonObject[],
  keys: ReadonlySet<Key>,
): JsonObject {
  const manifests = written.map(inKnownVersion);
  const clusters = manifests.filter(({ kind }) => kind === 'Cluster');
  if (new Set(clusters.map(nameOf)).size > 1) {
    throw new InputError(`it holds several clusters (${clusters.map(nameOf).join(', ')}); keep one`);
  }
  const added = manifests
    .filter(({ kind }) => kind === 'InstanceGroup')
    .map((group) => keepKeys({ name: nameOf(group), ...(isObject(group.spec) && group.spec) }, 'instanceGroups', keys));
  for (const group of added) if (Object.keys(group).length) groups.push(group);
  const cluster = clusters.at(-1);
  const { metadata, spec, region, instanceGroups, ...outside } = values;
  const earlier = !cluster && Array.isArray(instanceGroups) ? instanceGroups : [];
  const byName = new Map([...earlier, ...groups].map((group) => [getKey(group, 'name'), group]));
  const described = cluster && {
    metadata: cluster.metadata ?? {},
    spec: cluster.spec ?? {},
    region: regionOf(cluster.spec) ?? null,
  };
  return {
    ...(described ? { ...outside, ...keepKeys(described, '', keys) } : values),
    ...(byName.size > 0 && { instanceGroups: [...byName.values()] }),
  };
}

/** The region that a cluster's subnets lie in. */
export function regionOf(spec: Json | undefined): string | undefined {
  const subnets = getKey(spec, 'subnets');
  for (const subnet of Array.isArray(subnets) ? subnets : []) {
    const [region, zone] = [textOf(getKey(subnet, 'region')), textOf(getKey(subnet, 'zone'))];
    if (region) return region;
    // Zones look like us-east-1a or us-west-2-lax-1a (a local zone) on AWS, and like us-east1-b or fr-par-1 elsewhere.
    const named = /^[a-z]+(?:-[a-z]+)+-\d+(?=[a-z]$|-)/.exec(zone) ?? /^.+(?=-\w$)/.exec(zone);
    if (named) return named[0];
  }
  return undefined;
}

function inKnownVersion(manifest: JsonObject): JsonObject {
  const { apiVersion, kind } = manifest;
  if (apiVersion === undefined || /^kops(\.k8s\.io)?\/v1alpha2$/.test(textOf(apiVersion))) return manifest;
  if (apiVersion === 'kops.k8s.io/v1alpha3') return toV1alpha2(manifest);
  throw new InputError(
    `this ${kind} is ${textOf(apiVersion)}, but only kops.k8s.io/v1alpha2 and v1alpha3 can be read: open what "kops get all -o yaml" prints`,
  );
}

/** A section is kept without the keys that nothing reads; a list or a map is kept whole. */
function keepKeys(object: JsonObject, at: Key, keys: ReadonlySet<Key>): JsonObject {
  const kept = Object.entries(object).flatMap(([name, value]): [string, Json][] => {
    const key = joinKeys(at, name);
    if (value === null || name.includes('.')) return [];
    if (!isObject(value) || (keys.has(key) && !structName(typeAt(key) ?? '')))
      return keys.has(key) ? [[name, value]] : [];
    const within = keepKeys(value, key, keys);
    return keys.has(key) || Object.keys(within).length ? [[name, within]] : [];
  });
  return Object.fromEntries(kept);
}
