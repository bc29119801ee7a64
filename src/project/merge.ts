import { diff3Merge } from 'node-diff3';
import { unlessBadInput } from '../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual, setKey } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import { setValue, unsetValue } from '../data/yaml/edit.ts';
import { readValues } from '../data/yaml/values.ts';
import { namedFiles, namedSources } from './file/paths.ts';
import type { Project, ProjectSpec } from './project.ts';

/** A set of edits, given as the states before and after them. */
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
  const spec = mergeSpec(project.spec, { from: from.spec, to: to.spec });
  const named = new Set([...namedFiles(spec), ...namedSources(spec)].map(({ path }) => path));
  const isNamed = (path: string): boolean => named.has(path);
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
  const wanted = mergeJson(own, before, after, VALUES);
  const regions = diff3Merge(linesOf(text), linesOf(from), linesOf(to));
  const byLines = regions.flatMap(({ ok, conflict }) => ok ?? conflict?.a ?? []).join('');
  const start = readIfValid(byLines);
  return start && jsonEqual(start, wanted) ? byLines : differences(own, wanted).reduce(withDifference, text);
}

/** Undefined for a text that does not parse. */
export function readIfValid(text: string): JsonObject | undefined {
  return unlessBadInput(() => readValues(text, 'go'));
}

/** A field and its new value, which is undefined where it was removed. */
export interface Difference {
  path: Path;
  value: Value;
}

/** Maps are compared key by key, and lists as a whole. */
export function differences(before: Value, after: Value, path: Path = []): Difference[] {
  if (jsonEqual(before, after)) return [];
  const goesDeeper = isObject(after) && (before === undefined ? Object.keys(after).length > 0 : isObject(before));
  if (!goesDeeper) return [{ path, value: after }];
  return keysOf(after, before as JsonObject | undefined).flatMap((key) =>
    differences(getKey(before, key), getKey(after, key), [...path, key]),
  );
}

export function withDifference(text: string, { path, value }: Difference): string {
  return value === undefined ? unsetValue(text, path, 'go') : setValue(text, path, value, 'go');
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** What differs between merging values and merging the project file. */
interface Rules {
  mergeLists(own: Json[], from: Json[], to: Json[]): Json[];
  /** Whether removing the map at this path removes it whole, with whatever the other side has added to it. */
  goesWhole(path: Path): boolean;
}

const VALUES: Rules = { mergeLists: mergeItems, goesWhole: () => false };
/** An addon or an environment, such as `addons.traefik`, is removed whole. */
const SPEC: Rules = { mergeLists: mergeNames, goesWhole: (path) => path.length === 2 };

function mergeSpec(own: ProjectSpec, { from, to }: Change<ProjectSpec>): ProjectSpec {
  const [mine, before, after] = [own, from, to] as unknown as Json[];
  const merged = mergeJson(mine, before, after, SPEC) as unknown as ProjectSpec;
  if (JSON.stringify(merged) === JSON.stringify(own)) return own;
  if (!merged.environments) return merged;
  // One side may have removed an addon that the other has meanwhile set up in an environment.
  const environments = Object.entries(merged.environments).map(([name, environment]) => {
    const addons = Object.entries(environment.addons ?? {}).filter(([key]) => Object.hasOwn(merged.addons, key));
    return [name, environment.addons ? { ...environment, addons: Object.fromEntries(addons) } : environment];
  });
  return { ...merged, environments: Object.fromEntries(environments) };
}

function mergeJson(own: Value, from: Value, to: Value, rules: Rules, path: Path = []): Value {
  if (jsonEqual(from, to) || jsonEqual(own, to)) return own;
  if (jsonEqual(own, from) && !(isObject(own) && isObject(to))) return to;
  const isRemoved = own === undefined || to === undefined;
  if (isRemoved && rules.goesWhole(path)) return undefined;
  const [mine = [], theirs = []] = [own, to];
  let merged: Json[] | JsonObject;
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    merged = rules.mergeLists(mine, Array.isArray(from) ? from : [], theirs);
  } else if ([own, to].every((side) => side === undefined || isObject(side))) {
    merged = {};
    // An entry that comes back, as by undo, gets its old place.
    for (const key of keysOf(to as JsonObject | undefined, own as JsonObject | undefined)) {
      const value = mergeJson(getKey(own, key), getKey(from, key), getKey(to, key), rules, [...path, key]);
      if (value !== undefined) setKey(merged, key, value);
    }
  } else return own;
  return isRemoved && !Object.keys(merged).length ? undefined : merged;
}

/** Merges a list of the project file as a set of names: the additions and removals of both sides count. */
function mergeNames(own: Json[], from: Json[], to: Json[]): Json[] {
  const has = (list: Json[], item: Json): boolean => list.some((other) => jsonEqual(other, item));
  const kept = own.filter((item) => has(to, item) || !has(from, item));
  return [...kept, ...to.filter((item) => !has(own, item) && !has(from, item))];
}

/** Merges a list of values. An item that `own` edited keeps that edit, even if the change has moved the item. */
function mergeItems(own: Json[], from: Json[], to: Json[]): Json[] {
  if (own.length !== from.length) return own;
  return to.map((item, index) => {
    const origin = jsonEqual(from[index], item) ? index : from.findIndex((other) => jsonEqual(other, item));
    if (origin !== -1) return own[origin] ?? item;
    const editedInPlace = to.length === from.length && !to.some((other) => jsonEqual(other, from[index]));
    return editedInPlace ? (mergeJson(own[index], from[index], item, VALUES) ?? item) : item;
  });
}

/** Merges a project's files or sources. One that either side removed is kept if the merged project file names it. */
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
      // If both sides added the same file, their common ancestor is an empty text.
      merged.set(path, merge(mine, { from: before ?? (typeof after === 'string' ? ('' as T) : after), to: after }));
    }
  }
  return merged.size === own.size && [...merged].every(([path, item]) => own.get(path) === item) ? own : merged;
}

function keysOf(first: JsonObject = {}, second: JsonObject = {}): string[] {
  return [...new Set([...Object.keys(first), ...Object.keys(second)])];
}
