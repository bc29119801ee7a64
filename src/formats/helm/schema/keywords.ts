import { isObject, type Json } from '../../../data/json.ts';

/** A draft of JSON Schema, by its number or its year. */
export type SchemaDraft = 4 | 6 | 7 | 2019 | 2020;

const DRAFTS = new Map<string, SchemaDraft>([
  ['draft-04/', 4],
  ['draft-06/', 6],
  ['draft-07/', 7],
  ['draft/2019-09/', 2019],
]);

/** Helm takes the newest draft unless `$schema` names another. */
export function draftOf($schema: Json | undefined): SchemaDraft {
  return DRAFTS.get(/^https?:\/\/json-schema\.org\/(.*)schema#?$/.exec(String($schema))?.[1] ?? '') ?? 2020;
}

const TYPES = ['array', 'boolean', 'integer', 'null', 'number', 'object', 'string'];

const isSchema = (value: Json): boolean => typeof value === 'boolean' || isObject(value);
const isSchemas = (value: Json): boolean => Array.isArray(value) && value.length > 0 && value.every(isSchema);
const isNames = (value: Json): boolean =>
  Array.isArray(value) && value.every((name) => typeof name === 'string') && new Set(value).size === value.length;
const isMapOf = (value: Json, test: (member: Json) => boolean): boolean =>
  isObject(value) && Object.values(value).every(test);

/** What the value of a keyword can be, in the words of the message for one that is something else. */
const SHAPES = {
  'a schema': isSchema,
  'a list of schemas': isSchemas,
  'a map of schemas': (value) => isMapOf(value, isSchema),
  'a schema or a list of schemas': (value) => isSchema(value) || isSchemas(value),
  'a map of schemas or of lists of names': (value) => isMapOf(value, (item) => isSchema(item) || isNames(item)),
  'a list of different names': isNames,
  'a map of lists of names': (value) => isMapOf(value, isNames),
  'a JSON type or a list of them': (value) => [value].flat().every((type) => TYPES.includes(type as string)),
  'a list': Array.isArray,
  'a number': (value) => typeof value === 'number',
  'a count': (value) => Number.isInteger(value) && (value as number) >= 0,
  'true or false': (value) => typeof value === 'boolean',
  text: (value) => typeof value === 'string',
  anything: () => true,
} satisfies Record<string, (value: Json) => boolean>;

export type Shape = keyof typeof SHAPES;

const KEYWORDS: [names: string, shape: Shape, since?: SchemaDraft, until?: SchemaDraft][] = [
  ['$ref format pattern', 'text'],
  ['$recursiveRef', 'text', 2019, 2019],
  ['$dynamicRef', 'text', 2020],
  ['not additionalProperties', 'a schema'],
  ['additionalItems', 'a schema', 4, 2019],
  ['contains propertyNames', 'a schema', 6],
  ['if then else', 'a schema', 7],
  ['unevaluatedItems unevaluatedProperties', 'a schema', 2019],
  ['items', 'a schema or a list of schemas', 4, 2019],
  ['items', 'a schema', 2020],
  ['allOf anyOf oneOf', 'a list of schemas'],
  ['prefixItems', 'a list of schemas', 2020],
  ['properties patternProperties', 'a map of schemas'],
  ['dependentSchemas', 'a map of schemas', 2019],
  ['dependencies', 'a map of schemas or of lists of names'],
  ['dependentRequired', 'a map of lists of names', 2019],
  ['required', 'a list of different names'],
  ['type', 'a JSON type or a list of them'],
  ['enum', 'a list'],
  ['const', 'anything', 6],
  ['minimum maximum multipleOf', 'a number'],
  ['exclusiveMinimum exclusiveMaximum', 'true or false', 4, 4],
  ['exclusiveMinimum exclusiveMaximum', 'a number', 6],
  ['minLength maxLength minItems maxItems minProperties maxProperties', 'a count'],
  ['minContains maxContains', 'a count', 2019],
  ['uniqueItems', 'true or false'],
];

/** The keywords of a draft that can make a value invalid. */
export function keywordsOf(draft: SchemaDraft): ReadonlyMap<string, Shape> {
  const known = KEYWORDS.filter(([, , since = 4, until = 2020]) => since <= draft && draft <= until);
  return new Map(known.flatMap(([names, shape]) => names.split(' ').map((name) => [name, shape] as const)));
}

export function hasShape(value: Json, shape: Shape): boolean {
  return SHAPES[shape](value);
}
