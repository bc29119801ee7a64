import { isObject, type Json, type JsonObject, jsonEqual } from '../data/json.ts';
import { getAt, type Path } from '../data/path.ts';
import { leavesOf, PathSet, uniquePaths } from '../data/path-set.ts';
import type { Addon } from '../formats/addon.ts';
import type { LoadedAddon } from './library.ts';

export interface SourceChanges {
  /** `before` or `after` is absent for a value that was added or removed. */
  defaults: { field: Path; before?: Json; after?: Json; overridden: boolean }[];
  /** Overrides that the old version knew and the new one does not. */
  obsolete: Path[];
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
    // Where an empty map gained or lost keys, those keys tell the change.
    .filter(
      (change) => !jsonEqual(change.before, change.after) && !(isObject(change.before) && isObject(change.after)),
    );
  const [knewBefore, knowsNow] = [knownValues(before), knownValues(after)];
  return { defaults, obsolete: set.filter((path) => knewBefore(path) && !knowsNow(path)) };
}

function leafPaths(values: JsonObject): Path[] {
  return leavesOf(values, 'whole-lists').map(({ path }) => path);
}

/** A value is known where a field edits it, a default stands, or a template names it. */
function knownValues({ addon, fields }: LoadedAddon): (path: Path) => boolean {
  const known = new PathSet([...fields.editable, ...namedPaths(addon)]);
  return (path) => known.overlaps(path);
}

function namedPaths({ defaults, undeclared }: Addon): Path[] {
  return [...leafPaths(defaults), ...undeclared.map(({ path }) => path)];
}
