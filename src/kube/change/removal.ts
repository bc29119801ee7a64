import { findKind, preferredApiVersion } from '../api/table.ts';
import { annotationOf, type Existing, isHook } from './pair.ts';

/** Why an object is not deleted although the new manifests lack it. It continues a sentence that starts with its name. */
export function whyItStays({ manifest, applied, isCrdFile }: Existing, minor: number): string | undefined {
  const { apiVersion, kind } = manifest;
  if (findKind(apiVersion, kind)?.type && !preferredApiVersion(kind, minor)) {
    return `needs no deleting, since Kubernetes 1.${minor} no longer has its kind`;
  }
  if (isCrdFile) return 'stays in the cluster, since Helm never deletes what came from crds/';
  if (isHook(manifest)) return 'is not deleted, since Helm does not track hooks';
  const isKept = [manifest, applied].some((one) => annotationOf(one?.object, 'helm.sh/resource-policy') === 'keep');
  return isKept ? 'stays in the cluster, since it has helm.sh/resource-policy: keep' : undefined;
}
