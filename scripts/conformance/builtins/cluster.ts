import { spawnSync } from 'node:child_process';
import { getKey } from '../../../src/data/json.ts';
import type { Manifest } from '../../../src/kube/manifest.ts';

/**
 * The API groups for which we install stand-in CRDs. If an addon uses any other group that the server lacks, that is a
 * bug in the addon.
 */
const OTHER_PROJECTS = ['monitoring.coreos.com', 'autoscaling.k8s.io'];

/** Throws when kubectl fails, or passes on a warning of the server. */
export function kubectl(args: string[], input = ''): string {
  const { status, stdout, stderr } = spawnSync('kubectl', args, { input, encoding: 'utf8', maxBuffer: 1e8 });
  if (status !== 0 || /^Warning:/m.test(stderr)) throw new Error(stderr.trim());
  return stdout;
}

export function serverVersion(): string {
  const { major, minor } = JSON.parse(kubectl(['get', '--raw', '/version']));
  return `${major}.${Number.parseInt(minor, 10)}`;
}

/** All suites share one server, so an earlier one may have made some of them. */
export function ensureNamespaces(names: readonly string[]): void {
  const existing = kubectl(['get', 'namespaces', '-o', 'jsonpath={.items[*].metadata.name}']).split(' ');
  for (const name of new Set(names)) {
    if (!existing.includes(name)) kubectl(['create', 'namespace', name]);
  }
}

/** A dry run creates nothing, so the namespaces and the custom kinds that the objects need must be there first. */
export function prepareCluster(manifests: readonly Manifest[]): void {
  const served = new Set(kubectl(['api-versions']).split('\n').map(groupOf));
  ensureNamespaces(manifests.flatMap(({ namespace }) => namespace ?? []));
  const custom = manifests.filter(
    ({ apiVersion }) => OTHER_PROJECTS.includes(groupOf(apiVersion)) && !served.has(groupOf(apiVersion)),
  );
  const crds = [...new Map(custom.map((manifest) => [manifest.kind, JSON.stringify(standIn(manifest))])).values()];
  if (!crds.length) return;
  kubectl(['create', '-f', '-'], crds.join('\n'));
  kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
}

function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

function standIn({ apiVersion, kind, object }: Manifest): object {
  const [group, version] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in' } },
    spec: {
      group,
      names: { kind, plural },
      scope: getKey(object.metadata, 'namespace') ? 'Namespaced' : 'Cluster',
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  };
}
