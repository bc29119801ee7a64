import type { JsonObject } from './json.ts';

/** Identifies a Helm release. For an addon of another tool, it says where the addon is installed. */
export interface ReleaseName {
  name: string;
  namespace: string;
}

/** What a template may learn of the cluster that it is rendered for. It comes from a dump, never from a connection. */
export interface Cluster {
  /** A different number for each cluster that may give different answers. Caches use it in their keys. */
  readonly id: number;
  /** The namespaces that the dump shows to exist. */
  readonly namespaces: ReadonlySet<string>;
  /** The revision that the release is at, or 0 where it is not installed. */
  revisionOf(release: ReleaseName): number;
  /** What the objects of that release, and those of no release, show it to serve: `apps/v1` and `apps/v1/Deployment`. */
  apiVersionsFor(release: ReleaseName, minor: number): readonly string[];
  /** The objects of one kind in all namespaces, as Helm's `lookup` would find them while it renders that release. */
  list(apiVersion: string, kind: string, release: ReleaseName): readonly JsonObject[];
}
