import { isObject } from '../../data/json.ts';
import { explainRule } from '../api/cel/rules.ts';
import { CustomValidator } from '../api/custom-resource.ts';
import type { Fault } from '../api/fault.ts';
import { compilePattern } from '../api/schema-values.ts';
import type { Cursor } from '../cursor.ts';
import type { Problems } from './check.ts';
import { absent, empty, oneOf, oneOfIfPresent, problem, required, unique } from './expect.ts';

const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean'];
const LEAF_TYPES = new Set<unknown>(TYPES.filter((type) => type !== 'array'));
const LEAF_KEYWORDS = new Set([
  'type',
  'description',
  'format',
  'enum',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
]);

const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const EMBEDDED = 'x-kubernetes-embedded-resource';
const UNSUPPORTED = new Set([
  'id',
  '$schema',
  '$ref',
  'definitions',
  'dependencies',
  'patternProperties',
  'additionalItems',
]);
const STRUCTURE = /^(type|description|title|default|nullable|additionalProperties|x-kubernetes-.*)$/;

function junctorsOf(schema: Cursor): Cursor[] {
  return [...schema.all('allOf|anyOf|oneOf.*'), ...schema.all('not')];
}

function checkListType(list: Cursor, minor: number): Problems {
  const [type, keys, items] = [
    list.parent.at('type'),
    list.parent.at('x-kubernetes-list-map-keys'),
    list.parent.at('items'),
  ];
  const itemType = items.at('type').text;
  return [
    oneOf(list, ['atomic', 'set', 'map']),
    oneOf(type, ['array']),
    list.text !== 'atomic' && empty(items.at('nullable'), `in a list of the type ${list.text}`),
    list.text === 'set' && itemType === 'object' && oneOf(items.at('x-kubernetes-map-type'), ['atomic']),
    list.text === 'set' && itemType === 'array' && oneOfIfPresent(items.at('x-kubernetes-list-type'), ['atomic']),
    list.text === 'map' && [
      required(keys),
      oneOf(items.at('type'), ['object']),
      unique(keys.items),
      keys.items.map((key) => checkMapKey(key, items, minor)),
    ],
  ];
}

function checkMapKey(key: Cursor, items: Cursor, minor: number): Problems {
  const property = items.at('properties').key(key.text);
  if (!property.exists || /^(array|object)$/.test(property.at('type').text)) {
    return problem(key, 'must name a single value among the properties of the items');
  }
  return (
    minor >= 18 && [
      !items.at('required').texts.includes(key.text) &&
        !property.at('default').exists &&
        problem(key, 'must be required, or have a default'),
      empty(property.at('nullable'), 'on the key of a list'),
    ]
  );
}

function checkRule(rule: Cursor): Problems {
  const [source, message] = [rule.at('rule'), rule.at('message')];
  const reason = source.text.trim() ? explainRule(source.text, rule.parent.parent.value) : 'must not be empty';
  return [
    reason !== undefined && problem(source, reason, 'Correct the CEL expression.'),
    !source.text.includes('oldSelf') && absent(rule.at('optionalOldSelf'), 'in a rule without oldSelf'),
    message.filled &&
      (!message.text.trim() || message.text.trim().includes('\n')) &&
      problem(message, 'must be one line of text'),
  ];
}

/** The rules that apply to a schema keyword wherever it appears. */
function checkKeyword(at: Cursor, minor: number): Problems {
  switch (at.name) {
    case 'type':
      return at.filled && oneOf(at, TYPES);
    case 'uniqueItems':
      return at.filled && problem(at, 'is not supported', 'Use x-kubernetes-list-type: set.');
    case 'items':
      return Array.isArray(at.value) && at.filled && problem(at, 'must be one schema, not a list');
    case 'pattern':
      return !compilePattern(at.text) && problem(at, 'is not in the syntax of RE2, which has no look-around');
    case 'additionalProperties':
      return at.value !== true && at.parent.at('properties').filled && absent(at, 'beside properties');
    case PRESERVE:
      return !at.value && problem(at, 'must be true, or absent');
    case 'x-kubernetes-map-type':
      return [oneOf(at, ['atomic', 'granular']), oneOf(at.parent.at('type'), ['object'])];
    case 'x-kubernetes-list-type':
      return checkListType(at, minor);
    case 'x-kubernetes-list-map-keys':
      return at.filled && oneOf(at.parent.at('x-kubernetes-list-type'), ['map']);
    case 'x-kubernetes-validations':
      return at.items.map(checkRule);
    default:
      return UNSUPPORTED.has(at.name) && (at.filled || at.name === '$ref') && problem(at, 'is not supported in a CRD');
  }
}

/**
 * Whether this is the one case in which allOf, anyOf, oneOf or not may name types: an anyOf of integer and string,
 * either directly on a field or first in its allOf.
 */
