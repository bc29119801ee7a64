import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Json } from '../../../src/data/json.ts';
import type { HelmVersion } from '../../../src/formats/addon.ts';
import type { RecordedCase } from '../../../src/formats/helm/fixtures/cases.ts';
import { type Outcome, runHelm, runOurs } from '../helm/compare.ts';
import { anyValue, layeredChart, setArgument } from '../helm/generators.ts';
import { withScratchChart } from '../helm/scratch-chart.ts';
import { mayDropKey, withEachHelm } from '../helm/versions.ts';
import type { Suite } from '../suite.ts';

const seed = Number(process.env.ADDONSMITH_SEED ?? 1);
const COUNTS = { values: 3000, charts: 100, sets: 100 };
const ALL = (): boolean => true;
/** Each pipeline, with the values that it is tried on. */
const PIPELINES: Record<string, (value: Json) => boolean> = {
  toYaml: ALL,
  toYamlPretty: ALL,
  toJson: ALL,
  // Helm crashes on a null.
  toToml: (value) => value !== null,
  // Reading U+2028 as a line break is a known difference: see docs/helm.md.
  'dict "a" | toYaml | fromYaml | toJson': (value) => !JSON.stringify(value).includes('\u2028'),
};

function runBoth(row: Omit<RecordedCase, 'name'>, helm: HelmVersion): [ours: Outcome, helm: Outcome] {
  return withScratchChart(row, (testCase) => [runOurs({ ...testCase, helm }), runHelm({ ...testCase, helm })]);
}

/** One Helm run takes all the values, and prints a line for each. */
function comparePipeline(pipeline: string, values: unknown[], version: HelmVersion): void {
  const template = `{{ range (.Files.Get "values.json" | fromJsonArray) }}\n# {{ .value | ${pipeline} | b64enc }}{{ end }}`;
  const files = { 'values.json': JSON.stringify(values.map((value) => ({ value }))), 'templates/all.yaml': template };
  const [ours = [], helm = []] = runBoth({ files }, version).map((outcome) => {
    if (outcome.error !== undefined) throw new Error(outcome.error);
    return outcome.text
      .split('\n')
      .slice(2, -1)
      .map((line) => Buffer.from(line.slice(2), 'base64').toString());
  });
  assert.equal(helm.length, values.length);
  const faults = values
    .map((value, at) => ({ value, ours: ours[at], helm: helm[at] }))
    .filter((row) => row.ours !== row.helm);
  const [shortest] = faults.map((fault) => JSON.stringify(fault)).sort((a, b) => a.length - b.length);
  assert.ok(!shortest, `${faults.length} differ, such as ${shortest}`);
}

function compareChart(row: Omit<RecordedCase, 'name'>, version: HelmVersion): void {
  const [ours, helm] = runBoth(row, version).map((outcome) => (outcome.error === undefined ? outcome.text : 'refused'));
  assert.ok(ours === helm, `${JSON.stringify(row)}\nours: ${ours}\nHelm: ${helm}`);
}

export const suite: Suite = {
  name: 'Helm: generated values, charts and --set arguments',
  tools: ['helm'],
  run: (whole) =>
    withEachHelm(whole, async (helm, report) => {
      const values = fc.sample(anyValue, { seed, numRuns: COUNTS.values });
      for (const [pipeline, takes] of Object.entries(PIPELINES)) {
        await report.check(pipeline, () => comparePipeline(pipeline, values.filter(takes), helm));
      }
      for (const [index, row] of fc.sample(layeredChart, { seed, numRuns: COUNTS.charts }).entries()) {
        await report.check(`chart ${index}`, () => compareChart(row, helm));
      }
      const files = { 'templates/values.yaml': 'values: {{ toJson .Values }}' };
      for (const argument of fc.sample(setArgument, { seed, numRuns: COUNTS.sets })) {
        if (mayDropKey(helm, argument)) continue;
        await report.check(`--set ${argument}`, () => compareChart({ files, set: [argument] }, helm));
      }
      report.figure(`seed ${seed}: ${COUNTS.values} values, ${COUNTS.charts} charts, ${COUNTS.sets} --set arguments`);
    }),
};
