/** The three-way merge of `kubectl apply` and `helm upgrade`. */
import { getKey, isObject, type Json, type JsonObject, jsonEqual, setKey } from '../../data/json.ts';
import { asList, asObject } from './defaults.ts';
import { itemShape, type Shape, shapeAt } from './shape.ts';

export interface MergeOptions {
  /** What the server has added to the items of an unchanged list stays, since it may be defaults. */
  hasUnknownDefaults?: boolean;
  /** A server-side apply keeps the default of an alternative that the manifest turns away from, as `rollingUpdate`. */
  isServerSide?: boolean;
}

/**
 * `live` with all that `wanted` says, and without what only `applied`, the manifest of the last apply, said. What
 * others have added stays.
 */
export function merge(
  live: Json | undefined,
  applied: Json | undefined,
  wanted: Json,
  shape: Shape,
  options: MergeOptions = {},
): Json {
  const { rule } = shape;
  const { hasUnknownDefaults, isServerSide } = options;
  if (isObject(wanted) && isObject(live) && !rule?.replaces) {
    const merged: JsonObject = {};
    for (const [key, value] of Object.entries(rule?.retainsKeys && !isServerSide ? {} : live)) {
      if (getKey(applied, key) === undefined) setKey(merged, key, value);
    }
    for (const [key, value] of Object.entries(wanted)) {
      // A template prints `key:` for an empty text, and in a map of texts the server stores it as one.
      const isEmptyText = value === null && getKey(live, key) === '' && shape.type.startsWith('{}');
      const item = isEmptyText ? '' : value;
      setKey(merged, key, merge(getKey(live, key), getKey(applied, key), item, shapeAt(shape, key), options));
    }
    return merged;
  }
  if (!Array.isArray(wanted) || !Array.isArray(live)) return wanted;
  if (rule?.merges) return mergeList(live, asList(applied), wanted, shape, isServerSide);
  const isKept = hasUnknownDefaults && (applied === undefined || jsonEqual(applied, wanted)) && covers(live, wanted);
  return isKept ? live : wanted;
}

function covers(whole: Json | undefined, part: Json): boolean {
  if (Array.isArray(part)) {
    return Array.isArray(whole) && whole.length === part.length && part.every((item, at) => covers(whole[at], item));
  }
  if (isObject(part)) return Object.entries(part).every(([key, item]) => covers(getKey(whole, key), item));
  return (whole ?? null) === part;
}

/** The items of a list by their merge key. Items that share one, such as a port for TCP and for UDP, are numbered. */
export function byMergeKey(items: readonly Json[], key: string | undefined): Map<string, Json> {
  const counts = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const name = JSON.stringify((key ? getKey(item, key) : item) ?? null);
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${name} ${counts.get(name)}`, item];
    }),
  );
}

/** The wanted items come in their order. An item that others added stays before the items that it stood before. */
function mergeList(live: Json[], applied: Json[], wanted: Json[], shape: Shape, isServerSide?: boolean): Json[] {
  const key = shape.rule?.key;
  const [liveItems, appliedItems, wantedItems] = [
    byMergeKey(live, key),
    byMergeKey(applied, key),
    byMergeKey(wanted, key),
  ];
  const positions = new Map([...liveItems.keys()].map((name, position) => [name, position]));
  const foreign = [...liveItems].filter(([name]) => !appliedItems.has(name) && !wantedItems.has(name)).reverse();
  const merged: Json[] = [];
  for (const [name, item] of wantedItems) {
    // The patch merges an item into the one with its key, so a copy of an item that exists adds nothing.
    const first = name.replace(/\d+$/, '1');
    if (!liveItems.has(name) && liveItems.has(first) && jsonEqual(item, wantedItems.get(first))) continue;
    const position = positions.get(name) ?? -1;
    for (let next = foreign.at(-1); next && (positions.get(next[0]) ?? 0) < position; next = foreign.at(-1)) {
      merged.push(next[1]);
      foreign.pop();
    }
    merged.push(merge(liveItems.get(name), appliedItems.get(name), item, itemShape(shape), { isServerSide }));
  }
  return [...merged, ...foreign.reverse().map(([, item]) => item)];
}

/** Both tools write labels or annotations of their own into every object, so neither map is ever removed whole. */
export function withMetadataMaps(object: JsonObject): JsonObject {
  const metadata = asObject(object.metadata);
  return {
    ...object,
    metadata: { ...metadata, labels: metadata.labels ?? {}, annotations: metadata.annotations ?? {} },
  };
}
