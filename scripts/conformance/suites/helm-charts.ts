import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compareLive } from '../helm/compare.ts';
import { withEachHelm } from '../helm/versions.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

/**
 * Compares every chart in a folder with both Helms: `ADDONSMITH_CHARTS`, or else `charts` in the corpus. A chart runs with
 * its defaults and each of its `ci/*values.yaml`. One that the recorded list names as `OWNER+CHART` runs that list's cases.
 */
export const suite: Suite = {
  name: 'Helm: public charts, compared live',
  tools: ['helm'],
  async run(whole) {
    const folder = process.env.ADDONSMITH_CHARTS ?? corpusPath('charts');
    if (!folder) return whole.skip('the suite', 'set ADDONSMITH_CHARTS to a folder of charts');
    const listed = listedCases();
    const charts = readdirSync(folder).filter(
      (name) => name.endsWith('.tgz') || existsSync(join(folder, name, 'Chart.yaml')),
    );
    await withEachHelm(whole, async (helm, report) => {
      const counts = { same: 0, random: 0, refuses: 0 };
      for (const name of charts) {
        const chart = join(folder, name);
        const own = listed.filter((row) => row.name === name).map((row) => row.values);
        for (const values of own.length ? own : ['-', ...ciValues(chart)]) {
          await report.check(`${name} ${values}`, async () => {
            const valuesFiles = values === '-' ? [] : [join(chart, values)];
            counts[await compareLive({ chart, valuesFiles, kubeVersion: '1.34.0', helm })]++;
          });
        }
      }
      report.figure(
        `${charts.length} charts: ${counts.same} cases byte-identical, ${counts.random} equal but for random parts, ` +
          `${counts.refuses} refused for Helm's reason`,
      );
    });
  },
};

function listedCases(): { name: string; values: string }[] {
  const list = sharedPath('cases', 'helm-charts.tsv');
  const rows = list ? readFileSync(list, 'utf8').trim().split('\n').slice(1) : [];
  return rows.map((row) => {
    const [repository = '', , path = '', values = '-'] = row.split('\t');
    return { name: `${repository.split('/')[0]}+${basename(path)}`, values };
  });
}

function ciValues(chart: string): string[] {
  const files = existsSync(join(chart, 'ci')) ? readdirSync(join(chart, 'ci')) : [];
  return files.filter((file) => file.endsWith('values.yaml')).map((file) => `ci/${file}`);
}
