import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getKey, isObject, type JsonObject } from '../../src/data/json.ts';
import { readValues } from '../../src/data/yaml/values.ts';
import { readGuide } from '../../src/fields/guide/guide.ts';
import type { GuideTexts } from '../../src/sources/guide.ts';

export const CATALOG_FOLDER = join(import.meta.dirname, '../../src/catalog');

function readCatalogFile(...path: string[]): JsonObject {
  return readValues(readFileSync(join(CATALOG_FOLDER, ...path), 'utf8'), 'go');
}

function catalogIds(): string[] {
  const folders = readdirSync(CATALOG_FOLDER, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.map(({ name }) => name).sort();
}

/** Under `tsx`, this stands in for `src/sources/guide-texts.ts`, which needs the bundler. */
export function readGuideTexts(): GuideTexts {
  return new Map(catalogIds().map((id) => [id, readFileSync(join(CATALOG_FOLDER, id, 'guide.yaml'), 'utf8')]));
}

/** `values` on top of `base`, as Helm merges two values files. */
export function layValues(base: JsonObject, values: JsonObject): JsonObject {
  const laid = Object.entries(values).map(([key, value]) => {
    const below = getKey(base, key);
    return [key, isObject(value) && isObject(below) ? layValues(below, value) : value];
  });
  return { ...base, ...Object.fromEntries(laid) };
}

interface Member {
  id: string;
  preset: string;
  values?: JsonObject;
}

/** A member with its preset's values worked in, so that adding a set needs no guide. */
function withPreset({ id, preset, values = {} }: Member): JsonObject {
  const found = readGuide(readCatalogFile(id, 'guide.yaml')).presets.find((candidate) => candidate.id === preset);
  if (!found) throw new Error(`The guide of ${id} has no preset ${preset}.`);
  return { id, values: layValues(found.values, values) };
}

/** What `src/sources/catalog.ts` loads: every entry and every starter set. */
export function buildIndex(): JsonObject {
  const { sets } = readCatalogFile('starter-sets.yaml') as unknown as { sets: { members: Member[] }[] };
  return {
    entries: catalogIds().map((id) => ({ id, ...readCatalogFile(id, 'entry.yaml') })),
    starterSets: sets.map((set) => ({ ...set, members: set.members.map(withPreset) })),
  };
}

/**
 * A test case for a rule: values that are applied on top of the guide's first preset to trigger it. If `clears` is
 * absent, the rule's own suggestion must clear the finding.
 */
export interface RuleCase {
  fires: JsonObject;
  clears?: JsonObject;
  kubeVersion?: string;
}

/** By the id of the rule. */
export function readRuleCases(id: string): Record<string, RuleCase> {
  return readCatalogFile(id, 'rule-cases.yaml') as unknown as Record<string, RuleCase>;
}
