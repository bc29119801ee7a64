import assert from 'node:assert/strict';
import { answerIn, recordedCases } from '../../../src/formats/helm/fixtures/cases.ts';
import { runHelm } from '../helm/compare.ts';
import { withScratchChart } from '../helm/scratch-chart.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: "Helm: the unit tests' answers are Helm's",
  tools: ['helm'],
  async run(report) {
    for (const row of recordedCases()) {
      await report.check(row.name, () => {
        const helm = withScratchChart(row, runHelm);
        if (helm.error === undefined) assert.equal(answerIn(helm.text, row), row.answer);
        else assert.ok(row.refusal, helm.error);
      });
    }
  },
};
