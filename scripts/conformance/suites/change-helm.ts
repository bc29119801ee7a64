import assert from 'node:assert/strict';
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { encodeText } from '../../../src/data/text.ts';
import type { HelmVersion } from '../../../src/formats/addon.ts';
import { loadAddon } from '../../../src/formats/index.ts';
import { releasedAddon } from '../../../src/interop/releases/released-addon.ts';
import { clusterOf } from '../../../src/kube/change/cluster.ts';
import { readDump } from '../../../src/kube/change/dump.ts';
import { STORE_CHART, WEB_TEMPLATE } from '../../../src/kube/change/fixtures/chart.ts';
import { missingDependencies } from '../../../src/sources/remote/dependencies.ts';
import { helm as helmIn, isolatedEnvironment, listen, makeRepository, writeChart } from '../../charts/publish.ts';
import { kubectl } from '../change/kubectl.ts';
import { runCommand } from '../command.ts';
import { helmProgram, withEachHelm } from '../helm/versions.ts';
import type { Suite } from '../suite.ts';

const NAMESPACE = 'upgraded';
const WHERE = ['-n', NAMESPACE];

/** A template that prints what is available only in an upgrade against a real cluster. */
const PROBE = `apiVersion: v1
kind: ConfigMap
metadata: {name: probe}
data:
  release: "{{ .Release.IsUpgrade }} {{ .Release.IsInstall }} {{ .Release.Revision }}"
  number: "{{ printf "%T" (lookup "apps/v1" "StatefulSet" .Release.Namespace "rel").spec.replicas }}"
  list: "{{ range (lookup "v1" "Service" .Release.Namespace "").items }}{{ .metadata.name }}{{ end }}"
  absent: "{{ lookup "v1" "Secret" .Release.Namespace "absent" | toJson }}"
`;

function helm(...args: string[]): SpawnSyncReturns<string> {
  return spawnSync('helm', [...args, ...WHERE], { encoding: 'utf8' });
}

/** Helm records no subchart, and an alias in place of a dependency's name. */
async function restoreWithSubcharts(root: string): Promise<void> {
  const env = { ...isolatedEnvironment(root), KUBECONFIG: process.env.KUBECONFIG ?? '' };
  const folder = join(root, 'repository');
  await makeRepository(folder, [writeChart(root, 'web', '1.0.0'), writeChart(root, 'extra', '2.0.0')], env);
  const server = await listen(sirv(folder));
  try {
    const dependencies = [
      { name: 'web', version: '~1.0', repository: server.url, alias: 'front' },
      { name: 'extra', version: '2.0.0', repository: server.url, condition: 'extra.enabled' },
    ];
    const parent = writeChart(root, 'parent', '1.0.0', `dependencies: ${JSON.stringify(dependencies)}\n`);
    await helmIn(env, 'dependency', 'update', parent);
    await helmIn(env, 'install', 'parent', parent, ...WHERE, '--set', 'extra.enabled=false,front.greeting=hi');
    const { stdout } = kubectl(['get', 'secret', '-l', 'owner=helm,name=parent', '-o', 'yaml', ...WHERE]);
    const [release] = readDump(stdout, 'dump.yaml').releases.map(releasedAddon);
    assert(release?.isLocked);
    assert.deepEqual(missingDependencies(release.files), [{ source: server.url, chart: 'web', version: '1.0.0' }]);
    const files = new Map(release.files).set('charts/web-1.0.0.tgz', readFileSync(join(folder, 'web-1.0.0.tgz')));
    const { parts } = loadAddon(files, '', 'parent').render({
      settings: { release: 'parent', namespace: NAMESPACE },
      kubeVersion: '1.34.0',
      seed: new Uint8Array(32),
      layers: [{ name: 'values.yaml', text: release.values }],
    });
    assert.equal(
      parts
        .map(({ text }) => text)
        .join('')
        .trim(),
      helm('get', 'manifest', 'parent').stdout.trim(),
    );
  } finally {
    server.close();
    helm('uninstall', 'parent');
  }
}

