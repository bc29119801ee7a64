import { formatPath, type Path, sharedSteps, startsWith } from '../../data/path.ts';
import { wordsOf } from '../words.ts';
import { nearestName } from './limits.ts';

/**
 * The known path that was probably meant by one that nothing knows: a key with a slip, the same key at another level,
 * or the same keys under a parent of a similar name, as a subchart often has.
 */
export function meantPath(path: Path, known: readonly Path[]): Path | undefined {
  const depth = known.reduce((most, other) => Math.max(most, sharedSteps(other, path)), 0);
  const parent = path.slice(0, depth);
  const siblings = known.filter((other) => other.length > depth && startsWith(other, parent));
  const name =
    depth < path.length &&
    nearestName(String(path[depth]), [...new Set(siblings.map((other) => String(other[depth])))]);
  if (name) return [...parent, name, ...path.slice(depth + 1)];
  const unknown = path.slice(0, depth + 1);
  const place = elsewhere(unknown, known);
  return place && [...place, ...path.slice(depth + 1)];
}

/** Where the addon has the setting that an unknown key names: under a kindred name, or in another map. */
export function elsewhere(path: Path, known: readonly Path[]): Path | undefined {
  return kindred(path, known) ?? lookAlike(path, known) ?? misplaced(path, known);
}

/** A key in the same map that says the same as other addons do: `replicaCount` for `replicas`, `extraEnvs` for `env`. */
function kindred(path: Path, known: readonly Path[]): Path | undefined {
  const parent = path.slice(0, -1);
  const owner = String(parent.at(-1) ?? '').toLowerCase();
  const stemOf = (step: Path[number] | undefined): string => {
    const name = String(step).toLowerCase().replace(/[-_]/g, '');
    const own = name.startsWith(owner) && name !== owner ? name.slice(owner.length) : name;
    return own.replace(/^(extra|additional)(?=.)|(?<=.)(count|name|vars|s)$/g, '');
  };
  const stem = stemOf(path.at(-1));
  const alike = known.filter(
    (other) => startsWith(other, parent) && !startsWith(other, path) && stemOf(other[parent.length]) === stem,
  );
  // A map of further settings, such as `replica`, is no other name for a single one.
  return alike.find(
    (one) => one.length === path.length && !alike.some((other) => other.length > one.length && startsWith(other, one)),
  );
}

/** The shallowest come first, and among those the plainest: `container` before `initContainer`. */
function placesOf(key: Path[number] | undefined, known: readonly Path[]): Path[] {
  return known
    .filter((other) => key !== undefined && other.includes(key))
    .map((other) => other.slice(0, other.indexOf(key as string) + 1))
    .sort((a, b) => a.length - b.length || wordsOf(a.join()).length - wordsOf(b.join()).length);
}

/** The shallowest place of the same key: at the top, below the same parent, or beside one of the parents. */
function misplaced(path: Path, known: readonly Path[]): Path | undefined {
  const parent = path.slice(0, -1);
  return placesOf(path.at(-1), known).find(
    (place) =>
      formatPath(place) !== formatPath(path) && (startsWith(place, parent) || startsWith(parent, place.slice(0, -1))),
  );
}

/** The same key under parents that are only named alike, as `nodeExporter` and `prometheus-node-exporter` are. */
function lookAlike(path: Path, known: readonly Path[]): Path | undefined {
  const simplify = (step: Path[number]): string => String(step).toLowerCase().replace(/[-_]/g, '');
  const resembles = (a: string, b: string): boolean =>
    a === b || (Math.min(a.length, b.length) > 3 && (a.includes(b) || b.includes(a)));
  const parents = path.slice(0, -1).map(simplify);
  return placesOf(path.at(-1), known).find((place) => {
    const others = place.slice(0, -1).map(simplify);
    const isAlike = others.length === parents.length && parents.every((step, at) => resembles(step, others[at] ?? ''));
    return isAlike && !startsWith(place, path);
  });
}
