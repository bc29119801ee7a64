import { func, type GoList, type GoStruct, listOf, parseVersion, structOf } from '../../../template/go/index.ts';
import { EVERY_API } from '../../asked-apis.ts';

/** What `helm template` reports without a cluster: the groups that its client was built with, whatever the target. */
const BUILT_IN_GROUPS = {
  'admissionregistration.k8s.io': 'v1 v1alpha1 v1beta1',
  'internal.apiserver.k8s.io': 'v1alpha1',
  apps: 'v1 v1beta1 v1beta2',
  'authentication.k8s.io': 'v1 v1alpha1 v1beta1',
  'authorization.k8s.io': 'v1 v1beta1',
  autoscaling: 'v1 v2 v2beta1 v2beta2',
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
  'scheduling.k8s.io': 'v1alpha1 v1beta1 v1',
  'storage.k8s.io': 'v1beta1 v1 v1alpha1',
  'storagemigration.k8s.io': 'v1alpha1',
  'apiextensions.k8s.io': 'v1beta1 v1',
};

const BUILT_IN_VERSIONS = Object.entries(BUILT_IN_GROUPS).flatMap(([group, versions]) =>
  versions.split(' ').map((version) => `${group}/${version}`),
);

/** `.Capabilities`. `onVersionRead` hears of any look into the Kubernetes version, and `onAsk` of any for an API. */
export function capabilitiesObject(
  kubeVersion: string,
  extraVersions: readonly string[],
  onVersionRead: () => void,
  onAsk: (name: string) => void,
): GoStruct {
  const build = { Version: 'v3.19.0', GitCommit: '', GitTreeState: 'clean', GoVersion: '' };
  return structOf('*chartutil.Capabilities', {
    KubeVersion: kubeVersionObject(kubeVersion, onVersionRead),
    APIVersions: versionSet(['v1', ...BUILT_IN_VERSIONS], extraVersions, onAsk),
    HelmVersion: structOf('version.BuildInfo', build, {
      json: () => structOf('', { version: build.Version, git_tree_state: build.GitTreeState }),
    }),
  });
}

function versionSet(builtIn: readonly string[], extra: readonly string[], onAsk: (name: string) => void): GoList {
  const Has = func(['string'], (_run, name) => {
    if (builtIn.includes(name)) return true;
    onAsk(name);
    return extra.includes(name);
  });
  const list = listOf([...builtIn, ...extra], 'chartutil.VersionSet', { Has });
  const { items } = list;
  return Object.defineProperty(list, 'items', {
    get: () => {
      onAsk(EVERY_API);
      return items;
    },
  });
}

function kubeVersionObject(kubeVersion: string, onRead: () => void): GoStruct {
  const watched =
    <T>(value: T) =>
    (): T => {
      onRead();
      return value;
    };
  const parsed = parseVersion(kubeVersion);
  const fields = { Version: `v${kubeVersion}`, Major: String(parsed?.major), Minor: String(parsed?.minor) };
  const text = watched(fields.Version);
  const methods = { GitVersion: func([], text), String: func([], text) };
  const object = structOf('chartutil.KubeVersion', fields, { methods, text });
  return Object.defineProperty(object, 'fields', { get: watched(object.fields) });
}
