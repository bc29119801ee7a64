/** Decides which of the things that a repository deploys go to the same cluster. */
import { freeKey } from '../../project/names.ts';
import type { Release } from './release.ts';
import { baseName, folderOf, selfAndAbove } from './repository.ts';

/** Something that is deployed as a whole. `ids` name its releases, each of which one cluster can have only once. */
interface Deployed {
  path: string;
  ids: readonly string[];
}

const ENVIRONMENTS_FOLDER = /^(clusters?|envs?|environments?|overlays?)$/;

/**
 * Sorts entries by the folders that stand for environments: those in a folder such as `clusters`, and those at which
 * the paths of two entries with the same release part. An entry in no such folder is in every group.
 */
export function groupByFolder<T extends Deployed>(entries: readonly T[]): Map<string, T[]> {
  const sorted = entries.filter(({ ids }) => ids.length).sort((a, b) => (`${a.path}/` < `${b.path}/` ? -1 : 1));
  const folders = new Set<string>();
  const lastPaths = new Map<string, string>();
  for (const { path, ids } of sorted) {
    for (const other of new Set(ids.flatMap((id) => lastPaths.get(id) ?? []))) {
      const [own, others] = [selfAndAbove(path).reverse(), selfAndAbove(other).reverse()];
      const depth = own.findIndex((folder, index) => folder !== others[index]);
      for (const folder of [own[depth], others[depth]]) if (folder) folders.add(folder);
    }
    for (const id of ids) lastPaths.set(id, path);
  }
  // A file is an environment only by a clash, and a folder also by its place or by the name of another.
  const names = new Set([...folders].map(baseName));
  for (const folder of sorted.flatMap(({ path }) => selfAndAbove(path))) {
    const isPlaced = ENVIRONMENTS_FOLDER.test(baseName(folderOf(folder))) && !/\.ya?ml$/.test(folder);
    if (isPlaced || names.has(baseName(folder))) folders.add(folder);
  }

  const nameOf = ({ path }: Deployed): string =>
    selfAndAbove(path)
      .filter((folder) => folders.has(folder))
      .map((folder) => baseName(folder).replace(/\.ya?ml$/, ''))
      .reverse()
      .join('-');
  const named = entries.map((entry) => ({ entry, name: nameOf(entry) }));
  const groups = new Set(named.flatMap(({ name }) => name || []));
  if (!groups.size) return new Map([['', [...entries]]]);
  return new Map(
    [...groups].map((group) => [group, named.flatMap(({ entry, name }) => (!name || name === group ? [entry] : []))]),
  );
}

/** Splits each group whose releases name several clusters. The results have the names of environments. */
export function splitByCluster(groups: ReadonlyMap<string, Release[]>): Map<string, Release[]> {
  const environments = new Map<string, Release[]>();
  const add = (name: string, releases: Release[]): void => {
    if (releases.length) environments.set(freeKey(name || 'default', [...environments.keys()]), releases);
  };
  for (const [group, releases] of groups) {
    const clusters = new Map(releases.flatMap(({ cluster }) => (cluster ? [[cluster.id, cluster.name]] : [])));
    if (clusters.size < 2) add(group, releases);
    for (const [id, name] of clusters.size < 2 ? [] : clusters) {
      const own = releases.filter(({ cluster }) => (cluster?.id ?? id) === id);
      add(group && group !== name ? `${group}-${name}` : name, own);
    }
  }
  return environments;
}
