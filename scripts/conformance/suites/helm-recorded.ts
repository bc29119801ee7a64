import assert from 'node:assert/strict';
import { answerIn, recordedCases, verdictOf } from '../../../src/formats/helm/fixtures/cases.ts';
import { runHelm } from '../helm/compare.ts';
import { withScratchChart } from '../helm/scratch-chart.ts';
import { withEachHelm } from '../helm/versions.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: "Helm: the unit tests' answers and refusals are Helm's",
  tools: ['helm'],
  run: (whole) =>
    withEachHelm(whole, async (helm, report) => {
      for (const row of recordedCases()) {
        await report.check(row.name, () => {
          const { answer, refusal, helmSays = refusal } = verdictOf(row, helm);
          const outcome = withScratchChart(row, (testCase) => runHelm({ ...testCase, helm }));
          if (outcome.error === undefined) assert.equal(answerIn(outcome.text, row), answer);
          else assert.ok(helmSays && outcome.error.includes(helmSays), outcome.error);
        });
      }
    }),
};
