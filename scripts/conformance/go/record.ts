/** Usage: npx tsx scripts/conformance/go/record.ts. Fills in Helm's answer to every row of the Go template fixtures. */
import { readFileSync, writeFileSync } from 'node:fs';
import { parseRows } from '../../../src/template/go/test-support.ts';
import { askHelm, rowFiles } from './ask-helm.ts';

for (const file of rowFiles()) {
  const templates = parseRows(readFileSync(file, 'utf8')).map(([template]) => template);
  const answers = askHelm(templates);
  writeFileSync(file, templates.map((template, index) => `${JSON.stringify([template, answers[index]])}\n`).join(''));
}
