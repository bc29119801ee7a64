import {
  compileJSONPointer,
  immutableJSONPatch,
  type JSONPatchOperation,
  parseJSONPointer,
} from 'immutable-json-patch';
import { LimitError } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withoutValue, withValue } from '../../data/update.ts';
import { PatchError } from './patch-error.ts';

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];
const ANNOTATIONS = ['metadata', 'annotations'];

export interface JsonPatched {
  object: JsonObject;
  /** For each operation, the place that it changed. Undefined for a test. */
  places: (Path | undefined)[];
}

/**
 * Applies RFC 6902 as kustomize does, which is lenient in three ways: a missing key of a map reads as null, it may be
 * replaced, and a negative index counts from the end. Throws a `PatchError`. `object` is not changed.
 */
export function applyJsonPatch(object: JsonObject, operations: readonly Json[]): JsonPatched {
  const annotations = getAt(object, ANNOTATIONS);
  // kustomize keeps notes of its own there, so a patch always finds the map.
  let document = withValue(object, ANNOTATIONS, annotations ?? {});
  let copied = 0;
  const places = operations.map((operation, index): Path | undefined => {
    const apply = (op: 'add' | 'remove' | 'replace', path: Path, value?: Json): void => {
      const step = { op, path: compileJSONPointer(path.map(String)), value } as JSONPatchOperation;
      document = immutableJSONPatch(document, [step]);
    };
    const find = (key: 'path' | 'from', use: Use): Path => resolve(document, operation, [index, key], use);
    const op = getKey(operation, 'op');
    let value = getKey(operation, 'value') ?? null;
    if (typeof op !== 'string' || !OPERATIONS.includes(op)) {
      throw new PatchError(`"op" must be one of ${OPERATIONS.join(', ')}`, [index, 'op']);
    }
    if (op === 'test') {
      if (jsonEqual(getAt(document, find('path', 'read')) ?? null, value)) return undefined;
      const fix = 'The object is no longer what the patch was written for. Look at it, and correct the patch.';
      throw new PatchError(`the test fails, since ${getKey(operation, 'path')} holds another value`, [index], fix);
    }
    if (op === 'copy' || op === 'move') {
      const from = find('from', op === 'copy' ? 'read' : 'remove');
      value = getAt(document, from) ?? null;
      if (op === 'move') apply('remove', from);
      // A value that is copied into itself doubles each time.
      copied += JSON.stringify(value).length;
      if (copied > LIMITS.valuesBytes) {
        throw new LimitError(`it copies more than the limit of ${formatMegabytes(LIMITS.valuesBytes)}`);
      }
    }
    const path = find('path', op === 'remove' ? 'remove' : op === 'replace' ? 'read' : 'add');
    const isOverwrite = op === 'replace' && getAt(document, path) !== undefined;
    apply(op === 'remove' ? 'remove' : isOverwrite ? 'replace' : 'add', path, value);
    return path;
  });
  if (!annotations && jsonEqual(getAt(document, ANNOTATIONS), {})) {
    document = annotations === null ? withValue(document, ANNOTATIONS, null) : withoutValue(document, ANNOTATIONS);
  }
  return { object: document as JsonObject, places };
}

/** To be read, an item of a list must exist; to be removed, a key must too. What is added needs only its parent. */
type Use = 'read' | 'remove' | 'add';

/** The place that an operation's pointer names. `at` is where the pointer stands in the patch. */
function resolve(document: Json, operation: Json, at: [number, string], use: Use): Path {
  const pointer = getKey(operation, at[1]);
  if (typeof pointer !== 'string' || !pointer.startsWith('/')) {
    throw new PatchError(`"${at[1]}" must start with "/", as /spec/replicas does`, at);
  }
  const tokens = parseJSONPointer(pointer);
  const path: (string | number)[] = [];
  let parent: Json | undefined = document;
  for (const [depth, token] of tokens.entries()) {
    const isLast = depth === tokens.length - 1;
    const above = compileJSONPointer(tokens.slice(0, depth));
    if (Array.isArray(parent)) {
      const room: number = parent.length + Number(isLast && use === 'add');
      const written = token === '-' ? parent.length : /^[-+]?\d+$/.test(token) ? Number(token) : Number.NaN;
      const index = written < 0 ? written + room : written;
      if (!(index >= 0 && index < room)) {
        const fix = 'Name an item by its number, from 0. To append one, add it at "-".';
        throw new PatchError(`${above} has no item ${token}; it is a list of ${parent.length}`, at, fix);
      }
      path.push(index);
    } else if (!isObject(parent)) {
      throw new PatchError(`${above} is no map and no list, so it has no "${token}"`, at);
    } else if (token === '__proto__') {
      throw new PatchError('a key cannot be named __proto__', at);
    } else {
      const inner = getKey(parent, token);
      if (isLast ? use === 'remove' && inner === undefined : inner === undefined || inner === null) {
        const missing = compileJSONPointer(tokens.slice(0, depth + 1));
        throw new PatchError(`${missing} does not exist`, at, adviceOn(parent, tokens.slice(depth), use));
      }
      path.push(token);
    }
    parent = getAt(parent, path.slice(-1));
  }
  return path;
}

/** `rest` is the part of a pointer that leads nowhere from `parent`. */
function adviceOn(parent: JsonObject, rest: readonly string[], use: Use): string | undefined {
  const [missing = ''] = rest;
  if (rest.length > 1 && (missing.includes('.') || Object.hasOwn(parent, rest.join('/')))) {
    return `Write a "/" within a key as "~1": ${rest.join('~1')}.`;
  }
  return use === 'add' ? `Add "${missing}" itself, with all that it is to hold.` : undefined;
}
