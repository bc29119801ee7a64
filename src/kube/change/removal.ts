import { findKind, preferredApiVersion } from '../api/table.ts';
import type { Manifest } from '../manifest.ts';
import { annotationOf, type Existing, isHook } from './pair.ts';

/** Whether a built-in kind is served under no version at all, as PodSecurityPolicy from 1.25. */
export function isGone({ apiVersion, kind }: Manifest, minor: number): boolean {
  return findKind(apiVersion, kind)?.type !== undefined && !preferredApiVersion(kind, minor);
}

/** Why an object is not deleted although the new manifests lack it. It continues a sentence that starts with its name. */
export function whyItStays({ manifest, applied, isCrdFile }: Existing, minor: number): string | undefined {
  if (isGone(manifest, minor)) return `needs no deleting, since Kubernetes 1.${minor} no longer has its kind`;
  if (isCrdFile) return 'stays in the cluster, since Helm never deletes what came from crds/';
  if (isHook(manifest)) return 'is not deleted, since Helm does not track hooks';
  const isKept = [manifest, applied].some((one) => annotationOf(one?.object, 'helm.sh/resource-policy') === 'keep');
  return isKept ? 'stays in the cluster, since it has helm.sh/resource-policy: keep' : undefined;
}
