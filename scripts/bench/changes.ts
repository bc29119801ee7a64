import { execFileSync } from 'node:child_process';
import { readFiles } from '../../src/cli/read-files.ts';
import { STORE_CHART } from '../../src/kube/change/fixtures/chart.ts';
import { compareManifests } from '../../src/kube/change/fixtures/compare.ts';
import { readManifests } from '../../src/kube/manifest.ts';
import { corpusPath, hasTool } from '../conformance/suite.ts';
import { type Bench, median, ms, NO_CHART, timed } from './bench.ts';
import { keystrokeTimes, openApp, openChart, prepareField } from './page.ts';

const CHART = 'argoproj+argo-cd';
const FIELD = 'server.priorityClassName';
const VALUE = 'typed-000';
const KEYSTROKES = 15;
const OBJECTS = 200;

/** Two pages are typed in by turns, so that a change in the machine's load affects both alike. */
async function typing(bench: Bench): Promise<void> {
  const title = `Keystroke with a dump as the baseline, ${CHART}`;
  const folder = corpusPath('charts', CHART);
  if (!folder || !hasTool('helm')) return bench.report(title, NO_CHART);
  const buffer = execFileSync('helm', ['template', 'argo-cd', folder], { maxBuffer: 2 ** 28 });
  const pages = [await openApp(bench), await openApp(bench)];
  for (const [index, page] of pages.entries()) {
    await openChart(page, readFiles(folder));
    if (index) {
      await page.getByRole('tab', { name: 'Changes' }).click();
      await page.getByRole('button', { name: 'Compare with a cluster' }).click();
      await page
        .getByRole('dialog')
        .locator('[type=file]')
        .setInputFiles({ name: 'dump.yaml', mimeType: 'text/yaml', buffer });
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
      await page.getByRole('tab', { name: 'Manifests' }).click();
    }
    await prepareField(page, FIELD, VALUE);
  }
  const times: number[][] = [[], []];
  for (let round = 0; round < 2; round++) {
    for (const [index, page] of pages.entries()) {
      times[index]?.push(...(await keystrokeTimes(page, VALUE, KEYSTROKES)).map((time) => time.page));
    }
  }
  const [without = 0, withDump = 0] = times.map(median);
  bench.report(title, `${ms(withDump)}, ${(withDump / without).toFixed(2)} times as long as without (${ms(without)})`);
  for (const page of pages) await page.close();
}

/** Every object changes, and each workload reads a ConfigMap that changes too. */
function timeToCompare(count: number): number {
  const side = (mark: string): string =>
    Array.from({ length: count / 2 }, (_, index) =>
      `${STORE_CHART['templates/store.yaml']}---\n${STORE_CHART['templates/config.yaml']}`
        .replace(/ *\{\{- with[\s\S]*end \}\}\n/, '')
        .replaceAll('{{ .Release.Name }}', `store-${index}`)
        .replace('{{ .Values.size }}', '1Gi')
        .replace(/\{\{ .*? \}\}/g, mark),
    ).join('---\n');
  const times = Array.from({ length: 5 }, () => {
    const [before, after] = [readManifests(side('old')).manifests, readManifests(side('new')).manifests];
    return timed(() => compareManifests(before, after));
  });
  return median(times);
}

export async function changes(bench: Bench): Promise<void> {
  await typing(bench);
  timeToCompare(OBJECTS);
  const [few, many] = [timeToCompare(OBJECTS), timeToCompare(10 * OBJECTS)];
  bench.report(
    'Comparing ten times the objects',
    `${(many / few).toFixed(1)} times the time (${ms(few)} for ${OBJECTS})`,
  );
}
