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
const ENVIRONMENT_NAME =
  /(^|[-_.])(dev|development|test|testing|qa|uat|stage|staging|preprod|prod|production)($|[-_.\d])/;
/**
 * If clashing folders have several parents and more distinct names than this, they are variants of single applications,
 * and not environments.
 */
const MAX_SCATTERED_NAMES = 12;

/** For every two entries with the same release, the sibling folders or files at which their paths diverge. */
function clashingFolders(entries: readonly Deployed[]): string[] {
  const folders = new Set<string>();
  const lastPaths = new Map<string, string>();
  for (const { path, ids } of entries.toSorted((a, b) => (`${a.path}/` < `${b.path}/` ? -1 : 1))) {
    for (const other of new Set(ids.flatMap((id) => lastPaths.get(id) ?? []))) {
      const [own, others] = [selfAndAbove(path).reverse(), selfAndAbove(other).reverse()];
      const depth = own.findIndex((folder, index) => folder !== others[index]);
      const pair = [own[depth], others[depth]].filter((folder) => folder !== undefined);
      if (pair.length === 2) for (const folder of pair) folders.add(folder);
    }
    for (const id of ids) lastPaths.set(id, path);
  }
  return [...folders];
}

/**
 * The folders that stand for environments: those within a folder such as `clusters`, and siblings that deploy the same
 * release. Siblings count only if they hold at least half of the entries, or are named like environments.
 */
function environmentFolders(entries: readonly Deployed[]): Set<string> {
  const clashing = new Set(clashingFolders(entries));
  const countOf = (part: (folder: string) => string): number => new Set([...clashing].map(part)).size;
  const covered = entries.filter(({ path }) => selfAndAbove(path).some((folder) => clashing.has(folder)));
  const isLayout =
    covered.length * 2 >= entries.length && (countOf(folderOf) === 1 || countOf(baseName) <= MAX_SCATTERED_NAMES);
  const chosen = [...clashing].filter(
    (folder) =>
      isLayout || ENVIRONMENT_NAME.test(baseName(folder)) || ENVIRONMENTS_FOLDER.test(baseName(folderOf(folder))),
  );
  const [names, parents] = [new Set(chosen.map(baseName)), new Set(chosen.map(folderOf))];
  const isLikeChosen = (folder: string): boolean =>
    names.has(baseName(folder)) || (parents.has(folderOf(folder)) && ENVIRONMENT_NAME.test(baseName(folder)));
  const others = entries.flatMap(({ path }) => selfAndAbove(path)).filter((folder) => !/\.ya?ml$/.test(folder));
  const placed = new Set(others.filter((folder) => ENVIRONMENTS_FOLDER.test(baseName(folderOf(folder)))));
  // A `cluster` folder may as well hold the parts of one cluster, which then have no release in common.
  const holdsClusters = (folder: string): boolean =>
    baseName(folderOf(folder)).endsWith('s') || parents.has(folderOf(folder));
  return new Set([...chosen, ...[...placed].filter(holdsClusters), ...others.filter(isLikeChosen)]);
}

/** Sorts entries by the folders that stand for environments. An entry in no such folder is in every group. */
export function groupByFolder<T extends Deployed>(entries: readonly T[]): Map<string, T[]> {
  const folders = environmentFolders(entries.filter(({ ids }) => ids.length));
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
