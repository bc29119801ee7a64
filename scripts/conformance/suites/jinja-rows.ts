import assert from 'node:assert/strict';
import { ourAnswer, readTables, VARIABLES } from '../../../src/template/jinja/fixtures/rows.ts';
import { askAnsible, UTILS_PROBE } from '../jinja/ask.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Jinja: the rows of the unit tests, asked of Ansible again',
  tools: ['ansible'],
  async run(report) {
    const tables = readTables();
    const questions = [[UTILS_PROBE], ...tables.map(({ rows }) => rows.map(([template]) => template))];
    const [utils, ...answers] = askAnsible(questions.map((templates) => ({ variables: VARIABLES, templates })));
    for (const [index, { name, rows, needsUtils }] of tables.entries()) {
      if (needsUtils && !utils?.[0]) {
        report.skip(name, 'the collection ansible.utils or netaddr is not installed');
        continue;
      }
      for (const [row, [template, recorded]] of rows.entries()) {
        await report.check(template, () => {
          assert.equal(recorded, answers[index]?.[row]);
          assert.equal(ourAnswer(template), recorded);
        });
      }
    }
  },
};
