import { ok, strictEqual } from 'node:assert';
import { readFiles } from '../../../src/cli/read-files.ts';
import { describeFields } from '../../../src/fields/describe.ts';
import type { Addon } from '../../../src/formats/addon.ts';
import { kopsFormat } from '../../../src/formats/kops/format.ts';
import { renderAsking } from '../kops/asking.ts';
import { expectSameText, readRecorded } from '../kops/objects.ts';
import { readTestClusters, recordingOf, type TestCluster } from '../kops/test-clusters.ts';
import { corpusPath, type Report, type Suite } from '../suite.ts';

async function compare(report: Report, entry: string, addon: Addon, clusters: TestCluster[]): Promise<void> {
  const outcomes = new Map<string, number>();
  for (const cluster of clusters) {
    const path = recordingOf(entry, cluster);
    if (!path) continue;
    const name = `${entry} for ${cluster.folder}`;
    await report.check(name, () => {
      const { text, asked } = renderAsking(addon, cluster.completed, cluster);
      ok(text !== undefined, `it asks for ${asked.at(-1)}`);
      expectSameText(text, readRecorded(path));
      strictEqual(renderAsking(addon, cluster.written, cluster).text, text, "differs without kOps's completed spec");
      const outcome = `with ${asked.join(' and ') || 'nothing typed in'}`;
      outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    });
  }
  const counts = [...outcomes].map(([outcome, count]) => `${count} ${outcome}`);
  report.figure(`${entry}: ${counts.join(', ') || 'no recording'}`);
}

export const suite: Suite = {
  name: "kOps: the addon templates of v1.36.2 against kOps's integration test data, byte for byte",
  tools: [],
  async run(report) {
    const addons = corpusPath('kops/upup/models/cloudup/resources/addons');
    const tests = corpusPath('kops/tests/integration/update_cluster');
    if (!addons || !tests) return report.skip('the suite', 'needs kubernetes/kops v1.36.2 as kops in the corpus');
    const files = readFiles(addons);
    const clusters = readTestClusters(tests);
    const entries = kopsFormat.entries(files);
    report.figure(`${entries.length} templates, ${clusters.length} clusters`);
    for (const { path: entry } of entries) {
      const addon = kopsFormat.load(kopsFormat.select(files, entry), entry, 'addons');
      await report.check(`${entry} has a form, and renders or asks for one of its fields`, () => {
        const paths = describeFields(addon).form.groups.flatMap(({ fields }) =>
          fields.map(({ path }) => path.join('.')),
        );
        ok(paths.length, 'it has no field');
        for (const field of renderAsking(addon, []).asked)
          ok(
            paths.some((path) => field.startsWith(path)),
            `no field ${field}`,
          );
      });
      await compare(report, entry, addon, clusters);
    }
  },
};
