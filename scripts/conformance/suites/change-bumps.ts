import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { runCommand } from '../command.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

interface Row {
  kind: string;
  name: string;
  action: string;
  restarts: boolean;
}

/** Kinds that the recorded run never stored, so that it has no verdict on them. */
const NOT_JUDGED = /^(APIService|\w+WebhookConfiguration|CustomResourceDefinition|PersistentVolumeClaim)$/;
const OPTIONS = ['--release', 'rel', '-n', 'demo', '--kube-version', '1.34.0', '--no-hooks', '--offline', '--json'];

export const suite: Suite = {
  name: 'addonsmith diff: new versions of public charts against the recorded verdicts of kube-apiserver 1.34',
  tools: [],
  async run(report) {
    const file = sharedPath('cases/chart-bumps.tsv');
    if (!file) return report.skip('the recorded bumps', 'ADDONSMITH_SHARED has no cases/chart-bumps.tsv');
    for (const line of readFileSync(file, 'utf8').trim().split('\n').slice(1)) {
      const [repository = '', path = '', from = '', to = '', ...expected] = line.split('\t');
      const chart = basename(path === '.' ? repository : path);
      const [old, next] = [from, to].map((tag) => corpusPath('bumps', `${chart}-${/[\d.]+$/.exec(tag)?.[0]}`));
      const title = `${chart}, ${from} to ${to}`;
      if (!old || !next) {
        report.skip(title, 'ADDONSMITH_CORPUS lacks its folders under bumps');
        continue;
      }
      await report.check(title, async () => {
        const { out, err } = await runCommand(['diff', next, '--against', old, ...OPTIONS]);
        assert(out, err);
        const rows = (JSON.parse(out).changes as Row[]).filter(({ kind }) => !NOT_JUDGED.test(kind));
        const names = (isMeant: (row: Row) => boolean): string =>
          rows
            .filter(isMeant)
            .map(({ kind, name }) => `${kind}/${name}`)
            .sort()
            .join() || '-';
        const verdicts = [
          names(({ action }) => action === 'refused'),
          names(({ restarts }) => restarts),
          names(({ action }) => action === 'delete'),
        ];
        assert.deepEqual(verdicts, expected);
      });
    }
  },
};
