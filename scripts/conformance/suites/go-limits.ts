import { strictEqual } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Ending } from '../go/run-runaways.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Go templates: runaways under a 1 GB heap',
  tools: [],
  async run(report) {
    const script = join(import.meta.dirname, '../go/run-runaways.ts');
    const args = [...process.execArgv, '--max-old-space-size=1024', script];
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    const endings = stdout
      .split('\n')
      .filter(Boolean)
      .map((line): Ending => JSON.parse(line));
    for (const { template, kind } of endings) await report.check(template, () => strictEqual(kind, 'limit'));
    await report.check('the process survives', () => strictEqual(status, 0, `it died at line ${endings.length + 1}`));
    const slowest = Math.max(...endings.map(({ seconds }) => seconds));
    report.figure(`${endings.length} runaways; the slowest took ${slowest.toFixed(1)} s of processor time`);
  },
};
