import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { compareManifests } from '../../../src/kube/change/fixtures/compare.ts';
import { type Suite, sharedPath } from '../suite.ts';

interface Case {
  name: string;
  before: string;
  live: string;
  after: string;
  action: string;
  restarts: boolean;
}

export const suite: Suite = {
  name: 'Updates against the recorded verdicts of kube-apiserver 1.34',
  tools: [],
  async run(report) {
    const file = sharedPath('cases/updates-1.34.jsonl');
    if (!file) return report.skip('the recorded updates', 'ADDONSMITH_SHARED has no cases/updates-1.34.jsonl');
    for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
      const { name, after, action, restarts, ...baselines }: Case = JSON.parse(line);
      for (const side of ['before', 'live'] as const) {
        await report.check(`${name}, from ${side}`, () => {
          const verdicts = compareManifests(baselines[side], after).pairs.map(({ change }) => [
            change.action,
            change.restarts,
          ]);
          assert.deepEqual(verdicts, [[action, restarts]]);
        });
      }
    }
  },
};
