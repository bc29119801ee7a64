import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';

/** What stands for a secret value. Given the old one, it tells whether the two differ. */
export function hidden(value: Json, old: Json | undefined): string {
  return old === undefined || jsonEqual(old, value) ? '(hidden)' : '(hidden, changed)';
}

/** Whether a place in a Secret may hold its content. Tools copy the whole manifest into annotations, as JSON or packed. */
function isContent(path: Path, value: Json): boolean {
  if (path[0] !== 'metadata') return !['apiVersion', 'kind', 'type', 'immutable'].includes(String(path[0]));
  return path[1] === 'annotations' && /^\s*\{|^H4sI/.test(String(value));
}

/**
 * A value that stands at `path` in an object of that kind, with the content of a Secret replaced. Given `old`, the
 * value that stood there before, the replacement says which parts are new.
 */
export function mask(kind: string, path: Path, value: Json, old?: Json): Json {
  if (kind !== 'Secret') return value;
  if (isObject(value)) {
    const inner = (key: string, item: Json): Json => mask(kind, [...path, key], item, getAt(old, [key]));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(key, item)])) as JsonObject;
  }
  return isContent(path, value) ? hidden(value, old) : value;
}
