import { equal } from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { render } from '../command.ts';
import { expectSameObjects, readRecorded } from '../kops/objects.ts';
import { corpusPath, type Suite, sharedPath } from '../suite.ts';

const original = (file: string): string | undefined => sharedPath('originals', file);
const SOURCES: [cases: string, source: string | undefined, ...options: string[]][] = [
  ['metrics-server', original('metrics-server-deployment.yaml.j2')],
  ['dnsmasq-autoscaler', original('dnsmasq-autoscaler.yml.j2')],
  ['netchecker', original('netchecker-agent-hostnet-ds.yml.j2')],
  ['kops-controller-1.24', original('kops-controller.yaml.template')],
  [
    'cluster-autoscaler',
    corpusPath('cluster-autoscaler-9.43.2'),
    '--release=rel',
    '-n',
    'demo',
    '--kube-version=1.31.0',
  ],
];

export const suite: Suite = {
  name: 'addonsmith render: the originals of the built-ins against their recorded output',
  tools: [],
  async run(report) {
    for (const [id, source, ...options] of SOURCES) {
      const cases = sharedPath('cases', id);
      if (!cases || !source) {
        report.skip(id, 'needs the cases and the original');
        continue;
      }
      for (const name of readdirSync(cases)) {
        await report.check(`${id}, ${name}`, async () => {
          const { status, out, err } = await render([source, '-f', join(cases, name, 'values.yaml'), ...options]);
          const expected = join(cases, name, 'expected.yaml');
          equal(status, existsSync(expected) ? 0 : 1, err);
          if (status !== 0) return;
          if (id.startsWith('kops')) expectSameObjects(out, readRecorded(expected));
          else equal(out, readFileSync(expected, 'utf8'));
        });
      }
    }
  },
};