/** Helm 3 patches a release and Helm 4 applies it on the server, and they differ on a change of strategy. */
async function changeStrategy(root: string, version: HelmVersion): Promise<void> {
  const chart = join(root, `web-${version}`);
  mkdirSync(join(chart, 'templates'), { recursive: true });
  writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: web\nversion: 1.0.0\n');
  writeFileSync(join(chart, 'templates/web.yaml'), WEB_TEMPLATE);
  const run = (...args: string[]): number | null => spawnSync(helmProgram(version), [...args, ...WHERE]).status;
  const recreate = ['--set', 'strategy=Recreate'];
  try {
    assert.equal(run('install', 'web', chart), 0);
    const dumps = [
      ['secret', '-l', 'owner=helm,name=web'],
      ['deployment', 'web', '--show-managed-fields'],
    ].map((what) => kubectl(['get', ...what, '-o', 'yaml', ...WHERE]).stdout);
    const expected = run('upgrade', 'web', chart, ...recreate) === 0 ? 'update' : 'refused';
    for (const dump of dumps) {
      const { out, err } = await runCommand(['diff', chart, '--against', '-', ...WHERE, '--json', ...recreate], dump);
      assert(out, err);
      assert.equal(JSON.parse(out).changes[0].action, expected);
    }
  } finally {
    run('uninstall', 'web');
  }
}

export const suite: Suite = {
  name: 'addonsmith diff against dumps of a release that Helm installed',
  tools: ['helm'],
  needsServer: true,
  async run(report) {
    const chart = mkdtempSync(join(tmpdir(), 'addonsmith-'));
    mkdirSync(join(chart, 'templates'));
    for (const [path, text] of Object.entries(STORE_CHART)) writeFileSync(join(chart, path), text);
    const values = ['--set', 'cache=false,level=warn'];
    const verdicts = async (dump: string, ...more: string[]): Promise<string[]> => {
      const { out, err } = await runCommand(
        ['diff', chart, '--against', '-', '--release', 'rel', ...WHERE, '--json', ...values, ...more],
        dump,
      );
      assert(out, err);
      const rows: { kind: string; action: string }[] = JSON.parse(out).changes;
      return rows.filter(({ action }) => action !== 'unchanged').map(({ kind, action }) => `${kind} ${action}`);
    };
    try {
      for (const step of [['--create-namespace'], []]) {
        const { status, stderr } = helm('upgrade', '--install', 'rel', chart, ...values, ...step);
        assert.equal(status, 0, stderr);
      }
      const get = (...args: string[]): string => kubectl(['get', ...args, ...WHERE]).stdout;
      const everything = 'statefulset,service,configmap,secret';
      const dumps = {
        'helm get manifest': helm('get', 'manifest', 'rel').stdout,
        'the release Secrets': get('secret', '-l', 'owner=helm', '-o', 'yaml'),
        'objects as YAML': get(everything, '-l', '!owner', '-o', 'yaml'),
        'objects and release Secrets as JSON': get(everything, '-o', 'json', '--show-managed-fields'),
      };
      const isRefused = helm('upgrade', 'rel', chart, ...values, '--set', 'size=2Gi').stderr.includes('Forbidden');
      for (const [name, dump] of Object.entries(dumps)) {
        await report.check(`${name}: nothing changes`, async () => assert.deepEqual(await verdicts(dump), []));
        await report.check(`${name}: a larger volume is refused`, async () =>
          assert.deepEqual([isRefused, await verdicts(dump, '--set', 'size=2Gi')], [true, ['StatefulSet refused']]),
        );
      }

      // The dump now ends with a revision that failed.
      const dump = readDump(get(everything, '-o', 'yaml'), 'dump.yaml');
      const settings = { release: 'rel', namespace: NAMESPACE };
      const input = { settings, kubeVersion: '1.34.0', seed: new Uint8Array(32), cluster: clusterOf(dump) };
      const [release] = dump.releases.map(releasedAddon);
      await report.check('the chart and the values of a release render as Helm upgrades them', () => {
        assert(release);
        writeFileSync(join(chart, 'templates/probe.yaml'), PROBE);
        const files = new Map(release.files).set('templates/probe.yaml', encodeText(PROBE));
        const { parts } = loadAddon(files, '', 'store').render({
          ...input,
          layers: [{ name: 'values.yaml', text: release.values }],
        });
        const { stdout, stderr } = helm('upgrade', 'rel', chart, ...values, '--dry-run=server', '-o', 'json');
        assert(stdout, stderr);
        assert.equal(
          parts
            .map(({ text }) => text)
            .join('')
            .trim(),
          JSON.parse(stdout).manifest.trim(),
        );
      });
      await report.check('a release with subcharts is whole again by its lock file', () =>
        restoreWithSubcharts(join(chart, 'published')),
      );
      await withEachHelm(report, (version, { check }) =>
        check('a Deployment changes its strategy', () => changeStrategy(chart, version)),
      );
    } finally {
      helm('uninstall', 'rel');
      rmSync(chart, { recursive: true });
    }
  },
};
