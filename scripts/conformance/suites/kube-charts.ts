import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { getAt } from '../../../src/data/path.ts';
import { checkManifest } from '../../../src/kube/check.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { Judge } from '../kube/judge.ts';
import { corpusPath, type Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Kubernetes checks against the API server, on what Helm renders from public charts',
  tools: ['helm'],
  needsServer: true,
  async run(report) {
    const folder = corpusPath('charts');
    if (!folder) return report.skip('the public charts', 'ADDONSMITH_CORPUS has no charts folder');
    const judge = await Judge.connect();
    const { minor } = judge;
    const counts = { charts: 0, accepted: 0, refused: 0, missed: 0 };
    try {
      for (const chart of readdirSync(folder)) {
        const args = [
          'template',
          'rel',
          join(folder, chart),
          '-n',
          'demo',
          '--include-crds',
          '--kube-version',
          `1.${minor}.0`,
        ];
        const { status, stdout } = spawnSync('helm', args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
        // Some charts do not render without values.
        if (status !== 0) continue;
        counts.charts++;
        const { manifests, findings } = readManifests(stdout);
        const crds = manifests.filter(({ kind }) => kind === 'CustomResourceDefinition');
        const used = new Set<unknown>(manifests.map(({ kind }) => kind));
        await judge.define(crds.filter(({ object }) => used.has(getAt(object, ['spec', 'names', 'kind']))));
        const wrong = judge.errorsAmong(findings).map(({ message }) => `false error: ${message}`);
        for (const manifest of manifests) {
          const own = checkManifest(manifest, { minor, crds });
          if (own.some(({ rule }) => rule === 'not-checked')) continue;
          const { accepted, message: refusal } = await judge.dryRun(manifest.object);
          const errors = judge.errorsAmong(own);
          counts[accepted ? 'accepted' : errors.length ? 'refused' : 'missed']++;
          if (accepted) wrong.push(...errors.map(({ message }) => `false error: ${message}`));
          else if (!errors.length) wrong.push(`missed error: ${refusal}`);
        }
        await judge.forget();
        await report.check(chart, () => assert(!wrong.length, wrong.join('\n')));
      }
    } finally {
      await judge.close();
    }
    report.figure(
      `1.${minor}: ${counts.charts} charts; the server accepts ${counts.accepted} objects, ` +
        `and refuses ${counts.refused} with an error of ours and ${counts.missed} without`,
    );
  },
};
