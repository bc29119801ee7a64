import { describe, expect, test } from 'vitest';
import { answerIn, chartFiles, recordedCases, verdictOf } from './fixtures/cases.ts';
import { inputWith, open, printed } from './fixtures/open.ts';

describe.each([3, 4] as const)('Helm %i', (helm) => {
  test.each(recordedCases().map((row) => [row.name, row] as const))('%s', (_name, row) => {
    const { settings, kubeVersion, ...rest } = inputWith(row.values, row.set);
    const input = { ...rest, settings: { ...settings, helm }, kubeVersion: row.kubeVersion ?? kubeVersion };
    const render = (): string => printed(open(chartFiles(row)).render(input));
    const { answer, refusal } = verdictOf(row, helm);
    if (refusal) expect(render).toThrow(refusal);
    else expect(answerIn(render(), row)).toBe(answer);
  });
});
