import { toJsonSchema } from '@valibot/to-json-schema';
import { SPEC_SCHEMA } from './schema.ts';

/** Where the site and the package have it. */
export const JSON_SCHEMA_FILE = 'addonsmith.schema.json';

/** The JSON Schema of `addonsmith.yaml`, for editors. The build writes it, so the app does not carry this module. */
export function projectJsonSchema(): object {
  return { title: 'Addonsmith project', ...toJsonSchema(SPEC_SCHEMA, { ignoreActions: ['check'] }) };
}
