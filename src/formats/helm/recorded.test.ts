import { expect, test } from 'vitest';
import { answerIn, chartFiles, recordedCases } from './fixtures/cases.ts';
import { inputWith, open, printed } from './fixtures/open.ts';

test.each(recordedCases().map((row) => [row.name, row] as const))('%s', (_name, row) => {
  const render = (): string => printed(open(chartFiles(row)).render(inputWith(row.values, row.set)));
  if (row.refusal) expect(render).toThrow(row.refusal);
  else expect(answerIn(render(), row)).toBe(row.answer);
});
