import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../data/json.ts';
import { formatPath, getAt, type Path } from '../data/path.ts';
import { leavesOf, PathSet, uniquePaths } from '../data/path-set.ts';
import type { Addon } from '../formats/addon.ts';
import type { LoadedAddon } from './library.ts';
import { findRenames, formOf, type Rename, type Unshared } from './renamed.ts';

export interface SourceChanges {
  /** `before` or `after` is absent for a value that was added or removed. */
  defaults: { field: Path; before?: Json; after?: Json; overridden: boolean }[];
  /** Overrides that the old version knew and the new one does not. */
  obsolete: Path[];
  /** Overrides that the new version takes in another form, such as a map where the old one took a text. */
  retyped: { field: Path; was: string; is: string }[];
  /** Where obsolete overrides seem to have gone. */
  renamed: Rename[];
}

export function compareAddons(before: LoadedAddon, after: LoadedAddon, overrides: JsonObject): SourceChanges {
  const set = leafPaths(overrides);
  const overridden = new PathSet(set);
  const defaults = uniquePaths([...leafPaths(after.addon.defaults), ...leafPaths(before.addon.defaults)])
    .map((field) => ({
      field,
      before: getAt(before.addon.defaults, field),
      after: getAt(after.addon.defaults, field),
      overridden: overridden.covers(field),
    }))
    // A map that only gained or lost keys is dropped, since those keys are listed themselves.
    .filter(
      (change) => !jsonEqual(change.before, change.after) && !(isObject(change.before) && isObject(change.after)),
    );
  const [knewBefore, knowsNow] = [knownValues(before), knownValues(after)];
  const retyped = findRetyped(overrides, before.addon.defaults, after.addon.defaults, []);
  const withinRetyped = new PathSet(retyped.map(({ field }) => field));
  const obsolete = set.filter((path) => knewBefore(path) && !knowsNow(path) && !withinRetyped.covers(path));
  const renamed = obsolete.length
    ? findRenames(obsolete, goneFrom(before, knowsNow), addedIn(after, before, knewBefore))
    : [];
  return { defaults, obsolete, retyped, renamed };
}

function goneFrom({ addon, fields }: LoadedAddon, otherKnows: (path: Path) => boolean): Unshared {
  const paths = uniquePaths([...fields.editable, ...namedPaths(addon)]).filter((path) => !otherKnows(path));
  return { paths, defaults: addon.defaults };
}

/**
 * The values that the new version adds: new fields, and new defaults, even within a map that the old version passed on
 * whole. A key that only a template names does not count, since charts also test for keys in order to refuse them.
 */
function addedIn({ addon, fields }: LoadedAddon, old: LoadedAddon, oldKnows: (path: Path) => boolean): Unshared {
  const undeclared = new Set(addon.undeclared.map(({ path }) => formatPath(path)));
  const paths = uniquePaths([
    ...fields.editable.filter((path) => !oldKnows(path) && !undeclared.has(formatPath(path))),
    ...leafPaths(addon.defaults).filter((path) => getAt(old.addon.defaults, path) === undefined),
  ]);
  return { paths, defaults: addon.defaults };
}

function findRetyped(
  override: Json,
  before: Json | undefined,
  after: Json | undefined,
  field: Path,
): SourceChanges['retyped'] {
  if (isObject(override) && isObject(after)) {
    return Object.entries(override).flatMap(([key, inner]) =>
      findRetyped(inner, getKey(before, key), getKey(after, key), [...field, key]),
    );
  }
  const [was, is] = [formOf(override), formOf(after)];
  return was && is && was !== is && formOf(before) !== is ? [{ field, was, is }] : [];
}

function leafPaths(values: JsonObject): Path[] {
  return leavesOf(values, 'whole-lists').map(({ path }) => path);
}

/** Makes a test for whether the addon knows a value: it has a field or a default, or a template names it. */
function knownValues({ addon, fields }: LoadedAddon): (path: Path) => boolean {
  const known = new PathSet([...fields.editable, ...namedPaths(addon)]);
  return (path) => known.overlaps(path);
}

function namedPaths({ defaults, undeclared }: Addon): Path[] {
  return [...leafPaths(defaults), ...undeclared.map(({ path }) => path)];
}
