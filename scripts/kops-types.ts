/**
 * Usage: tsx scripts/kops-types.ts KOPS_CHECKOUT
 *
 * Writes the table that maps the Go fields of kOps's cluster spec to the keys of a v1alpha2 manifest.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

type Struct = Map<string, { type: string; key: string }>;

const ROOTS = ['ClusterSpec', 'InstanceGroupSpec'];
const SCALAR_TYPES = new Map([
  ['resource.Quantity', 'quantity'],
  ['metav1.Duration', 'duration'],
  ...['string', 'bool'].map((name) => [name, name] as const),
  ...['int', 'int32', 'int64', 'uint', 'uint32', 'uint64'].map((name) => [name, 'int'] as const),
]);

function readPackage(folder: string): { structs: Map<string, Struct>; aliases: Map<string, string> } {
  const source = readdirSync(folder)
    .filter((file) => file.endsWith('.go') && !file.endsWith('_test.go'))
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join('\n');
  const structs = new Map<string, Struct>();
  for (const [, name = '', body = ''] of source.matchAll(/^type (\w+) struct ?\{(?:\}|(.*?)^\})/gms)) {
    const fields = [...body.matchAll(/^\t(\w+)\s+(\S+)\s+`[^`]*json:"([^",]+)/gm)];
    structs.set(name, new Map(fields.map(([, field = '', type = '', key = '']) => [field, { type, key }])));
  }
  const aliases = [...source.matchAll(/^type (\w+) (\S+)$/gm)].filter(([, name = '']) => !structs.has(name));
  return { structs, aliases: new Map(aliases.map(([, name = '', type = '']) => [name, type])) };
}

const folder = join(process.argv[2] ?? '.', 'pkg/apis/kops');
const internal = readPackage(folder);
const written = readPackage(join(folder, 'v1alpha2'));
const table = new Map<string, Record<string, string>>();

function describeType(goType: string): string {
  const [, wrapper, inner = ''] = /^(\*|\[\]|map\[\w+\])(.*)/.exec(goType) ?? [];
  if (wrapper) return (wrapper.startsWith('map') ? 'map:' : wrapper) + describeType(inner);
  const alias = internal.aliases.get(goType) ?? written.aliases.get(goType);
  if (alias) return describeType(alias);
  if (!internal.structs.has(goType) && !written.structs.has(goType)) return SCALAR_TYPES.get(goType) ?? 'any';
  addStruct(goType);
  return goType;
}

/** Older templates use the manifest's own layout, so a struct gets the fields of both. `-` marks one without a key. */
function addStruct(name: string): void {
  if (table.has(name)) return;
  const fields: Record<string, string> = {};
  table.set(name, fields);
  const inManifest: Struct = written.structs.get(name) ?? new Map();
  for (const [field, { type, key }] of new Map([...inManifest, ...(internal.structs.get(name) ?? [])])) {
    if (field.startsWith('Legacy') && field !== 'Legacy') continue;
    const sameKey = [...inManifest.values()].some((other) => other.key === key) ? key : '-';
    fields[field] = `${inManifest.get(field)?.key ?? sameKey} ${describeType(type)}`;
  }
}

ROOTS.forEach(addStruct);
const rows = [...table].map(([name, fields]) => `  ${JSON.stringify(name)}: ${JSON.stringify(fields)}`).sort();
writeFileSync(
  join(import.meta.dirname, '../src/formats/kops/spec/types.generated.json'),
  `{\n${rows.join(',\n')}\n}\n`,
);
