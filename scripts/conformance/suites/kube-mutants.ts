/** ADDONSMITH_SEED and ADDONSMITH_MUTANTS choose other mutants; the first kube-apiserver on PATH is the judge. */
import assert from 'node:assert/strict';
import type { Finding } from '../../../src/data/finding.ts';
import type { JsonObject } from '../../../src/data/json.ts';
import { checkManifest } from '../../../src/kube/check.ts';
import { SAMPLE_CRDS, SAMPLES, toManifest } from '../../../src/kube/fixtures/samples.ts';
import { Judge } from '../kube/judge.ts';
import { Mutator } from '../kube/mutate.ts';
import type { Suite } from '../suite.ts';

const SEED = Number(process.env.ADDONSMITH_SEED ?? 1);
const COUNT = Number(process.env.ADDONSMITH_MUTANTS ?? 3000);
/** The lowest rate in the table of docs/checks.md. */
const LEAST_AGREEMENT = 0.998;

function errorsOf(object: JsonObject, judge: Judge): Finding[] {
  return judge.errorsAmong(checkManifest(toManifest(object), { minor: judge.minor, crds: SAMPLE_CRDS }));
}

export const suite: Suite = {
  name: 'Kubernetes checks against the API server, on mutants',
  tools: [],
  needsServer: true,
  async run(report) {
    const judge = await Judge.connect();
    try {
      await judge.define(SAMPLE_CRDS);
      const valid: JsonObject[] = [];
      for (const { name, object } of SAMPLES) {
        const { accepted, message } = await judge.dryRun(object);
        await report.check(`the sample ${name}`, () =>
          assert.equal(!errorsOf(object, judge).length, accepted, message),
        );
        if (accepted) valid.push(object);
      }
      const falseErrors: string[] = [];
      const missed: string[] = [];
      let refused = 0;
      for (const { name, object } of new Mutator(valid, SEED).mutants(COUNT)) {
        const [verdict, [error]] = [await judge.dryRun(object), errorsOf(object, judge)];
        if (!verdict.accepted) refused++;
        if (verdict.accepted && error) falseErrors.push(`${name}: ${error.message}`);
        if (!verdict.accepted && !error) missed.push(`${name}: ${verdict.message}`);
      }
      const agreement = (COUNT - falseErrors.length - missed.length) / COUNT;
      report.figure(
        `1.${judge.minor}, seed ${SEED}: ${COUNT} mutants of ${valid.length} samples, ${refused} refused, ` +
          `${missed.length} missed, ${falseErrors.length} false errors, ${(agreement * 100).toFixed(2)}% agree`,
      );
      await report.check('no error on what the server accepts', () =>
        assert(!falseErrors.length, falseErrors.join('\n')),
      );
      await report.check('the verdicts agree', () => assert(agreement >= LEAST_AGREEMENT, missed.join('\n')));
    } finally {
      await judge.close();
    }
  },
};
