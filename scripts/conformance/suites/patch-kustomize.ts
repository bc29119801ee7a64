import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { setValue } from '../../../src/data/yaml/edit.ts';
import { Cursor } from '../../../src/kube/cursor.ts';
import { applyCase, comparable, type PatchCase, readCases } from '../../../src/kube/edit/fixtures/cases.ts';
import { patchFailed, patchUnmatched } from '../../../src/kube/edit/rules.ts';
import { idOf } from '../../../src/kube/edit/target.ts';
import { type Manifest, readManifests } from '../../../src/kube/manifest.ts';
import { podTemplateOf } from '../../../src/kube/pod-spec.ts';
import { Generator } from '../patch/generate.ts';
import { buildWithKustomize } from '../patch/kustomize.ts';
import { corpusPath, type Report, type Suite } from '../suite.ts';

const SEED = Number(process.env.ADDONSMITH_SEED ?? 1);
const CASES_PER_CHART = 30;
/** Each failing case takes a build of its own. */
const FAILURES_PER_CHART = 2;
const MAX_OBJECT_LENGTH = 20_000;
const RECORDED = join(import.meta.dirname, '../../../src/kube/edit/fixtures/cases.yaml');

function render(chart: string): Manifest[] {
  const { stdout } = spawnSync('helm', ['template', 'rel', chart, '-n', 'demo'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const { manifests, findings } = readManifests(stdout);
  // kustomize refuses an object with a repeated key, whatever the patches.
  const isFlawed = ({ line, endLine }: Manifest): boolean =>
    findings.some(({ outputLine = 0 }) => line <= outputLine && outputLine <= endLine);
  const usable = manifests.filter(
    (manifest) => manifest.name && manifest.text.length < MAX_OBJECT_LENGTH && !isFlawed(manifest),
  );
  return [...new Map(usable.map((manifest) => [JSON.stringify(idOf(manifest.object)), manifest])).values()];
}

/** A few of a chart's objects, under names that no other case has, with patches for them. */
function generateCase(all: Manifest[], generator: Generator, suffix: string): PatchCase {
  const rich = all.filter(({ object, kind }) => kind === 'Service' || podTemplateOf(new Cursor(object)));
  const chosen = new Set([
    ...generator.some(2, () => generator.pick(rich.length ? rich : all)),
    ...generator.some(2, () => generator.pick(all)),
  ]);
  const manifests = [...chosen]
    .map(({ text, name }) => setValue(text, ['metadata', 'name'], name + suffix, 'go'))
    .join('---\n');
  const objects = readManifests(manifests).manifests.map(({ object }) => object);
  return { manifests, patches: generator.some(3, () => generator.patch(objects)), images: generator.images(objects) };
}

/** kustomize also fails where a patch without a target is for no object, which here is a warning. */
function shouldFail({ patches = [] }: PatchCase, { problems }: ReturnType<typeof applyCase>): boolean {
  return problems.some(
    ({ rule, step }) =>
      rule === patchFailed || (rule === patchUnmatched && step.key === 'patches' && !patches[step.index]?.target),
  );
}

function explained(given: PatchCase, compare: () => void): void {
  try {
    compare();
  } catch (error) {
    const patches = (given.patches ?? []).map(({ text, target }) => `target: ${JSON.stringify(target)}\n${text}`);
    throw new Error([(error as Error).message, ...patches, JSON.stringify(given.images)].join('\n'));
  }
}

async function compareChart(
  report: Report,
  chart: string,
  all: Manifest[],
  generator: Generator,
): Promise<{ applied: PatchCase[]; refused: number }> {
  const cases = Array.from({ length: CASES_PER_CHART }, (_, index) => {
    const suffix = `-case${index}`;
    const given = generateCase(all, generator, suffix);
    return { given, suffix, ours: applyCase(given) };
  });
  const passing = cases.filter(({ given, ours }) => !shouldFail(given, ours));
  const together = buildWithKustomize(passing.map(({ given }) => given));
  for (const { given, suffix, ours } of passing) {
    await report.check(`${chart}${suffix}`, () =>
      explained(given, () => {
        const built = typeof together === 'string' ? buildWithKustomize([given]) : together;
        assert(typeof built !== 'string', `kustomize fails: ${built}`);
        const theirs = built.filter((object) => idOf(object).name.endsWith(suffix));
        assert.deepEqual(comparable(ours.objects), comparable(theirs));
      }),
    );
  }
  const failing = cases.filter((each) => !passing.includes(each)).slice(0, FAILURES_PER_CHART);
  for (const { given, suffix, ours } of failing) {
    const reasons = ours.problems.map(({ message }) => message).join(' ');
    await report.check(`${chart}${suffix}`, () =>
      explained(given, () => assert(typeof buildWithKustomize([given]) === 'string', `only we fail: ${reasons}`)),
    );
  }
  return { applied: passing.map(({ given }) => given), refused: failing.length };
}

export const suite: Suite = {
  name: 'Patches and images against kubectl kustomize: recorded cases, and generated ones over public charts',
  tools: ['kubectl', 'helm'],
  async run(report) {
    for (const [name, recorded] of readCases(readFileSync(RECORDED, 'utf8'))) {
      await report.check(name, () => {
        const built = buildWithKustomize([recorded]);
        assert.deepEqual(typeof built === 'string' ? undefined : comparable(built), recorded.want);
      });
    }
    const folder = corpusPath('catalog');
    if (!folder) return report.skip('the public charts', 'ADDONSMITH_CORPUS has no catalog folder');
    const counts = { charts: 0, cases: 0, patches: 0, images: 0, refused: 0 };
    for (const [index, chart] of readdirSync(folder).sort().entries()) {
      const all = render(join(folder, chart));
      // Some charts do not render without values.
      if (!all.length) continue;
      const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed: SEED * 1000 + index, numRuns: 2003 });
      let next = 0;
      const { applied, refused } = await compareChart(
        report,
        chart,
        all,
        new Generator(() => (numbers[next++ % numbers.length] ?? 0) / 2 ** 30),
      );
      counts.charts++;
      counts.cases += applied.length;
      counts.patches += applied.flatMap(({ patches = [] }) => patches).length;
      counts.images += applied.flatMap(({ images = [] }) => images).length;
      counts.refused += refused;
    }
    report.figure(
      `${counts.charts} charts: ${counts.cases} kustomizations with ${counts.patches} patches and ${counts.images} images were compared, and ${counts.refused} that we refuse`,
    );
  },
};
