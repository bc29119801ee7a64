import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { runCli } from '../../../src/cli/program.ts';
import { Cursor } from '../../../src/kube/cursor.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { Judge } from '../kube/judge.ts';
import { type Suite, sharedPath } from '../suite.ts';

const ORIGINALS = {
  'metrics-server': 'metrics-server-deployment.yaml.j2',
  'dnsmasq-autoscaler': 'dnsmasq-autoscaler.yml.j2',
  netchecker: 'netchecker-agent-hostnet-ds.yml.j2',
};

async function addonsmith(...args: string[]): Promise<{ status: number; output: string }> {
  let output = '';
  const status = await runCli(args, {
    stdin: () => Readable.from([]),
    stdout: (data) => (output += data),
    stderr: () => {},
    env: {},
    builtins: new Map(),
    appFolder: '',
  });
  return { status, output };
}

async function checkCase(args: string[], judge: Judge): Promise<void> {
  const before = await addonsmith('check', ...args);
  assert(
    before.status === 1 && before.output.includes('removed-api'),
    `no error before the upgrade:\n${before.output}`,
  );
  const [old] = readManifests((await addonsmith('render', ...args)).output).manifests;
  const [upgraded] = readManifests((await addonsmith('render', ...args, '--upgrade')).output).manifests;
  assert(old && upgraded, 'nothing was rendered');
  const verdict = await judge.dryRun(upgraded.object);
  const after = await addonsmith('check', ...args, '--upgrade');
  // A label that is a number was wrong in every version. It is for the user to correct, and must stay an error.
  if (new Cursor(old.object).all('metadata.labels.*').some(({ value }) => typeof value !== 'string')) {
    assert(!verdict.accepted && after.status === 1 && after.output.includes('labels'), after.output);
    return;
  }
  assert.deepEqual(verdict, { accepted: true, message: '', warnings: [] });
  assert(after.status === 0 && !after.output.includes('deprecated-'), after.output);
}

export const suite: Suite = {
  name: "Upgrades: Kubespray's old templates against the API server",
  tools: [],
  needsServer: true,
  async run(report) {
    const judge = await Judge.connect();
    try {
      for (const [id, template] of Object.entries(ORIGINALS)) {
        const [cases, original] = [sharedPath('cases', id), sharedPath('originals', template)];
        if (!cases || !original) {
          report.skip(id, 'the recorded cases are not here');
          continue;
        }
        for (const name of readdirSync(cases).filter((name) => existsSync(join(cases, name, 'expected.yaml')))) {
          const args = [original, '-f', join(cases, name, 'values.yaml'), '--kube-version', `1.${judge.minor}`];
          await report.check(`${id}/${name}`, () => checkCase(args, judge));
        }
      }
    } finally {
      await judge.close();
    }
  },
};
