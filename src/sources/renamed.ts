/** Guesses where another version of an addon has moved a value to. */
import { type Json, jsonEqual } from '../data/json.ts';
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

/** Each obsolete override is held against each new value. */
const MAX_OBSOLETE = 100;
/** Keys that every part of a chart has, so that they alone tell nothing. */
const COMMON = /^(enabled?|create|name|type|port)$/;

/** In the singular, so that `replicas` and `replicaCount` are alike. */
function wordsIn(path: Path): string[] {
  return path
    .flatMap((step) => wordsOf(String(step)))
    .flatMap((word) => (word === 'count' ? [] : word.replace(/s$/, '')));
}

/** 0 where the two are unlikely to be one value. */
function likeness(from: Path, to: Path, haveSameDefault: boolean): number {
  const [old, now] = [wordsIn(from), wordsIn(to)];
  const shared = new Set(old.filter((word) => now.includes(word))).size;
  const share = shared / new Set([...old, ...now]).size;
  const keepsKey = from.at(-1) === to.at(-1) && !COMMON.test(String(from.at(-1)));
  const keepsWords = old.every((word) => now.includes(word)) && old.at(-1) === now.at(-1);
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
      .map((to) => ({ to, score: likeness(from, to, old !== undefined && jsonEqual(old, getAt(added.defaults, to))) }))
      .sort((a, b) => b.score - a.score);
    return best?.score && best.score !== second?.score ? [{ from, to: best.to }] : [];
  });
  // Two values cannot move to one place.
  return [...new Map(renames.map((rename) => [formatPath(rename.to), rename])).values()];
}
