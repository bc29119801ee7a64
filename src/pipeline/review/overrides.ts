import { isObject, type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { type Leaf, leavesOf } from '../../data/path-set.ts';
import type { Run } from '../run.ts';

/** False, zero, null, an empty text, list or map, or nothing at all. */
export function isEmpty(value: Json | undefined): boolean {
  return !value || (typeof value === 'object' && !Object.keys(value).length);
}

export function isOverridden({ overrides }: Run, path: Path): boolean {
  return getAt(overrides, path) !== undefined;
}

/** The overrides that differ from their defaults. A list counts as one. An empty map sets nothing, so it is left out. */
export function changedValues({ overrides = {}, loaded }: Run): Leaf[] {
  return leavesOf(overrides, 'whole-lists').filter(({ path, value }) => {
    const initial = getAt(loaded.addon.defaults, path);
    return !isObject(value) && !jsonEqual(value, initial) && !(isEmpty(value) && isEmpty(initial));
  });
}
