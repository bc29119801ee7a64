import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../src/data/json.ts';
import { readValues } from '../../src/data/yaml/values.ts';

export const CATALOG_FOLDER = join(import.meta.dirname, '../../src/catalog');

export function readCatalogFile(...path: string[]): JsonObject {
  return readValues(readFileSync(join(CATALOG_FOLDER, ...path), 'utf8'), 'go');
}

function catalogIds(): string[] {
  const folders = readdirSync(CATALOG_FOLDER, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.map(({ name }) => name).sort();
}

/** What `src/sources/catalog.ts` loads: every entry and every starter set. */
export function buildIndex(): JsonObject {
  const { sets } = readCatalogFile('starter-sets.yaml') as { sets: { members: JsonObject[] }[] };
  return {
    entries: catalogIds().map((id) => ({ id, ...readCatalogFile(id, 'entry.yaml') })),
    starterSets: sets.map((set) => ({ ...set, members: set.members.map((member) => ({ values: {}, ...member })) })),
  };
}
