import { diff3Merge } from 'node-diff3';
import { InputError } from '../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual, setKey } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import { setValue, unsetValue } from '../data/yaml/edit.ts';
import { readValues } from '../data/yaml/values.ts';
import type { Project, ProjectSpec } from './project.ts';

/** Two states of one thing, which stand for the edits that lead from the first to the second. */
export interface Change<T> {
  readonly from: T;
  readonly to: T;
}

type Value = Json | undefined;

/**
 * Makes the same edits to another project, field by field: a three-way merge with `from` as the common ancestor.
 * Where `project` has changed a field too, or its text does not parse, it keeps its own.
 */
export function applyChange(project: Project, { from, to }: Change<Project>): Project {
  if (project === from) return to;
  const [own, before, after] = [project, from, to].map(({ spec }) => spec as unknown as Json);
  const spec = mergeJson(own, before, after, mergeNames) as unknown as ProjectSpec;
  const named = JSON.stringify(spec);
  const isNamed = (path: string): boolean => named.includes(JSON.stringify(path));
  const files = mergeMaps(project.files, { from: from.files, to: to.files }, isNamed, applyTextChange);
  const sources = mergeMaps(project.sources, { from: from.sources, to: to.sources }, isNamed, (source, change) =>
    JSON.stringify(source) === JSON.stringify(change.from) ? change.to : source,
  );
  const isSame = spec === project.spec && files === project.files && sources === project.sources;
  return isSame ? project : { ...project, spec, files, sources };
}

/** The same for one values text. Comments come along where the edits lie in different lines. */
export function applyTextChange(text: string, { from, to }: Change<string>): string {
  if (text === from || text === to) return to;
  if (from === to) return text;
  const [own, before, after] = [text, from, to].map(readIfValid);
  if (!own || !before || !after) return text;
  const wanted = mergeJson(own, before, after, mergeItems);
  const regions = diff3Merge(linesOf(text), linesOf(from), linesOf(to));
  const byLines = regions.flatMap(({ ok, conflict }) => ok ?? conflict?.a ?? []).join('');
  const start = readIfValid(byLines);
  return start && jsonEqual(start, wanted) ? byLines : writeDifferences(text, [], own, wanted);
}

/** Undefined for a text that does not parse. */
export function readIfValid(text: string): JsonObject | undefined {
  try {
    return readValues(text, 'go');
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function writeDifferences(text: string, path: Path, present: Value, wanted: Value): string {
  if (jsonEqual(present, wanted)) return text;
  if (wanted === undefined) return unsetValue(text, path, 'go');
  if (!isObject(present) || !isObject(wanted)) return setValue(text, path, wanted, 'go');
  return keysOf(wanted, present).reduce(
    (edited, key) => writeDifferences(edited, [...path, key], getKey(present, key), getKey(wanted, key)),
    text,
  );
}

function mergeJson(own: Value, from: Value, to: Value, mergeLists: typeof mergeItems): Value {
  if (jsonEqual(from, to) || jsonEqual(own, to)) return own;
  if (jsonEqual(own, from) && !(isObject(own) && isObject(to))) return to;
  if (Array.isArray(own) && Array.isArray(to)) return mergeLists(own, Array.isArray(from) ? from : [], to);
  if (!isObject(own) || !isObject(to)) return own;
  const merged: JsonObject = {};
  // An entry that comes back, as by undo, gets its old place.
  for (const key of keysOf(to, own)) {
    const value = mergeJson(getKey(own, key), getKey(from, key), getKey(to, key), mergeLists);
    if (value !== undefined) setKey(merged, key, value);
  }
  return merged;
}

/** The lists of the project file name files, rules and fields, so each side's additions and removals both count. */
function mergeNames(own: Json[], from: Json[], to: Json[]): Json[] {
  const has = (list: Json[], item: Json): boolean => list.some((other) => jsonEqual(other, item));
  const kept = own.filter((item) => has(to, item) || !has(from, item));
  return [...kept, ...to.filter((item) => !has(own, item) && !has(from, item))];
}

/** Items of a list of values move, so what `own` changed in one follows that item, and never its index alone. */
function mergeItems(own: Json[], from: Json[], to: Json[]): Json[] {
  if (own.length !== from.length) return own;
  return to.map((item, index) => {
    const origin = jsonEqual(from[index], item) ? index : from.findIndex((other) => jsonEqual(other, item));
    if (origin !== -1) return own[origin] ?? item;
    const editedInPlace = to.length === from.length && !to.some((other) => jsonEqual(other, from[index]));
    return editedInPlace ? (mergeJson(own[index], from[index], item, mergeItems) ?? item) : item;
  });
}

/** An entry that either side removed stays while the merged project file names it. */
function mergeMaps<T>(
  own: ReadonlyMap<string, T>,
  { from, to }: Change<ReadonlyMap<string, T>>,
  isNamed: (path: string) => boolean,
  merge: (own: T, change: Change<T>) => T,
): ReadonlyMap<string, T> {
  const merged = new Map<string, T>();
  for (const path of new Set([...own.keys(), ...to.keys()])) {
    const [mine, before, after] = [own.get(path), from.get(path), to.get(path)];
    if (mine === undefined || after === undefined) {
      if (before === undefined || isNamed(path)) merged.set(path, (mine ?? after) as T);
    } else {
      // Two new texts are both edits of an empty one.
      merged.set(path, merge(mine, { from: before ?? (typeof after === 'string' ? ('' as T) : after), to: after }));
    }
  }
  return merged.size === own.size && [...merged].every(([path, item]) => own.get(path) === item) ? own : merged;
}

function keysOf(first: JsonObject, second: JsonObject): string[] {
  return [...new Set([...Object.keys(first), ...Object.keys(second)])];
}
