import assert from 'node:assert/strict';
import { checkManifest } from '../../../src/kube/check.ts';
import { CHANGES } from '../../../src/kube/fixtures/changes.ts';
import { SAMPLE_CRDS, toManifest } from '../../../src/kube/fixtures/samples.ts';
import { Judge } from '../kube/judge.ts';
import type { Suite } from '../suite.ts';

/** The throwaway server lacks these kinds, which another cluster may have. */
const UNSERVED = ['not-checked', 'api-off-by-default'];

export const suite: Suite = {
  name: "Kubernetes checks against the API server, on the unit tests' rows",
  tools: [],
  needsServer: true,
  async run(report) {
    const judge = await Judge.connect();
    try {
      await judge.define(SAMPLE_CRDS);
      for (const { name, after } of CHANGES) {
        const findings = checkManifest(toManifest(after), {
          minor: judge.minor,
          crds: SAMPLE_CRDS,
        });
        if (findings.some(({ rule }) => UNSERVED.includes(rule))) continue;
        const { accepted, message, warnings } = await judge.dryRun(after);
        const error = judge.errorsAmong(findings)[0];
        await report.check(name, () => {
          assert(accepted === !error, accepted ? `the server accepts it, but: ${error?.message}` : message);
          const unmatched = warnings.filter((warning) => !warning.startsWith('tls: '));
          assert(findings.length || !unmatched.length, `the server warns: ${unmatched}`);
        });
      }
    } finally {
      await judge.close();
    }
  },
};
