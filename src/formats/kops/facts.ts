import { base32hexnopad } from '@scure/base';
import type { JsonObject } from '../../data/json.ts';
import { encodeText } from '../../data/text.ts';
import { type Cluster, type Fact, fact, missing, pathOf } from './cluster.ts';
import type { Key } from './spec/layout.ts';

export const NEWEST_KOPS_VERSION = '1.36.2';
/**
 * kOps releases from this minor on are taken to behave like 1.36, and older ones like 1.24. Those are the two releases
 * whose behaviour we know.
 */
const FIRST_CURRENT_MINOR = 30;

function requiredText(key: Key, message: string): Fact<string> {
  return fact([key], (cluster) => cluster.required(key, message));
}

export const clusterName = requiredText('metadata.name', 'the cluster needs a name');
export const cloud = requiredText('spec.cloudProvider', 'the cluster needs a cloud provider');
export const project = requiredText('spec.project', 'a cluster on Google Cloud needs its project');
export const region = requiredText('region', 'the cluster needs a region, and no subnet tells it');
export const stateStore = requiredText(
  'spec.configBase',
  'the cluster needs its folder in the state store, such as s3://BUCKET/CLUSTER',
);
export const awsAccount = requiredText(
  'awsAccountID',
  'kOps asks AWS for the ID of the account, which no manifest holds: set awsAccountID',
);

const awsPartition = fact(['awsPartition', region], (cluster) => {
  const byRegion = (name: string): string =>
    name.startsWith('cn-') ? 'aws-cn' : name.startsWith('us-gov-') ? 'aws-us-gov' : 'aws';
  return cluster.text('awsPartition') || byRegion(region.of(cluster));
});

interface Version {
  minor: number;
  patch: number;
  /** With three numbers and without `v`. */
  text: string;
}

export function readVersion(text: string): Version | undefined {
  const [, minor, patch = '0', suffix = ''] = /^v?1\.(\d+)(?:\.(\d+))?([-+][\w.+-]+)?$/.exec(text) ?? [];
  return minor ? { minor: Number(minor), patch: Number(patch), text: `1.${minor}.${patch}${suffix}` } : undefined;
}

function versionAt(key: Key, example: string): Fact<Version> {
  return fact([key], (cluster) => {
    const version = readVersion(cluster.text(key));
    if (!version) throw missing(pathOf(key), `${key} must be a version such as ${example}`);
    return version;
  });
}

export const kopsVersion = versionAt('kopsVersion', NEWEST_KOPS_VERSION);
export const kubernetesVersion = versionAt('spec.kubernetesVersion', '1.34.0');
export const isOldLine = fact([kopsVersion], (cluster) => kopsVersion.of(cluster).minor < FIRST_CURRENT_MINOR);

/** Whether kOps is older than this release. A pre-release is not: its number lags behind the branch that it is built from. */
export function isBefore(minor: number): Fact<boolean> {
  return fact([kopsVersion], (cluster) => {
    const version = kopsVersion.of(cluster);
    return version.minor < minor && (version.minor < FIRST_CURRENT_MINOR || !version.text.includes('-'));
  });
}

export const isIPv6 = fact(['spec.nonMasqueradeCIDR'], (cluster) =>
  cluster.text('spec.nonMasqueradeCIDR').includes(':'),
);

export const hasGossipName = fact([clusterName], (cluster) => /\.k8s\.local\.?$/.test(clusterName.of(cluster)));
export const hasNoDns = fact(
  ['spec.topology.dns.type'],
  (cluster) => cluster.text('spec.topology.dns.type') === 'None',
);
export const usesGossip = fact([hasGossipName, hasNoDns], (c) => hasGossipName.of(c) && !hasNoDns.of(c));
export const publishesDns = fact([hasGossipName, hasNoDns], (c) => !hasGossipName.of(c) && !hasNoDns.of(c));

export const usesServiceAccountRoles = fact(['spec.iam.useServiceAccountExternalPermissions'], (cluster) =>
  cluster.isOn('spec.iam.useServiceAccountExternalPermissions'),
);

const FEATURES_ON_BY_DEFAULT = new Set(['ImageDigest', 'SpotinstController', 'TerraformManagedFiles']);

/** Tells whether a feature is on, by a list such as `APIServerNodes,-ImageDigest` in which the last mention wins. */
export const features = fact(['env.KOPS_FEATURE_FLAGS'], (cluster) => (name: string): boolean => {
  const mention = cluster
    .text('env.KOPS_FEATURE_FLAGS')
    .split(',')
    .map((flag) => flag.trim())
    .findLast((flag) => flag.replace(/^[+-]/, '') === name);
  return mention === undefined ? FEATURES_ON_BY_DEFAULT.has(name) : !mention.startsWith('-');
});

/** A fact that gives the instance groups. Its user may read each group's name, its role and these further keys. */
export function instanceGroups(...keys: Key[]): Fact<JsonObject[]> {
  return fact(
    ['name', 'role', ...keys].map((key) => `instanceGroups.${key}`),
    readGroups,
  );
}

function readGroups(cluster: Cluster): JsonObject[] {
  const groups = cluster.rows('instanceGroups');
  if (!groups.length) {
    cluster.note({
      severity: 'warning',
      rule: 'kops-no-instance-groups',
      message: 'The manifests depend on the instance groups, and there are none.',
      fix: 'Add them, or open the output of "kops get all -o yaml", which holds them.',
      field: ['instanceGroups'],
    });
  }
  return groups;
}

/** How kOps fits a name into a cloud's limit: it ends in six characters of the whole name's FNV-1a hash. */
export function shorten(name: string, limit: number): string {
  if (name.length <= limit) return name;
  const hash = encodeText(name).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  const digits = base32hexnopad.encode(Uint8Array.of(hash >>> 24, hash >>> 16, hash >>> 8, hash));
  return `${name.slice(0, limit - 7)}-${digits.slice(0, 6).toLowerCase()}`;
}

const IAM_NAME_LIMIT = 64;

export function iamName(prefix: string, cluster: Cluster): string {
  return shorten(`${prefix}.${clusterName.of(cluster)}`, IAM_NAME_LIMIT);
}

/** Gives the ARN of the IAM role that kOps makes for a service account. */
export const serviceAccountRole = fact(
  [awsPartition, awsAccount, clusterName],
  (cluster) =>
    (namespace: string, name: string): string => {
      const role = iamName(`${name}.${namespace.replaceAll('*', 'wildcard')}.sa`, cluster);
      return `arn:${awsPartition.of(cluster)}:iam::${awsAccount.of(cluster)}:role/${role}`;
    },
);
