/** Guesses where another version of an addon has moved a value to. */
import { isObject, type Json, jsonEqual } from '../data/json.ts';
import { formatPath, getAt, type Path, startsWith } from '../data/path.ts';
import { wordsOf } from '../fields/words.ts';

export interface Rename {
  from: Path;
  to: Path;
}

/** The values that one version has and the other lacks, with that version's defaults. */
export interface Unshared {
  paths: readonly Path[];
  defaults: Json;
}

/** How many obsolete overrides are examined. Each is compared with every new value. */
const MAX_OBSOLETE = 100;
/** A value that gains more words than this has moved into another part of the chart, where it means something else. */
const MAX_NEW_WORDS = 2;
/** Keys that every part of a chart has, so that they alone tell nothing. */
const COMMON = /^(enabled?|create|name|type|port)$/;

/** The kind of a value, in words for a message. Undefined for null and `""`, which charts write for "unset". */
export function formOf(value: Json | undefined): string | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  return Array.isArray(value) ? 'a list' : isObject(value) ? 'a map' : 'a single value';
}

/** The words of a path, in the singular and without "count", so that `replicas` matches `replicaCount`. */
function wordsIn(path: Path): string[] {
  return path
    .flatMap((step) => wordsOf(String(step)))
    .flatMap((word) => (word === 'count' ? [] : word.replace(/s$/, '')));
}

/** A score for how likely `to` is the new name of `from`. It is 0 if that is unlikely. */
function likeness(from: Path, to: Path, oldDefault: Json | undefined, newDefault: Json | undefined): number {
  const forms = [oldDefault, newDefault].map(formOf);
  if (forms[0] && forms[1] && forms[0] !== forms[1]) return 0;
  // Equal defaults are evidence only if they are set, since most defaults are not.
  const haveSameDefault = forms[0] !== undefined && jsonEqual(oldDefault, newDefault);
  const [old, now] = [wordsIn(from), wordsIn(to)];
  const shared = new Set(old.filter((word) => now.includes(word))).size;
  const share = shared / new Set([...old, ...now]).size;
  const keepsKey =
    String(from.at(-1)).toLowerCase() === String(to.at(-1)).toLowerCase() && !COMMON.test(String(from.at(-1)));
  const keepsWords =
    old.every((word) => now.includes(word)) && old.at(-1) === now.at(-1) && now.length <= old.length + MAX_NEW_WORDS;
  const isLikely = share === 1 || keepsWords || (keepsKey && (haveSameDefault || share >= 0.5));
  return isLikely ? share + Number(haveSameDefault) / 2 : 0;
}

/** A rename for each obsolete override that has one likeliest new place. */
export function findRenames(obsolete: readonly Path[], gone: Unshared, added: Unshared): Rename[] {
  const renames = obsolete.slice(0, MAX_OBSOLETE).flatMap((path) => {
    // An override may be a key inside a map of the user's own keys, which moves as a whole.
    const from = gone.paths.find((known) => startsWith(path, known)) ?? path;
    const old = getAt(gone.defaults, from);
    const [best, second] = added.paths
      .map((to) => ({ to, score: likeness(from, to, old, getAt(added.defaults, to)) }))
      .sort((a, b) => b.score - a.score);
    return best?.score && best.score !== second?.score ? [{ from, to: best.to }] : [];
  });
  // Two values cannot move to one place.
  return [...new Map(renames.map((rename) => [formatPath(rename.to), rename])).values()];
}
