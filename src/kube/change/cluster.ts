import type { Cluster } from '../../data/cluster.ts';
import type { JsonObject } from '../../data/json.ts';
import { withValue } from '../../data/update.ts';
import { findKind, isServed } from '../api/table.ts';
import { Cursor } from '../cursor.ts';
import { identityOf, objectId, typeOf } from '../identity.ts';
import type { Manifest } from '../manifest.ts';
import { NEWEST_MINOR } from '../versions.ts';
import { isLive } from './applied.ts';
import type { Dump } from './dump.ts';
import { findRelease } from './dump-baseline.ts';
import { store } from './store.ts';

let clusters = 0;

function asServed(manifest: Manifest, namespace: string): JsonObject {
  if (isLive(manifest.object)) return manifest.object;
  const stored = store(manifest.object, { minor: NEWEST_MINOR, schema: undefined });
  return namespace ? (withValue(stored, ['metadata', 'namespace'], namespace) as JsonObject) : stored;
}

/** A release may have been written for an API that the target version has dropped since. */
function apisIn(manifests: readonly Manifest[], minor: number): string[] {
  const kinds = manifests.flatMap(({ apiVersion, kind, object }): [string, string][] => {
    const spec = new Cursor(kind === 'CustomResourceDefinition' ? object : undefined).at('spec');
    const defined = spec
      .all('versions.*')
      .filter((version) => version.at('served').filled)
      .map((version): [string, string] => [
        `${spec.at('group').text}/${version.at('name').text}`,
        spec.at('names.kind').text,
      ]);
    const builtIn = findKind(apiVersion, kind);
    return builtIn && !isServed(builtIn, minor) ? defined : [[apiVersion, kind], ...defined];
  });
  return [...new Set(kinds.flatMap(([apiVersion, kind]) => [apiVersion, `${apiVersion}/${kind}`]))];
}

/** The cluster that a dump shows. A dump without Helm's records is taken to be of the first revision of any release. */
export function clusterOf(dump: Pick<Dump, 'objects' | 'releases'>): Cluster {
  /** A chart asks again at each render, and a dump may be of a whole cluster. */
  const lists = new Map<string, JsonObject[]>();
  const served = new Map<string, string[]>();
  return {
    id: ++clusters,
    namespaces: new Set(
      [...dump.releases, ...dump.objects.filter(({ object }) => isLive(object))].flatMap(
        ({ namespace }) => namespace ?? [],
      ),
    ),
    revisionOf: (release) => findRelease(dump, release)?.revision ?? (dump.releases.length ? 0 : 1),
    apiVersionsFor(release, minor) {
      const key = `${release.namespace} ${release.name} ${minor}`;
      const known =
        served.get(key) ?? apisIn([...(findRelease(dump, release)?.manifests() ?? []), ...dump.objects], minor);
      served.set(key, known);
      return known;
    },
    list(apiVersion, kind, release) {
      const type = typeOf(apiVersion, kind);
      const key = `${type} ${release.namespace}`;
      const known = lists.get(key);
      if (known) return known;
      const objects = new Map<string, JsonObject>();
      // What a server printed comes last, and so replaces what a release recorded.
      const groups = [
        ...dump.releases.map((other) => ({ home: other.namespace, manifests: other.manifests() })),
        { home: release.namespace, manifests: dump.objects },
      ];
      for (const { home, manifests } of groups) {
        for (const manifest of manifests.filter((one) => one.kind === kind)) {
          const identity = identityOf(manifest, home, []);
          if (identity.type === type) objects.set(objectId(identity), asServed(manifest, identity.namespace));
        }
      }
      const list = [...objects.values()];
      lists.set(key, list);
      return list;
    },
  };
}
