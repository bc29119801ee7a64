import fc from 'fast-check';
import type { Answer } from '../../../src/template/go/test-support.ts';
import { compareWithHelm } from '../go/compare.ts';
import { GENERATORS } from '../go/generators.ts';
import type { Suite } from '../suite.ts';

const SEED = Number(process.env.ADDONSMITH_SEED ?? 1);
const SAMPLES = 600;

/** Go's wording of these causes depends on how a value is boxed, which we do not track. Their place must still agree. */
function normalise(answer: Answer): unknown {
  if (typeof answer === 'string') return answer;
  return answer.error.replace(/(can't evaluate field \w+|non-comparable type|improper constraint).*/s, '$1');
}

export const suite: Suite = {
  name: 'Go templates: generated input against Helm',
  tools: ['helm'],
  async run(report) {
    for (const [name, generator] of Object.entries(GENERATORS)) {
      await report.check(name, () => {
        const answers = compareWithHelm(
          [...new Set(fc.sample(generator, { seed: SEED, numRuns: SAMPLES }))],
          normalise,
        );
        const failures = answers.filter((answer) => typeof answer !== 'string').length;
        report.figure(`${name}: ${answers.length} templates agree, of which ${failures} fail alike`);
      });
    }
  },
};
