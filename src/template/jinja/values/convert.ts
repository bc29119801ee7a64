import { InputError } from '../../../data/input-error.ts';
import { isObject, type Json, type JsonObject, setKey } from '../../../data/json.ts';
import { construct, type Reading } from '../../../data/yaml/construct.ts';
import { readPythonScalar } from '../../../data/yaml/python-scalar.ts';
import type { YamlNode } from '../../../data/yaml/tree.ts';
import { valuesRoot } from '../../../data/yaml/values.ts';
import { descend } from '../meter.ts';
import { Dict, List, PyObject, type Traced, Undefined, type Value, Vaulted } from './value.ts';

const READING: Reading<Traced> = {
  scalar: (node) => {
    if (node.tag === '!vault' || node.tag === '!vault-encrypted') return { value: new Vaulted() };
    return node.tag === '!unsafe' ? { value: node.text, mark: 'unsafe' } : { value: readPythonScalar(node) };
  },
  list: (items) => ({ value: new List(items) }),
  map: (pairs) => {
    if (pairs.some(([{ value }]) => typeof value === 'object' && value !== null)) {
      throw new InputError('a map or a list cannot be a key: put quotes around a value that starts with "{{"');
    }
    return { value: new Dict(pairs.map(([key, item]) => [key.value, item])) };
  },
  mergesInPlace: false,
};

/** A YAML node as Ansible reads it. Throws an `InputError`. */
export function fromYaml(node: YamlNode): Value {
  return construct(node, READING).value;
}

/** A file of variables. An empty one has none. Throws an `InputError`. */
export function readVariables(text: string): Dict {
  const root = valuesRoot(text);
  const variables = root ? fromYaml(root) : new Dict();
  if (variables instanceof Dict) return variables;
  throw new InputError('variables must be a map of names, such as "replicas: 2"', { line: 1 });
}

/** Whole numbers become ints. */
export function fromJson(json: JsonObject): Dict;
export function fromJson(json: Json): Value;
export function fromJson(json: Json): Value {
  if (Array.isArray(json)) return List.of(json.map((item) => fromJson(item)));
  if (isObject(json)) return Dict.of(Object.entries(json).map(([key, item]) => [key, fromJson(item)]));
  return typeof json === 'number' && Number.isInteger(json) ? BigInt(json) : json;
}

/** Undefined and vaulted values, and views of a scope, become null. */
export function toJson(value: Dict): JsonObject;
export function toJson(value: Value): Json;
export function toJson(value: Value): Json {
  if (value instanceof List) return descend(() => value.values().map((item) => toJson(item)));
  if (value instanceof Dict) {
    const object: JsonObject = {};
    for (const [key, item] of value.entries()) {
      const json = descend(() => toJson(item.value));
      setKey(object, String(toJson(key)), json);
    }
    return object;
  }
  if (value instanceof PyObject) {
    return value instanceof Undefined || value instanceof Vaulted || value.mapping ? null : value.str();
  }
  return typeof value === 'bigint' ? Number(value) : value;
}
