import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { withoutValue } from '../../../src/data/update.ts';
import { SUBSTITUTE } from '../../../src/interop/flux/export-parts.ts';
import { ensureNamespaces } from '../builtins/cluster.ts';
import { argoApplication, type Cluster, fluxRelease } from '../export/controllers.ts';
import { objectsIn, previewedObjects, runTool, sameObjects } from '../export/objects.ts';
import { withWorkbench } from '../export/projects.ts';
import { corpusPath, type Suite } from '../suite.ts';

const GIT = ['--git-url', 'https://git.example.com/platform.git', '--git-path', '.'];

const kubectl = (...args: string[]): Promise<string> => runTool(process.env, '.', 'kubectl', ...args);

/** The objects as the server would store them. Nothing is stored. */
async function dryRun(objects: readonly JsonObject[], scratch: string, ...flags: string[]): Promise<JsonObject[]> {
  if (!objects.length) return [];
  const file = join(scratch, 'objects.json');
  writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }));
  const answer = JSON.parse(
    await kubectl('apply', '--dry-run=server', '--validate=strict', ...flags, '-o=json', '-f', file),
  );
  return answer.items ?? [answer];
}

function objectsInFolder(folder: string): JsonObject[] {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.yaml')) : [];
  return files.flatMap((file) => objectsIn(readFileSync(join(folder, file), 'utf8')));
}

/** What Flux ends up applying. It applies on the server's side. */
async function underFlux(cluster: Omit<Cluster, 'objects'>, checkout: string, folder: string): Promise<JsonObject[]> {
  const build = async (path: string): Promise<JsonObject[]> =>
    objectsIn(await runTool(cluster.bench.env, path, 'kustomize', 'build'));
  const all = [...(await build(folder)), ...objectsInFolder(join(folder, 'secrets'))];
  const isFluxs = (object: JsonObject): boolean => getAt(object, ['metadata', 'namespace']) === 'flux-system';
  const objects = await dryRun(all.filter(isFluxs), cluster.bench.root, '--server-side');
  const applied = all.filter((object) => !isFluxs(object));
  for (const object of objects) {
    if (object.kind === 'HelmRelease') applied.push(...(await fluxRelease({ ...cluster, objects }, object)));
    if (object.kind === 'Kustomization')
      applied.push(...(await build(join(checkout, String(getAt(object, ['spec', 'path']))))));
  }
  return applied.map((object) =>
    getAt(object, ['metadata', 'annotations', SUBSTITUTE])
      ? (withoutValue(object, ['metadata', 'annotations']) as JsonObject)
      : object,
  );
}

/** What Argo CD ends up applying, with what the user applies beside it. Applications are applied on the client's side. */
async function underArgo(cluster: Omit<Cluster, 'objects'>, checkout: string, folder: string): Promise<JsonObject[]> {
  const objects = await dryRun(objectsInFolder(folder), cluster.bench.root);
  const applied = objectsInFolder(join(folder, 'secrets'));
  for (const object of objects) applied.push(...(await argoApplication({ ...cluster, objects }, object, checkout)));
  return applied;
}

export const suite: Suite = {
  name: 'Flux and Argo CD: the API server takes an export, and what it stores gives the previewed objects',
  tools: ['helm', 'kustomize', 'docker-registry'],
  needsServer: true,
  async run(report) {
    const crds = corpusPath('crds');
    if (!crds) return report.skip('the suite', 'needs crds in the corpus');
    await kubectl('apply', '--server-side', '--recursive', '-f', crds);
    await kubectl('wait', '--for=condition=Established', '--recursive', '-f', crds);
    ensureNamespaces(['argocd', 'flux-system']);
    await withWorkbench(report, async (bench) => {
      for (const [tool, deploy] of Object.entries({ flux: underFlux, argocd: underArgo })) {
        for (const sample of bench.samples) {
          const out = `${sample.folder}-${tool}`;
          for (const [environment, kubeVersion] of Object.entries(sample.environments)) {
            await report.check(`${tool}: ${sample.name} ${environment}`, async () => {
              await bench.addonsmith('export', sample.folder, '--to', tool, '-o', out, ...GIT);
              const applied = await deploy({ bench, kubeVersion }, out, join(out, environment));
              const previewed = await previewedObjects(bench, sample, environment);
              sameObjects(
                applied.filter(({ kind }) => kind !== 'Namespace'),
                previewed,
              );
            });
          }
        }
      }
    });
    await kubectl('delete', '--recursive', '-f', crds);
  },
};