function isIntOrString(list: Cursor): boolean {
  const owner = list.parent;
  const placed = typeof owner.step === 'string' || (owner.step === 0 && owner.parent.name === 'allOf');
  const set = list.items.map((item) =>
    item.items
      .filter((at) => at.filled && !/^(example|externalDocs)$/.test(at.name))
      .map((at) => `${at.name} ${at.value}`),
  );
  return placed && list.name === 'anyOf' && set.join(';') === 'type integer;type string';
}

/** A schema below allOf, anyOf, oneOf or not may only constrain values. */
function checkJunctor(schema: Cursor, minor: number): Problems {
  if (isIntOrString(schema.parent)) return schema.items.map((at) => checkKeyword(at, minor));
  return [
    schema.items.map((at) =>
      STRUCTURE.test(at.name) && (at.filled || /^(default|additionalProperties)$/.test(at.name))
        ? problem(at, 'must not be set inside allOf, anyOf, oneOf or not', 'Move it to the field itself.')
        : checkKeyword(at, minor),
    ),
    [...schema.all('properties.*'), ...schema.all('items'), ...junctorsOf(schema)].map((inner) =>
      checkJunctor(inner, minor),
    ),
  ];
}

/** A field that is constrained inside the root's allOf, anyOf, oneOf or not must also be declared outside them. */
function checkDeclared(junctor: Cursor, schema: Cursor): Problems {
  if (!schema.exists) return problem(junctor, 'must also be declared outside allOf, anyOf, oneOf and not');
  return [
    junctor.all('properties.*').map((property) => checkDeclared(property, schema.at('properties').key(property.name))),
    junctor.all('items').map((items) => checkDeclared(items, schema.at('items'))),
    junctorsOf(junctor).map((inner) => checkDeclared(inner, schema)),
  ];
}

function checkResource(schema: Cursor): Problems {
  return [
    (schema.at('type').filled || schema.at(EMBEDDED).filled) && oneOf(schema.at('type'), ['object']),
    absent(schema.at('additionalProperties'), 'on a whole resource'),
    schema.all('properties.apiVersion|kind').map((property) => oneOf(property.at('type'), ['string'])),
    schema.all('properties.metadata').map((property) => oneOf(property.at('type'), ['object'])),
  ];
}

function checkDefault(schema: Cursor, minor: number): Problems {
  const faults: Fault[] = [];
  new CustomValidator(minor, faults).validate(schema.at('default'), schema.value);
  return faults.filter(({ kind }) => kind !== 'unknown-null');
}

/** Most schemas in a large CRD are a simple type with a description, and can break no rule. */
function isPlainLeaf({ value }: Cursor): boolean {
  return isObject(value) && LEAF_TYPES.has(value.type) && Object.keys(value).every((key) => LEAF_KEYWORDS.has(key));
}

function checkStructure(schema: Cursor, minor: number): Problems {
  if (isPlainLeaf(schema)) return false;
  const type = schema.at('type');
  const takesBoth = schema.at('x-kubernetes-int-or-string').filled;
  return [
    schema.items.map((at) => checkKeyword(at, minor)),
    !type.filled &&
      !takesBoth &&
      !schema.at(PRESERVE).filled &&
      problem(type, 'is required', `Set a type, or ${PRESERVE}: true.`),
    type.text === 'array' && required(schema.at('items')),
    takesBoth && schema.all(`${PRESERVE}|${EMBEDDED}`).map((at) => empty(at, 'beside x-kubernetes-int-or-string')),
    schema.at(EMBEDDED).filled && [
      checkResource(schema),
      !schema.at(PRESERVE).filled && required(schema.at('properties')),
    ],
    // The server does not look at the defaults of a map's values.
    schema.at('default').exists && !schema.path.includes('additionalProperties') && checkDefault(schema, minor),
    junctorsOf(schema).map((junctor) => checkJunctor(junctor, minor)),
    [...schema.all('properties.*'), ...schema.all('items|additionalProperties')].map(
      (child) => typeof child.value === 'object' && !Array.isArray(child.value) && checkStructure(child, minor),
    ),
  ];
}

/** What the schema of `metadata` may hold. The server drops the last two before it looks. */
const METADATA_KEYWORDS = new Set(['type', 'properties', 'example', 'externalDocs']);

export function checkSchema(root: Cursor, minor: number): Problems {
  const metadata = root.at('properties.metadata');
  const extras = [
    ...metadata.items.filter((at) => (at.filled || at.value === 0) && !METADATA_KEYWORDS.has(at.name)),
    ...metadata.all('properties.*').filter(({ name }) => name !== 'name' && name !== 'generateName'),
  ];
  return [
    checkStructure(root, minor),
    checkResource(root),
    empty(root.at('nullable'), 'at the root'),
    root.all('properties.apiVersion|kind.default').map((at) => absent(at, 'here')),
    extras.map((at) => problem(at, 'is not allowed: only name and generateName of metadata may be constrained')),
    junctorsOf(root).map((junctor) => checkDeclared(junctor, root)),
  ];
}
