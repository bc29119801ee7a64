/** Usage: npx tsx scripts/conformance/jinja/record.ts. Writes real Ansible's answer into every row of the Jinja tables. */
import { writeFileSync } from 'node:fs';
import { readTables, VARIABLES } from '../../../src/template/jinja/fixtures/rows.ts';
import { askAnsible, UTILS_PROBE } from './ask.ts';

const tables = readTables();
const questions = [[UTILS_PROBE], ...tables.map(({ rows }) => rows.map(([template]) => template))];
const [utils, ...answers] = askAnsible(questions.map((templates) => ({ variables: VARIABLES, templates })));
for (const [index, { path, rows, needsUtils }] of tables.entries()) {
  if (needsUtils && !utils?.[0]) console.log(`kept ${path}: ansible.utils or netaddr is not installed`);
  else
    writeFileSync(
      path,
      rows.map(([template], row) => `${JSON.stringify([template, answers[index]?.[row]])}\n`).join(''),
    );
}
