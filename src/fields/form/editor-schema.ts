import { isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import type { Control, Field } from '../field.ts';

/** A schema for completion and hover. It forbids nothing, since the findings judge the values and allow expressions. */
export function editorSchemaOf(fields: Field[]): JsonObject {
  const properties: JsonObject = {};
  for (const { path, label, help, control, default: value } of fields) {
    const schema: JsonObject = { title: label, ...controlSchema(control) };
    if (help) schema.description = help;
    if (value !== undefined && !isObject(value)) schema.default = value;
    setKey(properties, String(path.at(-1)), schema);
  }
  return { properties };
}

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
