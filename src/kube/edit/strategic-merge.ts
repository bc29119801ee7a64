/**
 * A strategic merge as kustomize makes it, which is not as kubectl does. It visits the whole object, puts the patch's
 * items first in a list, and knows no directive but `$patch`. Its oddities are kept, because Flux and helmfile apply
 * the same patch with kustomize, and each that loses something is reported.
 */
import { getKey, isObject, type Json, type JsonObject, jsonEqual, setKey } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { withoutValue } from '../../data/update.ts';
import { itemShape, type Shape } from '../change/shape.ts';
import { knownField, knownShape, mergeKeysOf } from './merge-schema.ts';
import { PatchError } from './patch-error.ts';

const DIRECTIVE = '$patch';

export interface MergeContext {
  /** Whether the object's text has this value of this key in quotes. What replaces it then becomes text too. */
  isQuoted(key: string, value: string): boolean;
  /** Hears of what kustomize does unasked. `at` is a place in the patch. */
  warn(message: string, at: Path, fix?: string): void;
}

interface Place {
  context: MergeContext;
  shape: Shape | undefined;
  /** The last key on the way here. */
  key: string;
  /** The path in the patch, as far as the patch goes. */
  at: Path;
}

/** Undefined where the patch deletes the object. Throws a `PatchError`. Neither argument is changed. */
export function strategicMerge(object: JsonObject, patch: JsonObject, context: MergeContext): JsonObject | undefined {
  return mergeMap(object, patch, { context, shape: undefined, key: '', at: [] });
}

/** Undefined for a value that is to go. */
function merge(old: Json | undefined, patch: Json | undefined, place: Place): Json | undefined {
  if (patch === null) return undefined;
  const value = old ?? patch;
  if (value === undefined) return old;
  if (patch !== undefined && describe(value) !== describe(patch)) {
    throw new PatchError(`${place.key} is ${describe(value)}, but the patch has ${describe(patch)}`, place.at);
  }
  if (isObject(value)) return mergeMap(isObject(old) ? old : undefined, isObject(patch) ? patch : undefined, place);
  if (Array.isArray(value)) {
    const keys = mergeKeysOf(place.shape);
    if (!keys) return patch ?? old;
    return mergeList(Array.isArray(old) ? old : undefined, Array.isArray(patch) ? patch : undefined, keys, place);
  }
  if (patch === undefined) return old;
  return typeof old === 'string' && typeof patch !== 'string' && place.context.isQuoted(place.key, old)
    ? String(patch)
    : patch;
}

function describe(value: Json): string {
  return Array.isArray(value) ? 'a list' : isObject(value) ? 'a map' : 'a single value';
}

function directiveOf(patch: Json | undefined, at: Path): 'merge' | 'replace' | 'delete' {
  const directive = getKey(patch, DIRECTIVE) ?? 'merge';
  if (directive === 'merge' || directive === 'replace' || directive === 'delete') return directive;
  throw new PatchError(`${DIRECTIVE} must be merge, replace or delete`, [...at, DIRECTIVE]);
}

function mergeMap(old: JsonObject | undefined, patch: JsonObject | undefined, place: Place): JsonObject | undefined {
  const directive = directiveOf(patch, place.at);
  if (directive === 'delete') return undefined;
  const base = directive === 'replace' ? undefined : old;
  const shape = place.shape ?? knownShape(old) ?? knownShape(patch);
  const merged: JsonObject = {};
  for (const key of new Set([...Object.keys(base ?? {}), ...Object.keys(patch ?? {})])) {
    if (key === DIRECTIVE) continue;
    const inner = getKey(patch, key);
    const at = inner === undefined ? place.at : [...place.at, key];
    const value = merge(getKey(base, key), inner, { context: place.context, shape: knownField(shape, key), key, at });
    if (value !== undefined) setKey(merged, key, value);
  }
  return merged;
}

/** An item's values for the merge keys, as text. One that it lacks is empty. */
type Name = readonly string[];

function nameOf(item: Json | undefined, keys: readonly string[]): Name {
  return keys.map((key) => {
    const value = getKey(item, key) ?? '';
    return typeof value === 'object' ? '' : String(value);
  });
}

