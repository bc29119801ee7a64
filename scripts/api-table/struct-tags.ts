/**
 * Usage: npx tsx scripts/api-table/struct-tags.ts KUBERNETES_API_CLONE
 *
 * Writes what the Go source says of a field and the OpenAPI document does not say of every one: how a patch merges it
 * (merge-keys.generated.json), and whether it is a pointer (pointers.generated.json). The newest declaration counts.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import generated from '../../src/kube/api/table.generated.json';
import { structName } from '../../src/kube/api/table.ts';
import { NEWEST_MINOR, OLDEST_MINOR } from '../../src/kube/versions.ts';
import { snapshotFromSource } from './from-source.ts';
import { type FieldFacts, formatSection } from './snapshot.ts';

const [clone] = process.argv.slice(2);
if (!clone) throw new Error('usage: struct-tags.ts KUBERNETES_API_CLONE');

const structs = new Map<string, Record<string, FieldFacts>>();
for (let minor = OLDEST_MINOR; minor <= NEWEST_MINOR; minor++) {
  const types = Object.entries(snapshotFromSource(clone, minor).types).filter(([type]) => type in generated.types);
  // A stable type is read last, so that it wins over a beta type of the same name.
  const isStable = ([type]: [string, unknown]): number => Number(/\.v\d+\./.test(type));
  for (const [type, fields] of types.sort((a, b) => isStable(a) - isStable(b))) {
    structs.set(structName(type), { ...structs.get(structName(type)), ...fields });
  }
}

const mergeKeys: Record<string, FieldFacts['patch']> = {};
const pointers: Record<string, string> = {};
for (const [struct, fields] of structs) {
  if (struct.endsWith('Status')) continue;
  for (const [name, { patch }] of Object.entries(fields)) if (patch) mergeKeys[`${struct}.${name}`] = patch;
  const names = Object.keys(fields).filter((name) => fields[name]?.pointer);
  if (names.length) pointers[struct] = names.join(' ');
}
const folder = join(import.meta.dirname, '../../src/kube/api');
writeFileSync(join(folder, 'merge-keys.generated.json'), `${formatSection(mergeKeys)}\n`);
writeFileSync(join(folder, 'pointers.generated.json'), `${formatSection(pointers)}\n`);
