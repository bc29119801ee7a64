import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { readFiles } from '../../../src/cli/read-files.ts';
import type { Finding } from '../../../src/data/finding.ts';
import type { Json } from '../../../src/data/json.ts';
import { formatPath, overlaps } from '../../../src/data/path.ts';
import { type Leaf, leavesOf } from '../../../src/data/path-set.ts';
import { withoutValue, withValue } from '../../../src/data/update.ts';
import { readValues } from '../../../src/data/yaml/values.ts';
import { createEngine } from '../../../src/engine/engine.ts';
import { CHECKSUM } from '../../../src/pipeline/review/experiment.ts';
import { ineffectiveValue } from '../../../src/pipeline/review/rules.ts';
import { addAddon } from '../../../src/project/add-addon.ts';
import { newProject } from '../../../src/project/project.ts';
import { resolve } from '../../../src/project/resolve.ts';
import { runHelm } from '../helm/compare.ts';
import { corpusPath, type Report, type Suite } from '../suite.ts';

const SEED = Number(process.env.ADDONSMITH_SEED ?? 1);
const EDITS_PER_CHART = Number(process.env.ADDONSMITH_EDITS ?? 4);

interface Chart {
  name: string;
  folder: string;
  /** Every finding for a values text, or undefined where the render fails. */
  findings(values: string): Finding[] | undefined;
  /** Whether Helm prints the same for both. Undefined where it refuses one of them. */
  isSame(values: Json, other: Json): boolean | undefined;
}

/** Helm judges both halves of the rule that an override either changes the output or gets a finding. */
export const suite: Suite = {
  name: 'Settings without an effect, on public charts against Helm',
  tools: ['helm'],
  async run(report) {
    const charts = process.env.ADDONSMITH_CHARTS ?? corpusPath('charts');
    if (!charts) return report.skip('the suite', 'ADDONSMITH_CORPUS has no charts');
    const scratch = mkdtempSync(join(tmpdir(), 'addonsmith-review-'));
    const counts = { cases: 0, claims: 0, changing: 0, idle: 0, explained: 0 };
    try {
      for (const name of readdirSync(charts).filter((each) => existsSync(join(charts, each, 'Chart.yaml')))) {
        const chart = await openChart(name, join(charts, name), scratch);
        await checkClaims(chart, report, counts);
        await checkEdits(chart, report, counts);
      }
    } finally {
      rmSync(scratch, { recursive: true });
    }
    report.figure(`${counts.cases} ci/ values files: ${counts.claims} values are said to have no effect`);
    report.figure(
      `seed ${SEED}: ${counts.changing} edits change Helm's output, and ${counts.idle} do not; ` +
        `${counts.explained} of those are told what they wait for`,
    );
  },
};

async function checkClaims(chart: Chart, report: Report, counts: Record<'cases' | 'claims', number>): Promise<void> {
  const ci = join(chart.folder, 'ci');
  for (const file of existsSync(ci) ? readdirSync(ci).filter((each) => /\.ya?ml$/.test(each)) : []) {
    const text = readFileSync(join(ci, file), 'utf8');
    counts.cases++;
    for (const { rule, field, message } of chart.findings(text) ?? []) {
      if (rule !== ineffectiveValue.id || !field) continue;
      counts.claims++;
      const values = readValues(text, 'go');
      await report.check(`${chart.name} ${file}: ${message}`, () =>
        assert(chart.isSame(values, withoutValue(values, field)), 'Helm prints something else without it'),
      );
    }
  }
}

/** Changes one default at a time. */
async function checkEdits(
  chart: Chart,
  report: Report,
  counts: Record<'changing' | 'idle' | 'explained', number>,
): Promise<void> {
  const file = join(chart.folder, 'values.yaml');
  const defaults = existsSync(file) ? readValues(readFileSync(file, 'utf8'), 'go') : {};
  const leaves = leavesOf(defaults, 'whole-lists').filter(({ value }) => typeof value !== 'object');
  if (!leaves.length) return;
  for (const index of fc.sample(fc.nat(leaves.length - 1), { seed: SEED, numRuns: EDITS_PER_CHART, unbiased: true })) {
    const { path, value } = leaves[index] as Leaf;
    const other = typeof value === 'boolean' ? !value : typeof value === 'number' ? value + 1 : `${value}1`;
    const values = withValue({}, path, other);
    const isSame = chart.isSame({}, values);
    if (isSame === undefined) continue;
    const own = chart.findings(JSON.stringify(values))?.filter(({ field }) => field?.length && overlaps(field, path));
    counts[isSame ? 'idle' : 'changing']++;
    if (isSame && own?.some(({ message }) => / while | because /.test(message))) counts.explained++;
    await report.check(`${chart.name} ${formatPath(path)}=${other}`, () => {
      if (isSame) assert(own?.length, 'it changes nothing, and has no finding');
      else assert(!own?.some(({ rule }) => rule === ineffectiveValue.id), "it changes Helm's output");
    });
  }
}

async function openChart(name: string, folder: string, scratch: string): Promise<Chart> {
  const engine = createEngine(new Map());
  const { source } = await engine.openSource(readFiles(folder), '', name);
  const empty = newProject('1.34.0');
  const printed = new Map<string, string[] | undefined>();
  const helm = (values: Json): string[] | undefined => {
    writeFileSync(join(scratch, 'values.yaml'), JSON.stringify(values));
    const outcome = runHelm({ chart: folder, valuesFiles: [join(scratch, 'values.yaml')], kubeVersion: '1.34.0' });
    return outcome.error === undefined ? outcome.text.replace(CHECKSUM, '').split('\n') : undefined;
  };
  return {
    name,
    folder,
    findings(values) {
      const environment = resolve(addAddon(empty, { source, name: 'rel', version: '', values }).project);
      const [result] = engine.evaluate(environment);
      return result?.output && [...result.findings, ...(engine.review(environment)[0] ?? [])];
    },
    isSame(values, other) {
      const cached = (run: number): string[] | undefined => {
        const id = JSON.stringify([run, values]);
        if (!printed.has(id)) printed.set(id, helm(values));
        return printed.get(id);
      };
      const first = cached(1);
      const second = first && helm(other);
      if (!first || !second) return undefined;
      // A line that differs between two of Helm's own runs is random.
      return (
        first.length === second.length && first.every((line, at) => line === second[at] || line !== cached(2)?.[at])
      );
    },
  };
}
