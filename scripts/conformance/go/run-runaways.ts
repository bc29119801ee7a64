/** Runs each runaway template with the whole budget, and prints a line of JSON about how it ended. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TemplateError } from '../../../src/template/errors.ts';
import { execute } from '../../../src/template/go/test-support.ts';
import { FIXTURES } from './ask-helm.ts';

export interface Ending {
  template: string;
  kind: string;
  seconds: number;
}

function kindOfEnding(template: string): string {
  try {
    execute(template, { a: 'x' });
    return 'finished';
  } catch (error) {
    return error instanceof TemplateError ? error.kind : String(error);
  }
}

for (const template of readFileSync(join(FIXTURES, 'runaways.txt'), 'utf8').trim().split('\n')) {
  const start = process.cpuUsage();
  const kind = kindOfEnding(template);
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify({ template, kind, seconds: (user + system) / 1e6 } satisfies Ending));
}
