import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expectSame, runHelm, runOurs } from '../helm/compare.ts';
import { withEachHelm } from '../helm/versions.ts';
import { type Suite, sharedPath } from '../suite.ts';

/** Faults that we word ourselves: how our message and Helm's each name them. */
const SAME_FAULTS: [ours: RegExp, helm: RegExp][] = [
  [/^generated must be a time/, /cannot load Chart\.lock: .*parsing time/],
  [/refers to urn:/, /failing loading "urn:/],
];

export const suite: Suite = {
  name: 'Helm: charts on which the versions differ, or that are easy to get wrong',
  tools: ['helm'],
  async run(whole) {
    const folder = sharedPath('cases', 'helm-edges');
    if (!folder) return whole.skip('the suite', 'needs the recorded cases');
    await withEachHelm(whole, async (helm, report) => {
      for (const name of readdirSync(folder)) {
        await report.check(name, () => {
          const chart = join(folder, name);
          const valuesFiles = [join(chart, 'overrides.yaml')].filter((file) => existsSync(file));
          const testCase = { chart, valuesFiles, kubeVersion: '1.33.4-eks-1', helm };
          const [ours, theirs] = [runOurs(testCase), runHelm(testCase)];
          const fault = SAME_FAULTS.find(([, said]) => said.test(theirs.error ?? ''));
          if (fault) assert.match(ours.error ?? 'we render', fault[0]);
          // A packager may add build metadata to the version that Helm reports.
          else
            expectSame(
              ours,
              theirs.error === undefined ? { text: theirs.text.replace(/(?<=v\d\.\d+\.\d+)\+[\w-]+/, '') } : theirs,
            );
        });
      }
    });
  },
};
