import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { compare } from '../../../src/kube/change/compare.ts';
import { readDump } from '../../../src/kube/change/dump.ts';
import { baselineIn } from '../../../src/kube/change/dump-baseline.ts';
import { changed } from '../../../src/kube/fixtures/samples.ts';
import { type Manifest, readManifests } from '../../../src/kube/manifest.ts';
import { isSafeToStore } from '../change/kubectl.ts';
import { apiRoot, Client } from '../kube/client.ts';
import { Judge } from '../kube/judge.ts';
import { corpusPath, type Suite } from '../suite.ts';

/** The server takes seconds over a large definition, so one that no object of the chart needs is left out. */
const MAX_UNUSED_DEFINITION = 30_000;

interface Installed {
  manifest: Manifest;
  live: JsonObject;
  path: string;
}

/** Creates the objects as Helm does: as they are written, with its marks, and under its name as their manager. */
async function install(client: Client, manifests: readonly Manifest[], namespace: string): Promise<Installed[]> {
  const kinds = await client.servedKinds();
  const installed: Installed[] = [];
  await client.send('POST', '/api/v1/namespaces', { metadata: { name: namespace } });
  for (const manifest of manifests) {
    const served = kinds.find(({ apiVersion, kind }) => apiVersion === manifest.apiVersion && kind === manifest.kind);
    if (!served) continue;
    const scope = served.namespaced ? `/namespaces/${manifest.namespace ?? namespace}` : '';
    const collection = `${apiRoot(served.apiVersion)}${scope}/${served.plural}`;
    let marked = changed(manifest.object, ['metadata', 'labels', 'app.kubernetes.io/managed-by'], 'Helm');
    marked = changed(marked, ['metadata', 'annotations', 'meta.helm.sh/release-name'], 'rel');
    marked = changed(marked, ['metadata', 'annotations', 'meta.helm.sh/release-namespace'], namespace);
    const { status } = await client.send('POST', `${collection}?fieldManager=helm`, marked);
    const path = `${collection}/${encodeURIComponent(manifest.name)}`;
    // A definition that an object needs is there already.
    if (status < 300 || manifest.kind === 'CustomResourceDefinition')
      installed.push({ manifest, path, live: await client.get(path) });
  }
  return installed;
}

/** Each path that differs between the manifests and a dump of them. */
function noiseIn(items: JsonObject[], manifests: Manifest[], namespace: string, minor: number): string[] {
  const dump = readDump(JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }), 'dump.json');
  const objects = manifests.map((manifest) => ({ manifest }));
  const crds = manifests.filter(({ kind }) => kind === 'CustomResourceDefinition');
  const baseline = baselineIn(dump, { name: 'rel', namespace, chart: '', objects, crds, hasRivals: false });
  assert(baseline, 'the dump is taken for unrelated');
  return compare(baseline, { objects, namespace, minor, crds, isRelease: true })
    .pairs.filter(({ change }) => change.action !== 'unchanged')
    .map(({ change }) => `${change.id}: ${change.action} ${JSON.stringify(change.differences).slice(0, 400)}`);
}

export const suite: Suite = {
  name: 'Public charts, stored by the API server and read back, show no change against themselves',
  tools: ['helm'],
  needsServer: true,
  async run(report) {
    const folder = corpusPath('charts');
    if (!folder) return report.skip('the public charts', 'ADDONSMITH_CORPUS has no charts folder');
    const judge = await Judge.connect();
    const client = new Client();
    const counts = { charts: 0, objects: 0 };
    try {
      for (const chart of readdirSync(folder)) {
        const namespace = `read-back-${counts.charts}`;
        const options = ['-n', namespace, '--include-crds', '--no-hooks', '--kube-version', `1.${judge.minor}.0`];
        const { status, stdout } = spawnSync('helm', ['template', 'rel', join(folder, chart), ...options], {
          encoding: 'utf8',
          maxBuffer: 2 ** 28,
        });
        // Some charts do not render without values.
        if (status !== 0) continue;
        const all = readManifests(stdout).manifests.filter(
          ({ object, kind }) => isSafeToStore(object) && kind !== 'Namespace',
        );
        const used = new Set<unknown>(all.map(({ kind }) => kind));
        const needed = all.filter(
          ({ kind, object }) =>
            kind === 'CustomResourceDefinition' && used.has(getAt(object, ['spec', 'names', 'kind'])),
        );
        const isWanted = (one: Manifest): boolean =>
          one.kind !== 'CustomResourceDefinition' || one.text.length < MAX_UNUSED_DEFINITION || needed.includes(one);
        await judge.define(needed);
        const installed = await install(client, all.filter(isWanted), namespace);
        for (const { path } of installed) await client.send('DELETE', `${path}?propagationPolicy=Background`);
        await judge.forget();
        if (!installed.length) continue;
        counts.charts++;
        counts.objects += installed.length;
        const [lives, manifests] = [installed.map(({ live }) => live), installed.map(({ manifest }) => manifest)];
        const bare = lives.map((live) => changed(live, ['metadata', 'managedFields'], undefined));
        await report.check(`${chart}, with managed fields`, () =>
          assert.deepEqual(noiseIn(lives, manifests, namespace, judge.minor), []),
        );
        await report.check(`${chart}, without`, () =>
          assert.deepEqual(noiseIn(bare, manifests, namespace, judge.minor), []),
        );
      }
    } finally {
      client.close();
      await judge.close();
    }
    report.figure(`1.${judge.minor}: ${counts.objects} objects of ${counts.charts} charts`);
  },
};
