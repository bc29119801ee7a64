import { InputError } from '../../../data/input-error.ts';
import { isObject, type Json, type JsonObject, setKey } from '../../../data/json.ts';
import { type Constructors, construct } from '../../../data/yaml/construct.ts';
import { matchPythonTimestamp, readPythonScalar } from '../../../data/yaml/python-scalar.ts';
import type { YamlNode, YamlScalar } from '../../../data/yaml/tree.ts';
import { valuesRoot } from '../../../data/yaml/values.ts';
import { TemplateError } from '../../errors.ts';
import { descend } from '../meter.ts';
import { timestampOf } from '../time/parse.ts';
import { Bytes, decodeBase64, textOf } from './bytes.ts';
import { Dict, List, PyObject, type Traced, Undefined, type Value, Vaulted } from './value.ts';

function readTimestamp(text: string): Value | undefined {
  const parts = matchPythonTimestamp(text);
  try {
    return parts && timestampOf(parts);
  } catch (error) {
    if (!(error instanceof TemplateError) || error.kind === 'limit') throw error;
    throw new InputError(`${text} is read as a date, and is not a real one: put quotes around it`);
  }
}

function readScalar(node: YamlScalar): Value {
  if (node.tag === '!!binary') return Bytes.of(decodeBase64(node.text) ?? new Uint8Array());
  const mayBeDate = node.tag === undefined ? node.style === 'plain' : node.tag === '!!timestamp';
  return (mayBeDate ? readTimestamp(node.text) : undefined) ?? readPythonScalar(node);
}

/** PyYAML gives a bare `=` or `<<` a type of its own, and has a use for it only as a key. */
const BARE_SIGNS = new Map<string, Traced>(['=', '<<'].map((sign) => [sign, { value: sign }]));

function bareSign({ tag, style, text }: YamlScalar): Traced | undefined {
  return tag === undefined && style === 'plain' ? BARE_SIGNS.get(text) : undefined;
}

function asItem(item: Traced): Traced {
  if (typeof item.value !== 'string' || BARE_SIGNS.get(item.value) !== item) return item;
  throw new InputError(`Ansible cannot read a bare ${item.value} as a value: put quotes around it`);
}

const PLAIN_READING: Constructors<Traced> = {
  scalar: (node) => {
    if (node.tag && /^![^!<]/.test(node.tag)) throw new InputError(`the tag ${node.tag} has no meaning here`);
    return bareSign(node) ?? { value: readScalar(node) };
  },
  list: (items) => ({ value: new List(items.map(asItem)) }),
  map: (pairs) => {
    if (pairs.some(([{ value }]) => value instanceof List || value instanceof Dict || value instanceof Vaulted)) {
      throw new InputError('a map or a list cannot be a key: put quotes around a value that starts with "{{"');
    }
    return { value: new Dict(pairs.map(([key, item]) => [key.value, asItem(item)])) };
  },
  mergesInPlace: false,
};

/**
 * Applies `!unsafe` to a member of a list or map. Ansible 2.17 copies the collection before it has filled the nested
 * ones, so those end up empty.
 */
function unsafe(item: Traced): Traced {
  const { value } = item;
  if (value instanceof List || value instanceof Dict)
    return { value: value instanceof List ? new List([]) : new Dict() };
  return typeof value === 'string' ? { value, mark: 'unsafe' } : item;
}

const READING: Constructors<Traced> = {
  ...PLAIN_READING,
  list: (items, node) => PLAIN_READING.list(node.tag === '!unsafe' ? items.map(unsafe) : items, node),
  map: (pairs, node) =>
    PLAIN_READING.map(node.tag === '!unsafe' ? pairs.map(([key, item]) => [key, unsafe(item)]) : pairs, node),
  scalar: (node) => {
    if (node.tag === '!vault' || node.tag === '!vault-encrypted') return { value: new Vaulted(node.text) };
    if (node.tag === '!unsafe') return { value: node.text, mark: 'unsafe' };
    const value = readScalar(node);
    return typeof value === 'string' ? (bareSign(node) ?? { value, mark: 'yaml' }) : { value };
  },
};

/** A YAML node as `from_yaml` reads it, without Ansible's tags. Throws an `InputError`. */
export function fromPlainYaml(node: YamlNode): Value {
  return asItem(construct(node, PLAIN_READING)).value;
}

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
    return value instanceof Undefined || value instanceof Vaulted || value.mapping ? null : textOf(value);
  }
  return typeof value === 'bigint' ? Number(value) : value;
}
