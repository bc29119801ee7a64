import { findKind, splitApiVersion } from './api/table.ts';
import { isNamespaced } from './kinds.ts';
import type { Manifest } from './manifest.ts';

/** What names one object in a cluster, under whichever version of its API it is written. */
export interface Identity {
  /** The group and the kind, as `typeOf` joins them. */
  type: string;
  /** Empty for an object of the whole cluster. */
  namespace: string;
  name: string;
}

/**
 * A built-in kind by its bare name, because the server keeps one object for `extensions/v1beta1` and `apps/v1`. Any
 * other kind is `Kind.group`, which keeps a custom `Service` apart from the built-in one.
 */
export function typeOf(apiVersion: string, kind: string): string {
  const { group } = splitApiVersion(apiVersion);
  return findKind(apiVersion, kind) || !group.includes('.') ? kind : `${kind}.${group}`;
}

/** `home` is the namespace for an object that names none. `crds` tell which custom kinds are cluster-scoped. */
export function identityOf(manifest: Manifest, home: string, crds: readonly Manifest[]): Identity {
  const namespace = isNamespaced(manifest, crds) ? (manifest.namespace ?? home) : '';
  return { type: typeOf(manifest.apiVersion, manifest.kind), namespace, name: manifest.name };
}

/** A key such as `Deployment/demo/web`. Two manifests have the same key when a cluster holds one object for both. */
export function objectId({ type, namespace, name }: Identity): string {
  return `${type}/${namespace}/${name}`;
}
