import { getKey, isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';

/** The most `$ref` and `allOf` parts that are merged for one value. It also ends cycles. */
const MAX_PARTS = 50;

export function textAt(schema: Json | undefined, keyword: string): string | undefined {
  const value = getKey(schema, keyword);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(schema: Json | undefined, keyword: string): number | undefined {
  const value = getKey(schema, keyword);
  return typeof value === 'number' ? value : undefined;
}

export function listAt(schema: Json | undefined, keyword: string): Json[] {
  const value = getKey(schema, keyword);
  return Array.isArray(value) ? value : [];
}

export function objectAt(schema: Json | undefined, keyword: string): JsonObject {
  const value = getKey(schema, keyword);
  return isObject(value) ? value : {};
}

export function typesOf(schema: Json | undefined): string[] {
  const types = getKey(schema, 'type');
  return (Array.isArray(types) ? types : [types]).filter((type) => typeof type === 'string');
}

export function branchesOf(schema: JsonObject): Json[] {
  return [...listAt(schema, 'oneOf'), ...listAt(schema, 'anyOf')];
}

/** One JSON Schema, of any draft from 4 on. References to other documents are never fetched: they allow anything. */
export class SchemaDocument {
  private readonly root: JsonObject;
  private named: Map<string, Json> | undefined;

  constructor(root: JsonObject) {
    this.root = root;
  }

  /** One schema with its `$ref` and `allOf` merged in. The keyword that is written nearest wins. */
  flatten(schema: Json | undefined): JsonObject {
    const flat: JsonObject = {};
    const parts = [schema];
    for (let index = 0; index < parts.length && index < MAX_PARTS; index++) {
      const part = parts[index];
      if (!isObject(part)) continue;
      for (const [keyword, value] of Object.entries(part)) {
        if (keyword === '$ref') parts.push(this.resolve(String(value)));
        else if (keyword === 'allOf') parts.push(...listAt(part, keyword).slice(0, MAX_PARTS));
        else setKey(flat, keyword, mergeKeyword(keyword, getKey(flat, keyword), value));
      }
    }
    return flat;
  }

  private resolve(reference: string): Json | undefined {
    this.named ??= namedSchemas(this.root);
    const [address = '', fragment = ''] = reference.split('#');
    if (fragment && !fragment.startsWith('/')) return this.named.get(`#${fragment}`);
    let target = address ? this.named.get(address) : this.root;
    for (const step of fragment.split('/').slice(1)) {
      const key = decodePointerStep(step);
      target = Array.isArray(target) ? target[Number(key)] : getKey(target, key);
    }
    return target;
  }
}

function mergeKeyword(keyword: string, nearer: Json | undefined, farther: Json): Json {
  if (nearer === undefined) return farther;
  if (keyword === 'properties' && isObject(nearer) && isObject(farther)) {
    const merged = { ...nearer };
    for (const [key, schema] of Object.entries(farther)) {
      const other = getKey(merged, key);
      setKey(merged, key, other === undefined ? schema : { allOf: [other, schema] });
    }
    return merged;
  }
  return keyword === 'required' || keyword === 'x-validations' ? [nearer, farther].flat() : nearer;
}

function decodePointerStep(step: string): string {
  const unescaped = step.replace(/%([0-7][\da-f])/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return unescaped.replaceAll('~1', '/').replaceAll('~0', '~');
}

/** The schemas that have an `$id` (`id` in draft 4) or an `$anchor`. */
function namedSchemas(root: JsonObject): Map<string, Json> {
  const named = new Map<string, Json>();
  const pending: Json[] = [root];
  for (const part of pending) {
    if (typeof part !== 'object' || part === null) continue;
    const id = textAt(part, '$id') ?? textAt(part, 'id');
    const anchor = textAt(part, '$anchor');
    if (id) named.set(id.replace(/#$/, ''), part);
    if (anchor) named.set(`#${anchor}`, part);
    for (const inner of Object.values(part)) pending.push(inner);
  }
  return named;
}
