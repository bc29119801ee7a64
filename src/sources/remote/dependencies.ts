/** What `helm dependency build` would add to a chart's folder. */
import type { Files } from '../../data/files.ts';
import { InputError, inFile } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { loadChart } from '../../formats/helm/chart/load.ts';
import { asText, type Dependency, member, readMap } from '../../formats/helm/chart/metadata.ts';
import type { ChartRequest } from './charts.ts';
import { isInRange } from './versions.ts';

export type LockedDependency = Required<Omit<ChartRequest, 'digest'>>;

/**
 * The charts that the lock file names and `charts/` lacks. Without a lock file there are none, since nothing
 * says which versions were meant. A source may be `file://…`.
 * `folder` is the chart's own, or empty. Throws an `InputError`.
 */
export function missingDependencies(files: Files, folder = ''): LockedDependency[] {
  const prefix = folder && `${folder}/`;
  const lockFile = ['Chart.lock', 'requirements.lock'].find((name) => files.has(prefix + name));
  const lock = lockFile && files.get(prefix + lockFile);
  if (!lock || !files.has(`${prefix}Chart.yaml`)) return [];
  const own = [...files].filter(([path]) => path.startsWith(prefix));
  const { metadata, subcharts } = loadChart(new Map(own.map(([path, bytes]) => [path.slice(prefix.length), bytes])));
  const missing = metadata.dependencies.filter(
    ({ name, repository }) => repository && !subcharts.some((chart) => chart.metadata.name === name),
  );
  if (!missing.length) return [];
  return inFile(lockFile, () => {
    const listed = member(readMap(decodeText(lock)), 'dependencies');
    const locked = (Array.isArray(listed) ? listed : []).map(readLocked);
    // Two aliases of one chart need it once.
    return [...new Set(missing.map((dependency) => findLocked(dependency, locked)))];
  });
}

function readLocked(entry: Json): LockedDependency {
  const textAt = (key: string): string => asText(member(entry, key), key);
  return { source: textAt('repository'), chart: textAt('name'), version: textAt('version') };
}

function findLocked({ name, version, repository }: Dependency, locked: LockedDependency[]): LockedDependency {
  // A repository may be named by its alias in Helm's configuration, which the lock file has resolved.
  const isAlias = /^(@|alias:)/.test(repository);
  const trimmed = (address: string): string => address.replace(/\/+$/, '');
  const found = locked.find(
    (entry) =>
      entry.chart === name &&
      (isAlias || trimmed(entry.source) === trimmed(repository)) &&
      (entry.version === version || isInRange(entry.version, version)),
  );
  if (!found) {
    throw new InputError(`it is out of sync with Chart.yaml for the dependency ${name}. Run "helm dependency update"`);
  }
  if (name.includes('/')) throw new InputError(`the dependency's name "${name}" must not hold a slash`);
  if (!/^(https?|oci|file):\/\//i.test(found.source)) {
    throw new InputError(`the repository of ${name} is no https:// or oci:// address. Run "helm dependency build"`);
  }
  return found;
}
