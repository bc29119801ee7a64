import { getKey, isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import type { Control, Field } from '../field.ts';
import { objectAt } from '../shape/schema.ts';

/** A schema for completion and hover. It forbids nothing, since the findings judge the values and allow expressions. */
export function editorSchemaOf(fields: Field[]): JsonObject {
  const properties: JsonObject = {};
  const byDepth = fields.toSorted((a, b) => a.path.length - b.path.length);
  const depth = byDepth[0]?.path.length ?? 0;
  for (const { path, label, help, control, default: value } of byDepth) {
    const schema: JsonObject = { title: label, ...controlSchema(control) };
    if (help) schema.description = help;
    if (value !== undefined && !isObject(value)) schema.default = value;
    const [key = '', ...inner] = path.slice(depth - 1).map(String);
    setKey(
      properties,
      key,
      withValue(
        getKey(properties, key),
        inner.flatMap((step) => ['properties', step]),
        schema,
      ),
    );
  }
  return { properties };
}

/** The schema with what these controls know of their values. What it says already stays. */
export function withCompletions(schema: JsonObject, inferred: readonly { path: Path; control: Control }[]): JsonObject {
  return inferred.reduce((whole, { path, control }) => {
    const place = path.flatMap((step) => ['properties', String(step)]);
    const [own, added] = [getAt(whole, place), controlSchema(control)];
    if (!Object.keys(added).length) return whole;
    const merged = { ...(isObject(own) && own), ...added };
    if (added.properties) merged.properties = { ...objectAt(added, 'properties'), ...objectAt(own, 'properties') };
    return withValue(whole, place, merged) as JsonObject;
  }, schema);
}

/** Structs are shared, and so are their schemas. */
const STRUCT_SCHEMAS = new WeakMap<Control, JsonObject>();

function controlSchema(control: Control): JsonObject {
  switch (control.kind) {
    case 'switch':
      return { examples: [true, false] };
    case 'select':
      return { examples: control.choices.map(({ value }) => value) };
    case 'text':
    case 'number':
      return control.suggestions ? { examples: control.suggestions } : {};
    case 'list':
      return { items: controlSchema(control.item) };
    case 'rows':
      return { items: editorSchemaOf(control.fields) };
    case 'object':
      return editorSchemaOf(control.fields);
    case 'struct': {
      const schema = STRUCT_SCHEMAS.get(control) ?? editorSchemaOf(control.fields);
      STRUCT_SCHEMAS.set(control, schema);
      return schema;
    }
    case 'map':
      return control.value.kind === 'struct' ? { additionalProperties: controlSchema(control.value) } : {};
    case 'variants':
      return { anyOf: control.variants.map((variant) => controlSchema(variant.control)) };
    case 'resources': {
      const amounts: Json = { properties: { cpu: { examples: ['100m'] }, memory: { examples: ['128Mi'] } } };
      return { properties: { requests: amounts, limits: amounts } };
    }
    default:
      return {};
  }
}
