import { func, type GoStruct, listOf, parseVersion, structOf, type Value } from '../../../template/go/index.ts';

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

export function capabilitiesObject(kubeVersion: string, extraVersions: readonly string[]): GoStruct {
  const versions = ['v1', ...BUILT_IN_VERSIONS, ...extraVersions];
  const parsed = parseVersion(kubeVersion);
  const version = `v${kubeVersion}`;
  const kube = { Version: version, Major: String(parsed?.major), Minor: String(parsed?.minor) };
  const build = { Version: 'v3.19.0', GitCommit: '', GitTreeState: 'clean', GoVersion: '' };
  const versionMethod = func([], () => version);
  const buildJson = (): Value => structOf('', { version: build.Version, git_tree_state: build.GitTreeState });
  return structOf('*chartutil.Capabilities', {
    KubeVersion: structOf('chartutil.KubeVersion', kube, {
      methods: { GitVersion: versionMethod, String: versionMethod },
      text: () => version,
    }),
    APIVersions: listOf(versions, 'chartutil.VersionSet', {
      Has: func(['string'], (_run, name) => versions.includes(name)),
    }),
    HelmVersion: structOf('version.BuildInfo', build, { json: buildJson }),
  });
}
