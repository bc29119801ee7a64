import { func, type GoList, type GoStruct, listOf, parseVersion, structOf } from '../../../template/go/index.ts';
import { EVERY_API } from '../../asked-apis.ts';
import type { Profile } from '../profile.ts';

/** What `helm template` reports without a cluster: the groups that its client was built with, whatever the target. */
function builtInVersions({ apiGroups }: Profile): string[] {
  const groups = {
    'admissionregistration.k8s.io': 'v1 v1alpha1 v1beta1',
    'internal.apiserver.k8s.io': 'v1alpha1',
    apps: 'v1 v1beta1 v1beta2',
    'authentication.k8s.io': 'v1 v1alpha1 v1beta1',
    'authorization.k8s.io': 'v1 v1beta1',
    autoscaling: apiGroups.autoscaling,
    batch: 'v1 v1beta1',
    'certificates.k8s.io': 'v1 v1beta1 v1alpha1',
    'coordination.k8s.io': 'v1alpha2 v1beta1 v1',
    'discovery.k8s.io': 'v1 v1beta1',
    'events.k8s.io': 'v1 v1beta1',
    extensions: 'v1beta1',
    'flowcontrol.apiserver.k8s.io': 'v1 v1beta1 v1beta2 v1beta3',
    'networking.k8s.io': 'v1 v1beta1',
    'node.k8s.io': 'v1 v1alpha1 v1beta1',
    policy: 'v1 v1beta1',
    'rbac.authorization.k8s.io': 'v1 v1beta1 v1alpha1',
    'resource.k8s.io': 'v1 v1beta2 v1beta1 v1alpha3',
    'scheduling.k8s.io': apiGroups.scheduling,
    'storage.k8s.io': 'v1beta1 v1 v1alpha1',
    'storagemigration.k8s.io': apiGroups.storagemigration,
    'apiextensions.k8s.io': 'v1beta1 v1',
  };
  const named = Object.entries(groups).flatMap(([group, versions]) =>
    versions.split(' ').map((version) => `${group}/${version}`),
  );
  return ['v1', ...named];
}

/** `.Capabilities`. `onVersionRead` hears of any look into the Kubernetes version, and `onAsk` of any for an API. */
export function capabilitiesObject(
  profile: Profile,
  kubeVersion: string,
  extraVersions: readonly string[],
  onVersionRead: () => void,
  onAsk: (name: string) => void,
): GoStruct {
  return structOf(`*${profile.goPackage}.Capabilities`, {
    KubeVersion: kubeVersionObject(profile, kubeVersion, onVersionRead),
    APIVersions: versionSet(profile, extraVersions, onAsk),
    HelmVersion: buildObject(profile),
  });
}

/** `1.33.4` for `1.33.4-eks-1`. Helm holds this against a chart's `kubeVersion`, which a prerelease would not meet. */
export function withoutSuffix(kubeVersion: string): string {
  return kubeVersion.replace(/[-+].*/, '');
}

function buildObject({ build: { Version, KubeClientVersion } }: Profile): GoStruct {
  const fields = { Version, GitCommit: '', GitTreeState: 'clean', GoVersion: '' };
  const encoded = { version: Version, git_tree_state: fields.GitTreeState };
  return structOf(
    'version.BuildInfo',
    { ...fields, ...(KubeClientVersion && { KubeClientVersion }) },
    {
      json: () => structOf('', { ...encoded, ...(KubeClientVersion && { kube_client_version: KubeClientVersion }) }),
    },
  );
}

function versionSet(profile: Profile, extra: readonly string[], onAsk: (name: string) => void): GoList {
  const builtIn = builtInVersions(profile);
  const Has = func(['string'], (_run, name) => {
    if (builtIn.includes(name)) return true;
    onAsk(name);
    return extra.includes(name);
  });
  const list = listOf([...builtIn, ...extra], `${profile.goPackage}.VersionSet`, { Has });
  const { items } = list;
  return Object.defineProperty(list, 'items', {
    get: () => {
      onAsk(EVERY_API);
      return items;
    },
  });
}

function kubeVersionObject(profile: Profile, kubeVersion: string, onRead: () => void): GoStruct {
  const watched =
    <T>(value: T) =>
    (): T => {
      onRead();
      return value;
    };
  const plain = `v${withoutSuffix(kubeVersion)}`;
  const parsed = parseVersion(plain);
  const Version = profile.keepsVersionSuffix ? `v${kubeVersion}` : plain;
  const fields = { Version, Major: String(parsed?.major), Minor: String(parsed?.minor) };
  const text = watched(plain);
  const methods = { GitVersion: func([], watched(Version)), String: func([], text) };
  const object = structOf(`${profile.goPackage}.KubeVersion`, fields, { methods, text });
  return Object.defineProperty(object, 'fields', { get: watched(object.fields) });
}
