import { deepEqual, equal, ok } from 'node:assert/strict';
import type { Finding } from '../../../src/data/finding.ts';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import { formatPath } from '../../../src/data/path.ts';
import { withValue } from '../../../src/data/update.ts';
import { leavesOf } from '../../../src/fields/form/tree.ts';
import { settingsOf } from '../../../src/fields/guide/guide.ts';
import { listAt, typesOf } from '../../../src/fields/shape/schema.ts';
import { resolve } from '../../../src/project/resolve.ts';
import { Library } from '../../../src/sources/library.ts';
import { layValues, type RuleCase, readRuleCases } from '../../catalog/files.ts';
import {
  type CatalogChart,
  chosenEntries,
  engine,
  findingsOf,
  library,
  openChart,
  projectOf,
} from '../catalog/charts.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Catalogue: each guide fits its upstream chart, and each rule fires and clears',
  tools: [],
  async run(report) {
    const counts = { guides: 0, settings: 0, rules: 0 };
    for (const entry of chosenEntries(report)) {
      const chart = openChart(entry);
      await report.check(`${entry.id} has all that its guide names`, () => checkFit(chart));
      await report.check(`${entry.id} keeps every other value in the form`, () => checkReach(chart));
      await report.check(`${entry.id} passes on the keys that it does not name`, () => checkFreeKeys(chart));
      const cases = Object.entries(readRuleCases(entry.id));
      for (const [rule, ruleCase] of cases) {
        await report.check(`${entry.id}: ${rule}`, () => checkRule(chart, rule, ruleCase));
      }
      counts.guides++;
      counts.settings += settingsOf(chart.guide).length;
      counts.rules += cases.length;
    }
    report.figure(`${counts.guides} guides with ${counts.settings} settings and ${counts.rules} rules`);
  },
};

/** Checks that the guide names nothing that the chart lacks, since the form would silently drop it. */
function checkFit({ entry, source, guide }: CatalogChart): void {
  const { addon, fields } = library.load(source);
  equal(addon.version, entry.version);
  const shown = fields.form.groups.slice(0, guide.groups.length).flatMap((group) => group.fields);
  deepEqual(
    shown.map(({ path }) => formatPath(path)),
    settingsOf(guide).map(({ path }) => formatPath(path)),
  );
  deepEqual(fields.form.presets, guide.presets);
}

/** Checks the keys that the chart's files do not declare: under some preset, a value for each must reach the output. */
function checkFreeKeys(chart: CatalogChart): void {
  const outputOf = (values: Json): string | undefined =>
    engine.evaluate(resolve(projectOf([[chart, values as JsonObject]], '1.34')))[0]?.output?.text;
  const unread = settingsOf(chart.guide).filter(
    ({ path, anchor, schema }) =>
      path.length > anchor.length &&
      !chart.guide.presets.some(({ values }) => {
        const tried = [values, ...samplesFor(schema).map((value) => withValue(values, path, value))];
        return new Set(tried.map(outputOf).filter(Boolean)).size > 1;
      }),
  );
  deepEqual(
    unread.map(({ path }) => formatPath(path)),
    [],
  );
}

function samplesFor(schema: JsonObject): Json[] {
  if (typesOf(schema).includes('boolean')) return [true, false];
  if (typesOf(schema)[0] !== 'string') return [1, 2];
  return ['text', ...listAt(schema, 'examples'), ...listAt(schema, 'enum')];
}

function checkReach({ source, guide }: CatalogChart): void {
  const unguided = new Library(new Map());
  unguided.provide({ source, files: library.load(source).files });
  const namesIn = (of: Library): string[] =>
    leavesOf(of.load(source).fields.form.groups.flatMap(({ fields }) => fields)).map(({ path }) => formatPath(path));
  const names = namesIn(library);
  const unique = new Set(names);
  equal(unique.size, names.length, 'a value has two fields');
  // A setting that is a map or a YAML editor stands in for the fields below it.
  const guided = settingsOf(guide).map(({ path }) => `${formatPath(path)}.`);
  const lost = namesIn(unguided).filter((name) => !unique.has(name) && !guided.some((path) => name.startsWith(path)));
  deepEqual(lost, []);
}

function checkRule(chart: CatalogChart, rule: string, { fires, clears, kubeVersion = '1.34' }: RuleCase): void {
  const findingFor = (values: JsonObject): Finding | undefined => {
    const findings = findingsOf(projectOf([[chart, values]], kubeVersion));
    deepEqual(
      findings.filter((finding) => finding.rule === 'invalid-rule'),
      [],
    );
    return findings.find((finding) => finding.rule === rule);
  };
  const broken = layValues(chart.guide.presets[0]?.values ?? {}, fires);
  const { field, suggestion } = findingFor(broken) ?? {};
  ok(field, 'it does not fire');
  ok(clears !== undefined || suggestion !== undefined, 'it suggests no value');
  if (clears) equal(findingFor(layValues(broken, clears)), undefined, 'it does not clear');
  if (suggestion === undefined) return;
  equal(findingFor(withValue(broken, field, suggestion) as JsonObject), undefined, 'its suggestion does not clear it');
}
