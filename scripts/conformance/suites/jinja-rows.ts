import assert from 'node:assert/strict';
import { ourAnswer, readRegistry, readTables, VARIABLES } from '../../../src/template/jinja/fixtures/rows.ts';
import { askAnsible } from '../jinja/ask.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Jinja: the rows of the unit tests, asked of Ansible again',
  tools: ['ansible'],
  async run(report) {
    const rows = readTables().flatMap((table) => table.rows);
    const { answers, registry, missing } = askAnsible([
      { variables: VARIABLES, templates: rows.map(([template]) => template) },
    ]);
    for (const name of missing) report.skip(`the rows that need ${name}`, 'it is not installed');
    await report.check('the names of filters, tests and globals', () => assert.deepEqual(readRegistry(), registry));
    for (const [row, [template, recorded]] of rows.entries()) {
      const answer = answers[0]?.[row];
      if (answer === undefined) continue;
      await report.check(template, () => {
        assert.equal(recorded, answer);
        assert.equal(ourAnswer(template), recorded);
      });
    }
  },
};
