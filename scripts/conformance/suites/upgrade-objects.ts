import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { type Manifest, readManifests } from '../../../src/kube/manifest.ts';
import { upgradeManifests } from '../../../src/kube/upgrade/upgrade.ts';
import { apiRoot, Client, type ServedKind } from '../kube/client.ts';
import { Judge } from '../kube/judge.ts';
import { hasTool, type Suite } from '../suite.ts';

const OLD_OBJECTS = join(import.meta.dirname, '../../../src/kube/upgrade/old-objects.yaml');

/** What a dry run gives back, with the server's defaults and without its bookkeeping. */
async function meaningOf(object: JsonObject, client: Client, kinds: ServedKind[]): Promise<Json> {
  const served = kinds.find(({ apiVersion, kind }) => apiVersion === object.apiVersion && kind === object.kind);
  assert(served, 'the server has no such kind');
  const path = `${apiRoot(served.apiVersion)}${served.namespaced ? '/namespaces/default' : ''}/${served.plural}`;
  const { status, body } = await client.send('POST', `${path}?dryRun=All`, object);
  assert(status < 300, JSON.stringify(body));
  return { ...(body as JsonObject), status: null, metadata: getAt(body, ['metadata', 'labels']) ?? null };
}

function convert({ text }: Manifest, apiVersion: string): JsonObject | undefined {
  const args = ['-f', '-', '--local', '--validate=false', '-o', 'json', '--output-version', apiVersion];
  const { status, stdout } = spawnSync('kubectl-convert', args, { input: text, encoding: 'utf8' });
  return status === 0 ? readManifests(stdout).manifests[0]?.object : undefined;
}

export const suite: Suite = {
  name: 'Upgrades: an old object of each kind, against the API server and kubectl-convert',
  tools: [],
  needsServer: true,
  async run(report) {
    const [judge, client] = [await Judge.connect(), new Client()];
    try {
      const kinds = await client.servedKinds();
      const text = readFileSync(OLD_OBJECTS, 'utf8');
      const olds = readManifests(text).manifests;
      const upgraded = readManifests(upgradeManifests(text, judge.minor).text).manifests;
      const converts = hasTool('kubectl-convert');
      if (!converts) report.skip('the comparison of meanings', 'not on PATH: kubectl-convert');
      let compared = 0;
      for (const [index, old] of olds.entries()) {
        const { object, apiVersion } = upgraded[index] as Manifest;
        const title = `${old.apiVersion} ${old.kind} ${old.name}`;
        await report.check(`${title} is accepted`, async () => {
          assert.deepEqual(await judge.dryRun(object), { accepted: true, message: '', warnings: [] });
        });
        const theirs = converts && apiVersion !== old.apiVersion && convert(old, apiVersion);
        // What kubectl-convert makes of some objects is not valid.
        if (!theirs || theirs.apiVersion !== apiVersion || !(await judge.dryRun(theirs)).accepted) continue;
        compared++;
        await report.check(`${title} means the same`, async () => {
          assert.deepEqual(await meaningOf(object, client, kinds), await meaningOf(theirs, client, kinds));
        });
      }
      if (converts) await report.check('kubectl-convert converts some', () => assert(compared > 0));
      report.figure(`1.${judge.minor}: ${olds.length} objects, ${compared} of them compared with kubectl-convert`);

      await judge.define(upgraded.filter(({ name }) => name === 'widgets.a.example'));
      await report.check('an upgraded CRD keeps unknown fields at every level', async () => {
        const spec = { size: 1, port: 'web', other: { a: 1 }, tags: [{ a: 1 }], nested: { name: 'a', other: 1 } };
        const widget = { apiVersion: 'a.example/v1', kind: 'Widget', metadata: { name: 'a' }, spec, other: 1 };
        const stored = await meaningOf(widget, client, await client.servedKinds());
        assert.deepEqual(stored, { ...widget, metadata: null, status: null });
      });
    } finally {
      client.close();
      await judge.close();
    }
  },
};
