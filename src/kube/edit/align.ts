import { getKey, isObject, type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import type { Edit } from './rewrite.ts';

/** The keys that name the items of a list, in the API and in most custom resources. The first that an item has counts. */
const NAMING_KEYS = ['mountPath', 'name', 'containerPort', 'port', 'key', 'ip', 'topologyKey'];

const ALIGNED = new WeakMap<Json[], { before: Json[]; sources: (number | undefined)[] }>();

export function namingKeyOf(item: Json | undefined): string | undefined {
  return NAMING_KEYS.find((key) => getKey(item, key) !== undefined);
}

/** For each item of a changed list, the index of the item that it was: an equal one, a namesake, or the one in its place. */
function alignItems(before: Json[], after: Json[]): (number | undefined)[] {
  const known = ALIGNED.get(after);
  if (known?.before === before) return known.sources;
  const sources: (number | undefined)[] = after.map(() => undefined);
  const free = new Set(before.keys());
  const pairBy = (idOf: (item: Json, index: number) => string | undefined): void => {
    const waiting = new Map<string | undefined, number[]>();
    for (const index of [...free].reverse()) {
      const id = idOf(before[index] ?? null, index);
      if (!waiting.get(id)?.push(index)) waiting.set(id, [index]);
    }
    waiting.delete(undefined);
    for (const [index, item] of after.entries()) {
      sources[index] ??= waiting.get(idOf(item, index))?.pop();
      free.delete(sources[index] ?? -1);
    }
  };
  pairBy((item) => JSON.stringify(item));
  pairBy((item) => {
    const key = namingKeyOf(item);
    return key && JSON.stringify([key, getKey(item, key)]);
  });
  if (before.length === after.length) pairBy((_, index) => String(index));
  ALIGNED.set(after, { before, sources });
  return sources;
}

/** Where a place of `after` was in `before`. Undefined for one that is new. */
export function pathBefore(before: Json, after: Json, path: Path): Path | undefined {
  const found: (string | number)[] = [];
  let [old, now]: (Json | undefined)[] = [before, after];
  for (const [depth, step] of path.entries()) {
    if (old === now) return [...found, ...path.slice(depth)];
    const own = Array.isArray(old) && Array.isArray(now) ? alignItems(old, now)[Number(step)] : step;
    if (own === undefined) return undefined;
    [old, now] = [getAt(old, [own]), getAt(now, [step])];
    if (old === undefined) return undefined;
    found.push(own);
  }
  return found;
}

/** The edits that make one value of another, and leave as much as they can where it is written. */
export function editsBetween(before: Json | undefined, after: Json, path: Path = []): Edit[] {
  if (jsonEqual(before, after)) return [];
  if (isObject(before) && isObject(after) && Object.keys(before).length && Object.keys(after).length) {
    const gone = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
    return [
      ...Object.entries(after).flatMap(([key, value]) => editsBetween(getKey(before, key), value, [...path, key])),
      ...gone.map((key): Edit => ({ op: 'remove', path: [...path, key] })),
    ];
  }
  if (!Array.isArray(before) || !Array.isArray(after) || !before.length || !after.length) {
    return [{ op: 'set', path, value: after }];
  }
  const sources = alignItems(before, after);
  const items = sources.map((from, index) => ({
    from,
    value: (from === undefined ? after[index] : before[from]) ?? null,
  }));
  const isInOrder = before.length === after.length && sources.every((from, index) => from === index);
  return [
    ...(isInOrder ? [] : [{ op: 'arrange', path, items } as const]),
    ...items.flatMap(({ value }, index) => editsBetween(value, after[index] ?? null, [...path, index])),
  ];
}
