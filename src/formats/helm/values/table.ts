import { InputError } from '../../../data/input-error.ts';
import { isObject, type Json, type JsonObject, setKey } from '../../../data/json.ts';
import type { Path } from '../../../data/path.ts';

/** A value as Helm holds it. Numbers from files are floats; only `--set` makes integers, which print differently. */
export type Setting = null | boolean | number | bigint | string | Setting[] | Table;
/** Helm's word for a map of values. */
export type Table = Map<string, Setting>;

export function isTable(value: Setting | undefined): value is Table {
  return value instanceof Map;
}

/** Throws an `InputError` for a number that JSON lacks, since Helm reads values by way of JSON. */
export function toTable(object: JsonObject): Table {
  const convert = (value: Json): Setting => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new InputError('.inf and .nan need quotes');
    return Array.isArray(value) ? value.map(convert) : isObject(value) ? toTable(value) : value;
  };
  return new Map(Object.entries(object).map(([key, value]) => [key, convert(value)]));
}

export function toObject(table: Table): JsonObject {
  const convert = (value: Setting): Json => {
    if (typeof value === 'bigint') return Number(value);
    return Array.isArray(value) ? value.map(convert) : isTable(value) ? toObject(value) : value;
  };
  const object: JsonObject = {};
  for (const [key, value] of table) setKey(object, key, convert(value));
  return object;
}

/** Copies every map that a merge could write to. Lists are replaced whole, so they stay shared. */
export function copyTable(table: Table): Table {
  const copy: Table = new Map();
  for (const [key, value] of table) copy.set(key, isTable(value) ? copyTable(value) : value);
  return copy;
}

/** Merges a later layer into `base`, map by map. Nulls stay. */
export function overlay(base: Table, layer: Table): void {
  for (const [key, value] of layer) {
    const below = base.get(key);
    if (isTable(below) && isTable(value)) overlay(below, value);
    else base.set(key, value);
  }
}

export function countSettings(value: Setting): number {
  const members = isTable(value) ? [...value.values()] : Array.isArray(value) ? value : [];
  return members.reduce((sum: number, member) => sum + countSettings(member), 1);
}

export function settingAt(table: Table, keys: readonly string[]): Setting | undefined {
  return keys.reduce((value: Setting | undefined, key) => (isTable(value) ? value.get(key) : undefined), table);
}

/** The deepest paths at which two values differ. */
export function changedPaths(before: Table, after: Table): Path[] {
  const paths: Path[] = [];
  const path: (string | number)[] = [];
  function visit(step: string | number, a: Setting | undefined, b: Setting | undefined): void {
    if (Object.is(a, b)) return;
    path.push(step);
    if (isTable(a) && isTable(b)) visitTables(a, b);
    else if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) paths.push([...path]);
    else for (const [index, item] of a.entries()) visit(index, item, b[index]);
    path.pop();
  }
  function visitTables(a: Table, b: Table): void {
    for (const [key, value] of a) visit(key, value, b.get(key));
    for (const [key, value] of b) if (!a.has(key)) visit(key, undefined, value);
  }
  visitTables(before, after);
  return paths;
}
