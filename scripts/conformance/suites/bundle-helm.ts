import { equal, match } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeChart } from '../install/cases.ts';
import { unpackBundle } from '../install/unpack-bundle.ts';
import type { Suite } from '../suite.ts';

const SUBCHART = {
  'Chart.yaml': 'apiVersion: v2\nname: sub\nversion: 1.0.0\n',
  'files/motd.txt': 'Welcome',
  'templates/motd.yaml':
    'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: motd}\ndata: {motd: "{{ .Files.Get "files/motd.txt" }}"}\n',
};
const DEPENDENCIES = 'dependencies: [{name: sub, version: 1.0.0}]\n';
const PARENTS = {
  'Chart.yaml': { 'Chart.yaml': `apiVersion: v2\nname: top\nversion: 1.0.0\n${DEPENDENCIES}` },
  'requirements.yaml': {
    'Chart.yaml': 'apiVersion: v1\nname: top\nversion: 1.0.0\n',
    'requirements.yaml': DEPENDENCIES,
  },
};

export const suite: Suite = {
  name: "Helm: the command in a bundle's README prints what the packaged chart prints",
  tools: ['helm'],
  async run(report) {
    for (const [place, files] of Object.entries(PARENTS)) {
      await report.check(`a .helmignore that names a file of a dependency in ${place}`, async () => {
        const folder = mkdtempSync(join(tmpdir(), 'addonsmith-helm-'));
        const helm = (...args: string[]): string => execFileSync('helm', args, { cwd: folder, encoding: 'utf8' });
        try {
          writeChart(join(folder, 'sub'), SUBCHART);
          writeChart(join(folder, 'top'), { ...files, '.helmignore': '*.txt\n' });
          helm('package', 'sub', '--destination', 'top/charts');
          helm('package', 'top');
          const bundle = await unpackBundle([join(folder, 'top-1.0.0.tgz')], join(folder, 'bundle'));
          match(readFileSync(join(bundle, 'manifests/top/41-configmap-motd.yaml'), 'utf8'), /Welcome/);
          const [, rest] =
            /^ {4}helm upgrade --install (.*)/m.exec(readFileSync(join(bundle, 'README.md'), 'utf8')) ?? [];
          const printed = execFileSync('sh', ['-c', `helm template ${rest}`], { cwd: bundle, encoding: 'utf8' });
          equal(printed, helm('template', 'top', 'top-1.0.0.tgz'));
        } finally {
          rmSync(folder, { recursive: true });
        }
      });
    }
  },
};
