import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseRows } from '../../../src/template/go/test-support.ts';
import { rowFiles } from '../go/ask-helm.ts';
import { compareWithHelm } from '../go/compare.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Go templates: the rows of the unit tests, asked of Helm again',
  tools: ['helm'],
  async run(report) {
    let count = 0;
    for (const file of rowFiles()) {
      const rows = parseRows(readFileSync(file, 'utf8'));
      await report.check(basename(file), () => {
        const answers = compareWithHelm(rows.map(([template]) => template));
        deepStrictEqual(
          rows,
          rows.map(([template], index) => [template, answers[index]]),
        );
        count += rows.length;
      });
    }
    report.figure(`${count} rows have Helm's answer`);
  },
};
