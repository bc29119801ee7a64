import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import { kopsFormat } from '../../../src/formats/kops/format.ts';
import { renderAsking } from '../kops/asking.ts';
import { expectSameText, readRecorded } from '../kops/objects.ts';
import { readTestClusters, recordingOf } from '../kops/test-clusters.ts';
import { corpusPath, type Report, type Suite } from '../suite.ts';

async function compareRelease(report: Report, checkout: string, version: string): Promise<void> {
  const files = readFiles(join(checkout, 'upup/models/cloudup/resources/addons'));
  const clusters = readTestClusters(join(checkout, 'tests/integration/update_cluster'), version);
  const counts = { all: 0, equal: 0 };
  for (const { path: entry } of kopsFormat.entries(files)) {
    const addon = kopsFormat.load(kopsFormat.select(files, entry), entry, 'addons');
    for (const cluster of clusters) {
      const path = recordingOf(entry, cluster);
      if (!path) continue;
      counts.all++;
      const name = `${version} ${entry} for ${cluster.folder}`;
      const { text, asked } = renderAsking(addon, cluster.completed, cluster);
      if (text === undefined) {
        report.unjudged(name, `the test data lacks ${asked.at(-1)}`);
        continue;
      }
      await report.check(name, () => {
        expectSameText(text, readRecorded(path));
        counts.equal++;
      });
    }
  }
  report.figure(`${version}: ${counts.equal} of ${counts.all} recordings are equal`);
}

export const suite: Suite = {
  name: 'kOps: the addon templates of older releases against their integration test data, byte for byte',
  tools: [],
  async run(report) {
    const corpus = corpusPath();
    const folders = corpus ? readdirSync(corpus).filter((folder) => /^kops-1\.\d+\.\d+$/.test(folder)) : [];
    if (!corpus || !folders.length)
      return report.skip('the suite', 'needs a checkout such as kops-1.34.3 in the corpus');
    for (const folder of folders) await compareRelease(report, join(corpus, folder), folder.slice('kops-'.length));
  },
};
