/**
 * Usage: npx tsx scripts/conformance/jinja/record.ts. Writes real Ansible's answer into every row of the Jinja tables,
 * and the names that it knows into the registry.
 */
import { writeFileSync } from 'node:fs';
import { REGISTRY_PATH, readTables, VARIABLES } from '../../../src/template/jinja/fixtures/rows.ts';
import { askAnsible } from './ask.ts';

const tables = readTables();
const { answers, registry, missing } = askAnsible(
  tables.map(({ rows }) => ({ variables: VARIABLES, templates: rows.map(([template]) => template) })),
);
for (const [index, { path, rows }] of tables.entries()) {
  const lines = rows.map(([template, before], row) => {
    const answer = answers[index]?.[row];
    return `${JSON.stringify([template, answer === undefined ? before : answer])}\n`;
  });
  writeFileSync(path, lines.join(''));
}
writeFileSync(REGISTRY_PATH, `${JSON.stringify(registry, null, 2)}\n`);
for (const name of missing) console.log(`kept the rows that need ${name}, which is not installed`);