function mergeList(old: Json[] | undefined, patch: Json[] | undefined, keys: string[], place: Place): Json | undefined {
  const written = [...(patch ?? []).entries()];
  // An item with nothing but a directive speaks for the whole list.
  const whole = written.find(([, item]) => isObject(item) && Object.keys(item).join() === DIRECTIVE);
  const directive = whole ? directiveOf(whole[1], [...place.at, whole[0]]) : 'merge';
  if (directive === 'delete') return undefined;
  const entries = written.filter((entry) => entry !== whole);
  const base = directive === 'replace' ? undefined : old;
  const [key] = keys;
  if (key === undefined) return [...new Set([...entries.map(([, item]) => item), ...(base ?? [])])];
  const nameless = entries.find(([, item]) => !nameOf(item, keys)[0]);
  if (nameless) {
    const fix = `Give the item its ${key}. To replace the whole list, add the item "${DIRECTIVE}: replace".`;
    throw new PatchError(
      `the items of ${place.key} are merged by "${key}", which this one lacks`,
      [...place.at, nameless[0]],
      fix,
    );
  }
  if (base?.some((item) => !nameOf(item, keys)[0])) {
    if (!patch) return old;
    throw new PatchError(`the items of ${place.key} are merged by "${key}", which one of the object's lacks`, place.at);
  }
  return mergeItems(base, entries, keys, place);
}

/** `entries` are the patch's items, with their indexes. */
function mergeItems(base: Json[] | undefined, entries: [number, Json][], allKeys: string[], place: Place): Json[] {
  const { context } = place;
  const patchItems = entries.map(([, item]) => item);
  const all = [...patchItems, ...(base ?? [])];
  const keys = allKeys.filter((key) => all.some((item) => nameOf(item, [key])[0]));
  const title = (item: Json | undefined): string => nameOf(item, keys).filter(Boolean).join('/');
  /** A key that the name lacks is not compared. */
  const indexIn = (items: readonly Json[], name: Name): number =>
    items.findIndex((item) => nameOf(item, keys).every((part, at) => !name[at] || part === name[at]));
  /** A key that the name lacks may have any value, but the item must have it. */
  const isNamed = (item: Json, name: Name): boolean =>
    nameOf(item, keys).every((part, at) => part !== '' && (!name[at] || part === name[at]));

  // What the object lacks is taken from the patch, whose items then stand in for the object's.
  let kept = [...(base ?? patchItems)];
  let front: Json[] = [];
  const used = new Set<number>();
  for (const name of completedNames(all.map((item) => nameOf(item, keys)))) {
    const [own, given] = [indexIn(kept, name), indexIn(patchItems, name)];
    const [index, patch] = [entries[given]?.[0], patchItems[given]];
    const at = index === undefined ? place.at : [...place.at, index];
    const shape = place.shape && itemShape(place.shape);
    const item = merge(base && kept[own], patch, { ...place, shape, at });
    const isPassedOver = base && own >= 0 && directiveOf(patch, at) === 'replace';
    if (!isPassedOver) used.add(given);
    // A directive counts once, and an item may be visited twice.
    if (isObject(patch) && DIRECTIVE in patch) {
      const plain = withoutValue(patch, [DIRECTIVE]);
      patchItems[given] = plain;
      kept = kept.map((other) => (other === patch ? plain : other));
    }
    if (item === undefined) {
      kept = kept.filter((other) => !isNamed(other, name));
      if (indexIn(kept, name) >= 0) used.delete(given);
      continue;
    }
    if (own >= 0 && !isPassedOver) kept = kept.with(own, item);
    front = put(front, item, (other) => isNamed(other, name));
  }

  // The object's own items then overwrite those of the same name. With two keys they move to the end as well.
  for (const item of kept) {
    const name = nameOf(item, keys);
    const isSame = (other: Json): boolean => (name[1] ? isNamed(other, name) : nameOf(other, keys)[0] === name[0]);
    front = keys.length > 1 ? [...front.filter((other) => !isSame(other)), item] : put(front, item, isSame);
  }

  for (const [given, [index, item]] of entries.entries()) {
    if (used.has(given) || !base) continue;
    const [, second] = keys;
    const fix =
      second && directiveOf(item, []) !== 'replace'
        ? `Give it "${second}" exactly where the object's item has it, or use a JSON patch.`
        : undefined;
    context.warn(`kustomize passes over the item ${title(item)} of ${place.key}`, [...place.at, index], fix);
  }
  for (const item of base ? kept : []) {
    if (front.some((other) => other === item || jsonEqual(other, item))) continue;
    context.warn(`kustomize drops an item ${title(item)} of ${place.key}, which it takes for another`, place.at);
  }
  return front;
}

/** Each name once. A name without its second part takes that of the first name that it could stand for. */
function completedNames(written: readonly Name[]): Name[] {
  const names = [...new Map(written.map((name) => [JSON.stringify(name), name])).values()];
  return names.map((name) => (name[1] === '' && names.find((other) => other[0] === name[0] && other[1])) || name);
}

/** `item` in place of each that it is the same as, or else at the end. */
function put(items: Json[], item: Json, isSame: (other: Json) => boolean): Json[] {
  return items.some(isSame) ? items.map((other) => (isSame(other) ? item : other)) : [...items, item];
}
