import { deepEqual, equal } from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Json } from '../../../src/data/json.ts';
import { type InstallCase, installCases } from '../install/cases.ts';
import { emptyCluster, installedSince, type Stored, storedObjects, withJobController } from '../install/cluster.ts';
import { refuseWebhooks, unpackBundle } from '../install/unpack-bundle.ts';
import { Client } from '../kube/client.ts';
import type { Report, Suite } from '../suite.ts';

/** What one command did to the cluster. */
interface Outcome {
  succeeded: boolean;
  printed: string;
  /** The hook Jobs that ran, in order. */
  runs: string[];
  objects: Record<string, Json>;
}

export const suite: Suite = {
  name: "kube-apiserver: a bundle's apply.sh against helm install and helm upgrade",
  tools: ['helm'],
  needsServer: true,
  async run(report) {
    const client = new Client();
    const before = await storedObjects(client);
    for (const testCase of installCases(report)) {
      const folder = mkdtempSync(join(tmpdir(), 'addonsmith-install-'));
      try {
        await compareCase(testCase, folder, { client, before, report });
      } finally {
        await emptyCluster(client, before);
        rmSync(folder, { recursive: true });
      }
    }
    client.close();
  },
};

async function compareCase(
  { name, layOut, set, change, fails }: InstallCase,
  folder: string,
  { client, before, report }: { client: Client; before: Stored; report: Report },
): Promise<void> {
  const observe = async (program: string, ...args: string[]): Promise<Outcome> => {
    const { result, runs } = await withJobController(client, () => runProgram(program, args));
    return { ...result, runs, objects: await installedSince(client, before) };
  };
  const { chart, source } = layOut(join(folder, 'chart'));
  const first = ['-n', 'demo', ...set.map((value) => `--set=${value}`)];
  const second = [...first, ...change.map((value) => `--set=${value}`)];
  const version = `--kube-version=1.${await client.minor()}.0`;
  for (const options of [first, second]) {
    const args = ['template', 'rel', chart, '--include-crds', version, ...options];
    refuseWebhooks(execFileSync('helm', args, { encoding: 'utf8', maxBuffer: 1e8 }));
  }
  const ours = [source, version, ...(source === chart ? ['--release=rel'] : [])];
  const bundle = await unpackBundle([...ours, ...first], join(folder, 'first bundle'));
  const script = join(bundle, 'apply.sh');

  const installed = await observe('helm', 'install', 'rel', chart, '--create-namespace', ...first);
  equal(installed.succeeded, !fails, installed.printed);
  const upgraded = fails ? undefined : await observe('helm', 'upgrade', 'rel', chart, ...second);
  await emptyCluster(client, before);

  await report.check(`${name}: installs`, async () => expectSame(await observe('sh', script), installed));
  if (!upgraded) return;
  equal(upgraded.succeeded, true, upgraded.printed);
  const nextScript = join(await unpackBundle([...ours, ...second], join(folder, 'second bundle')), 'apply.sh');
  const checkUpgrade = async (): Promise<void> => expectSame(await observe('sh', nextScript, '--upgrade'), upgraded);
  // When an install is repeated, its hooks find the objects of the first one. That never happens with `helm install`.
  const checkRepeat = async (): Promise<void> =>
    expectSame({ ...(await observe('sh', script)), runs: installed.runs }, installed);
  await report.check(`${name}: installs a second time`, checkRepeat);
  await report.check(`${name}: upgrades`, checkUpgrade);

  await emptyCluster(client, before);
  await report.check(`${name}: takes over from kubectl apply -k`, async () => {
    await runProgram('kubectl', ['create', 'namespace', 'demo']);
    // It may well fail on a large CRD or on a kind that is not known yet, and apply the rest.
    await runProgram('kubectl', ['apply', '-k', bundle]);
    await checkRepeat();
    await checkUpgrade();
  });
  const count = Object.keys(installed.objects).length;
  if (count > 10) report.figure(`${name}: objects ${count}, hook Jobs ${installed.runs.length}`);
}

function expectSame(ours: Outcome, helm: Outcome): void {
  equal(ours.succeeded, helm.succeeded, ours.printed);
  deepEqual(Object.keys(ours.objects).sort(), Object.keys(helm.objects).sort());
  for (const [path, object] of Object.entries(helm.objects))
    deepEqual({ [path]: ours.objects[path] }, { [path]: object });
  deepEqual(ours.runs, helm.runs);
}

function runProgram(program: string, args: string[]): Promise<Pick<Outcome, 'succeeded' | 'printed'>> {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 1e8 }, (error, stdout, stderr) =>
      resolve({ succeeded: !error, printed: `${stdout.slice(-1000)}${stderr.slice(-2000)}` }),
    );
  });
}
