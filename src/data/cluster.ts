import type { JsonObject } from './json.ts';

/** A Helm release, or where another tool's addon is installed. */
export interface ReleaseName {
  name: string;
  namespace: string;
}

/** What a template may learn of the cluster that it is rendered for. It comes from a dump, never from a connection. */
export interface Cluster {
  /** Differs between clusters that may answer differently, so that caches can tell them apart. */
  readonly id: number;
  /** The revision that the release is at, or 0 where it is not installed. */
  revisionOf(release: ReleaseName): number;
  /** What the objects of that release, and those of no release, show it to serve: `apps/v1` and `apps/v1/Deployment`. */
  apiVersionsFor(release: ReleaseName, minor: number): readonly string[];
  /** The objects of a kind in every namespace, as a server would give them to that release. */
  list(apiVersion: string, kind: string, release: ReleaseName): readonly JsonObject[];
}
