import { getKey, type Json, type JsonObject, setKey } from '../../../data/json.ts';
import { pathOf } from '../cluster.ts';
import type { Reach } from '../reach.ts';
import { fixedDefault, kopsDefault } from '../spec/defaults.ts';
import { fieldsOf, type Key, structName, typeAt } from '../spec/layout.ts';
import KNOWN_FIELDS from './known-fields.json' with { type: 'json' };

const KNOWN = new Map<Key, JsonObject>(Object.entries(KNOWN_FIELDS));

const GROUPS: Json = [
  { id: 'cluster', title: 'Cluster' },
  { id: 'outside', title: 'Not in a manifest', description: 'kOps asks the cloud or its secret store for these.' },
  { id: 'settings', title: 'Settings' },
  { id: 'shape', title: 'Nodes, network and images', folded: true },
  { id: 'env', title: 'Environment of kOps', description: 'Variables that are set where kOps runs.', folded: true },
  { id: 'kops', title: 'kOps', folded: true },
];

const SCALARS = new Map(
  Object.entries<JsonObject>({
    string: { type: 'string' },
    bool: { type: 'boolean' },
    int: { type: 'integer' },
    quantity: { type: ['string', 'number'], 'x-format': 'quantity' },
    duration: { type: 'string', 'x-format': 'duration' },
  }),
);

/** The schema of a section whose only meaning is whether it is present. */
const PRESENCE: JsonObject = {
  oneOf: [
    { const: null, title: 'Not used' },
    { type: 'object', title: 'In use' },
  ],
};

const SEVERAL_LINES = /^(externalCoreFile|additionalConfig|webhookTemplate)$/;
const SECRET_VARIABLE = /PASSWORD|SECRET|TOKEN|ACCESS_KEY/;

/** A schema with a field for each value that a template reaches. */
export function schemaFor(reach: Reach): JsonObject {
  const root: JsonObject = { type: 'object', 'x-groups': GROUPS };
  const known = [...KNOWN.keys()].filter((key) => reach.keys.has(key));
  const sections = new Set([...reach.keys].flatMap(sectionsAround));
  for (const key of new Set([...known, ...reach.keys])) {
    if (sections.has(key)) continue;
    const [first = '', ...rest] = pathOf(key);
    const field = { ...describe(key, reach), ...KNOWN.get(key) };
    if (first === 'instanceGroups') {
      const { 'x-group': _, ...column } = field;
      const rows = child(root, first, { type: 'array', items: { type: 'object' }, ...KNOWN.get(first) });
      place(rows.items as JsonObject, rest, column);
    } else {
      place(root, [first, ...rest], field);
    }
  }
  return root;
}

function sectionsAround(key: Key): Key[] {
  return pathOf(key).map((_, length, steps) => steps.slice(0, length).join('.'));
}

function place(holder: JsonObject, [name = '', ...rest]: string[], field: JsonObject): void {
  if (rest.length) place(child(holder, name, { type: 'object' }), rest, field);
  else child(holder, name, field);
}

function child(holder: JsonObject, name: string, schema: JsonObject): JsonObject {
  holder.properties ??= {};
  if (!getKey(holder.properties, name)) setKey(holder.properties as JsonObject, name, schema);
  return getKey(holder.properties, name) as JsonObject;
}

function describe(key: Key, { calls, asked, fallbacks }: Reach): JsonObject {
  const [first, name = ''] = pathOf(key);
  if (first === 'env') return { title: name, type: 'string', 'x-group': 'env', 'x-secret': SECRET_VARIABLE.test(name) };
  if (first === 'functions') {
    const takesArguments = calls.get(name);
    const subject = asked.has(name) ? 'What' : 'Replaces what';
    return {
      title: name,
      description: `${subject} this function of kOps returns${takesArguments ? ', under each of its arguments' : ''}.`,
      ...(takesArguments
        ? { 'x-format': 'yaml' }
        : { type: ['string', 'boolean', 'number', 'array', 'object'], 'x-format': 'multiline' }),
      'x-group': asked.has(name) ? 'outside' : 'kops',
      // The results that users supply are tokens, cloud configuration and boot scripts, so they count as secrets.
      'x-secret': true,
    };
  }
  const type = typeAt(key) ?? 'string';
  const schema: JsonObject = { ...(structName(type) ? PRESENCE : schemaOf(type, key)), 'x-group': 'settings' };
  const [parent, leaf = ''] = pathOf(key).slice(-2);
  if (leaf === 'enabled') schema.title = `Enable ${parent}`;
  if (SEVERAL_LINES.test(leaf)) schema['x-format'] = 'multiline';
  const unset = fixedDefault(key) ?? fallbacks.get(key);
  if (typeof unset === 'boolean') schema.default = unset;
  else if (unset !== undefined) schema['x-placeholder'] = String(unset);
  else if (kopsDefault(key)) schema['x-placeholder'] = 'As kOps computes it';
  return schema;
}

function schemaOf(pointer: string, key: Key): JsonObject {
  const type = pointer.replace(/^\*/, '');
  if (type === '[]any' && /tolerations$/i.test(key)) return { type: 'array', 'x-format': 'tolerations' };
  if (type.startsWith('[]')) return { type: 'array', items: schemaOf(type.slice(2), '') };
  if (type.startsWith('map:')) return { type: 'object', additionalProperties: schemaOf(type.slice(4), '') };
  if (!structName(type)) return SCALARS.get(type) ?? { 'x-format': 'yaml' };
  const fields = [...fieldsOf({ key: '', type }).values()];
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map((field) => [field.key, schemaOf(field.type, field.key)])),
  };
}
