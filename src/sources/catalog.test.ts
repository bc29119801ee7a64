import { describe, expect, test } from 'vitest';
import { buildIndex, readRuleCases } from '../../scripts/catalog/files.ts';
import index from '../catalog/index.generated.json';
import { isDnsLabel } from '../data/names.ts';
import { compile } from '../fields/check/cel.ts';
import { expressionsOf, settingsOf } from '../fields/guide/guide.ts';
import { CATALOG, catalogEntry, PURPOSES, STARTER_SETS, starterValues } from './catalog.ts';
import { findGuide } from './guide.ts';
import { GUIDE_TEXTS } from './guide-texts.ts';

test('the index is up to date: npx tsx scripts/catalog/write-index.ts', () => {
  expect(index).toEqual(buildIndex());
});

describe.each(CATALOG)('$id', (entry) => {
  const upstream = { addresses: [`https://${entry.origins[0]}`], version: '1.0.0' };
  const guide = findGuide({ name: entry.chart, upstream }, GUIDE_TEXTS);
  const settings = settingsOf(guide);
  const rules = [...guide.rules, ...settings.flatMap(({ schema }) => schema.items?.['x-validations'] ?? [])];

  test('has a whole entry', () => {
    expect(entry).toMatchObject({
      title: expect.any(String),
      description: expect.stringMatching(/\.$/),
      repository: expect.stringMatching(/^(https|oci):\/\/.*[^/]$/),
      version: expect.stringMatching(/^v?\d+\.\d+\.\d+$/),
    });
    expect(PURPOSES).toContain(entry.purpose);
    expect(isDnsLabel(entry.namespace)).toBe(true);
  });

  test('has 8 to 20 settings with a label, help and a type, and some presets', () => {
    expect(settings.length).toBeGreaterThanOrEqual(8);
    expect(settings.length).toBeLessThanOrEqual(20);
    expect(settings.filter(({ schema }) => !schema.title || !schema.description || !schema.type)).toEqual([]);
    expect(guide.presets.length).toBeGreaterThan(1);
  });

  test('has valid CEL, and a case for each rule', () => {
    const expressions = [...rules.flatMap(expressionsOf), ...settings.map(({ schema }) => schema['x-when'])];
    const faults = expressions.filter(Boolean).map(compile);
    expect(faults.filter((fault) => typeof fault === 'string')).toEqual([]);
    expect(new Set(Object.keys(readRuleCases(entry.id)))).toEqual(new Set(rules.map(({ id }) => id)));
  });
});

test.each(STARTER_SETS)('the $id set uses every answer, and its examples are well-formed', (set) => {
  expect(set.members.filter(({ id }) => !catalogEntry(id) || catalogEntry(id).retired)).toEqual([]);
  const answers = Object.fromEntries(set.questions.map(({ id }) => [id, ` $& ${id} answer `]));
  const text = JSON.stringify([...starterValues(set, answers)]);
  expect(text).not.toMatch(/\$\{|my-cluster|example\.com/);
  for (const { id, example, pattern } of set.questions) {
    expect(text).toContain(`"$& ${id} answer"`);
    expect(example).toMatch(new RegExp(pattern));
  }
});
