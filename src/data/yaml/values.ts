import { LRUCache } from 'lru-cache';
import { InputError, LimitError } from '../input-error.ts';
import { isObject, type Json, type JsonObject, setKey } from '../json.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import { type Constructors, construct } from './construct.ts';
import { readGoScalar, type TypedScalar } from './go-scalar.ts';
import { readPythonScalar } from './python-scalar.ts';
import { parseYaml, type YamlNode, type YamlScalar } from './tree.ts';

/** Which parser's rules apply: `go` for Helm, kOps and kubectl, `python` for Ansible. */
export type YamlDialect = 'go' | 'python';

/** What `helm get values` prints above the values. */
export const VALUES_TITLE = /^\uFEFF?(USER-SUPPLIED|COMPUTED) VALUES:(?=\r?\n|$)/;

function jsonReading(readScalar: (node: YamlScalar) => TypedScalar, mergesInPlace: boolean): Constructors<Json> {
  return {
    scalar: (node) => {
      const value = readScalar(node);
      return typeof value === 'bigint' ? Number(value) : value;
    },
    list: (items) => items,
    map: (pairs) => {
      const object: JsonObject = {};
      for (const [key, value] of pairs) {
        if (typeof key === 'object' && key !== null) throw new InputError('a map or a list cannot be a key');
        setKey(object, String(key), value);
      }
      return object;
    },
    mergesInPlace,
  };
}

const READINGS = { go: jsonReading(readGoScalar, true), python: jsonReading(readPythonScalar, false) };

export function toJson(node: YamlNode, dialect: YamlDialect, maxBytes?: number): Json {
  return construct(node, READINGS[dialect], maxBytes);
}

/** The latest values texts, parsed. One edit has its text read for the render, the checks and the places of findings. */
const DOCUMENTS = new LRUCache<string, YamlNode[]>({
  max: 16,
  maxSize: 1_000_000,
  sizeCalculation: (_roots, text) => text.length + 1,
  // The title is replaced with spaces, so that all offsets stay the same.
  memoMethod: (text) => parseYaml(text.replace(VALUES_TITLE, (title) => ' '.repeat(title.length))),
});

/** The first document of a values text that holds anything, which must be a map. Callers share it, so none may change it. */
export function valuesRoot(text: string): YamlNode | undefined {
  return DOCUMENTS.memo(text).find((root) => root.kind !== 'scalar' || readGoScalar(root) !== null);
}

/** A values text as plain data. An empty one has no values. Throws an `InputError`. */
export function readValues(text: string, dialect: YamlDialect): JsonObject {
  if (text.length > LIMITS.valuesBytes) {
    throw new LimitError(`the values are larger than the limit of ${formatMegabytes(LIMITS.valuesBytes)}`);
  }
  const root = valuesRoot(text);
  const values = root ? toJson(root, dialect) : {};
  if (!isObject(values)) throw new InputError('values must be a map of keys, such as "replicas: 2"', { line: 1 });
  return values;
}
