import { InputError } from '../../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../../data/json.ts';
import { getAt } from '../../../data/path.ts';
import { toJson } from '../../../template/jinja/index.ts';
import { joinPaths } from '../paths.ts';
import type { Reach } from '../reach.ts';
import type { Role } from '../role.ts';

/**
 * The JSON Schema types for each type of `argument_specs`. Ansible converts what it can, so a number is a valid string.
 */
const TYPES = new Map<Json | undefined, Json>([
  ['str', ['string', 'number']],
  ['path', 'string'],
  ['int', 'integer'],
  ['float', 'number'],
  ['bool', 'boolean'],
  ['list', 'array'],
  ['dict', 'object'],
]);

/** The role's `values.schema.json`, or else what its `argument_specs` say of the variables that the templates reach. */
export function readSchema(role: Role, reach: Reach): JsonObject | undefined {
  const path = joinPaths(role.root, 'values.schema.json');
  if (!role.lone && role.source.files.has(path)) return parseSchema(role.source.data(path).text, path);
  const main = readMeta(role, ['argument_specs', 'main']);
  const options = getKey(main, 'options');
  if (!isObject(options)) return undefined;
  return objectSchema(Object.entries(options).filter(([name]) => reach.uses.has(name)));
}

export function readDescription(role: Role): string {
  const text =
    readMeta(role, ['argument_specs', 'main', 'short_description']) ?? readMeta(role, ['galaxy_info', 'description']);
  return typeof text === 'string' ? text : '';
}

function readMeta({ root, source }: Role, path: string[]): Json | undefined {
  return ['argument_specs.yml', 'argument_specs.yaml', 'main.yml', 'main.yaml']
    .map((name) => joinPaths(root, 'meta', name))
    .filter((file) => source.files.has(file))
    .map((file) => getAt(toJson(source.yaml(file)), path))
    .find((found) => found !== undefined);
}

function parseSchema(text: string, file: string): JsonObject {
  let schema: unknown;
  try {
    schema = JSON.parse(text);
  } catch (error) {
    throw new InputError(`it is not valid JSON: ${(error as SyntaxError).message}`, { file });
  }
  if (!isObject(schema)) throw new InputError('a schema must be a JSON object', { file });
  return schema;
}

function objectSchema(options: [string, Json][]): JsonObject {
  const required = options.filter(([, option]) => getKey(option, 'required') === true).map(([name]) => name);
  const properties = Object.fromEntries(options.map(([name, option]) => [name, optionSchema(option)]));
  return { type: 'object', properties, ...(required.length ? { required } : {}) };
}

function optionSchema(option: Json): JsonObject {
  const [type = 'str', choices, options, description] = ['type', 'choices', 'options', 'description'].map((key) =>
    getKey(option, key),
  );
  const shapeOf = (name: Json | undefined): JsonObject => {
    const jsonType = TYPES.get(name);
    if (isObject(options)) return objectSchema(Object.entries(options));
    return { ...(jsonType ? { type: jsonType } : {}), ...(Array.isArray(choices) ? { enum: choices } : {}) };
  };
  return {
    ...(type === 'list' ? { type: 'array', items: shapeOf(getKey(option, 'elements')) } : shapeOf(type)),
    ...(description ? { description: [description].flat().join(' ').trim() } : {}),
    ...(getKey(option, 'no_log') === true ? { 'x-secret': true } : {}),
  };
}
