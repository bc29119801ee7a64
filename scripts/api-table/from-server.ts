/** Prints the snapshot of the throwaway server, from its OpenAPI document, discovery and Warning headers. */
import { apiRoot, Client } from '../conformance/kube/client.ts';
import { type FieldFacts, SCALAR_TYPES, type Snapshot } from './snapshot.ts';

interface Definition {
  $ref?: string;
  type?: string;
  format?: string;
  enum?: string[];
  items?: Definition;
  additionalProperties?: Definition;
  properties?: Record<string, Definition>;
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

function shortName(name: string): string {
  return name.split('.').slice(-3).join('.');
}

function describe(definition: Definition): FieldFacts {
  const inner = definition.items ?? definition.additionalProperties;
  if (inner) {
    const facts = describe(inner);
    return { ...facts, type: (definition.items ? '[]' : '{}') + facts.type };
  }
  const { $ref, type = 'any', format } = definition;
  if ($ref) {
    const name = $ref.slice($ref.lastIndexOf('.') + 1);
    if (name.startsWith('JSONSchemaPropsOr') && !SCALAR_TYPES.has(name)) {
      return { type: `${name.endsWith('Bool') ? 'bool|' : 'list|'}${shortName($ref).replace(/Or\w+$/, '')}` };
    }
    return { type: SCALAR_TYPES.get(name) ?? shortName($ref) };
  }
  if (type === 'integer') return { type: format ?? 'int64' };
  return { type: format === 'byte' ? 'bytes' : type === 'boolean' ? 'bool' : type, values: definition.enum };
}

const client = new Client();
const snapshot: Snapshot = { minor: await client.minor(), kinds: {}, types: {} };
const { definitions } = await client.get<{ definitions: Record<string, Definition> }>('/openapi/v2');
const typeOfKind = new Map<string, string>();
for (const [name, definition] of Object.entries(definitions)) {
  const fields = Object.entries(definition.properties ?? {}).map(([field, value]) => [field, describe(value)]);
  snapshot.types[shortName(name)] = Object.fromEntries(fields);
  for (const { group, version, kind } of definition['x-kubernetes-group-version-kind'] ?? []) {
    typeOfKind.set(`${group && `${group}/`}${version} ${kind}`, shortName(name));
  }
}
for (const { apiVersion, kind, plural, namespaced, verbs } of await client.servedKinds()) {
  const key = `${apiVersion} ${kind}`;
  const type = typeOfKind.get(key);
  if (!type) throw new Error(`the OpenAPI document of 1.${snapshot.minor} lacks ${key}`);
  if (!verbs.includes('create') || !verbs.includes('list')) continue;
  const { warnings } = await client.send('GET', `${apiRoot(apiVersion)}/${plural}?limit=1`);
  const minorAfter = (words: string): number | undefined =>
    Number(new RegExp(`${words} in v1\\.(\\d+)`).exec(warnings.join())?.[1]) || undefined;
  const [deprecated, removed] = [minorAfter('deprecated'), minorAfter('unavailable')];
  snapshot.kinds[key] = { type, namespaced, served: true, deprecated, removed };
}
client.close();
console.log(JSON.stringify(snapshot));
