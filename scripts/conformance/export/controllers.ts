/**
 * What Flux's and Argo CD's controllers make of their objects. Neither is packaged as a program, so their rules are
 * restated here from their source, and the real Helm and kustomize do the work.
 */
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import { Cursor } from '../../../src/kube/cursor.ts';
import { objectsIn, runTool } from './objects.ts';
import type { Workbench } from './projects.ts';

export interface Cluster {
  bench: Workbench;
  kubeVersion: string;
  /** As the API server holds them. */
  objects: readonly JsonObject[];
}

interface Release {
  name: string;
  namespace: string;
  /** The arguments that name the chart. */
  chart: string[];
  values: string[];
  set: string[];
}

async function helmTemplate({ bench, kubeVersion }: Cluster, release: Release): Promise<string> {
  const folder = mkdtempSync(join(bench.root, 'release-'));
  const files = release.values.flatMap((text, index) => {
    writeFileSync(join(folder, `${index}.yaml`), text);
    return ['-f', `${index}.yaml`];
  });
  const { name, namespace, chart, set } = release;
  const options = ['-n', namespace, '--kube-version', `${kubeVersion}.0`, '--include-crds', '--plain-http'];
  const assignments = set.flatMap((assignment) => ['--set', assignment]);
  const printed = await runTool(
    bench.env,
    folder,
    'helm',
    'template',
    name,
    ...chart,
    ...options,
    ...files,
    ...assignments,
  );
  return printed.slice(printed.indexOf('---\n'));
}

const listAt = (cursor: Cursor): Cursor[] => ((cursor.value ?? []) as Json[]).map((item) => new Cursor(item));

/** After helm-controller, and `ChartValuesFromReferences` in fluxcd/pkg. */
export async function fluxRelease(cluster: Cluster, helmRelease: JsonObject): Promise<JsonObject[]> {
  const spec = new Cursor(helmRelease).at('spec');
  const find = (reference: Cursor): Cursor => {
    const [kind, name] = [reference.at('kind').text, reference.at('name').text];
    const found = cluster.objects.find(
      (each) => each.kind === kind && new Cursor(each).at('metadata.name').text === name,
    );
    if (!found) throw new Error(`the export has no ${kind}/${name}`);
    return new Cursor(found);
  };
  const contentOf = (reference: Cursor): string => {
    const { text } = find(reference)
      .at('data')
      .key(reference.at('valuesKey').text || 'values.yaml');
    return reference.at('kind').text === 'Secret' ? Buffer.from(text, 'base64').toString() : text;
  };
  for (const need of listAt(spec.at('dependsOn')))
    find(new Cursor({ kind: 'HelmRelease', name: need.at('name').text }));
  const template = spec.at('chart.spec');
  const source = find(template.exists ? template.at('sourceRef') : spec.at('chartRef')).at('spec');
  const references = listAt(spec.at('valuesFrom'));
  const printed = await helmTemplate(cluster, {
    name: spec.at('releaseName').text,
    namespace: spec.at('targetNamespace').text,
    chart: template.exists
      ? [template.at('chart').text, '--repo', source.at('url').text, '--version', template.at('version').text]
      : [source.at('url').text, '--version', source.at('ref.tag').text],
    values: [
      ...references.filter((each) => !each.at('targetPath').exists).map(contentOf),
      JSON.stringify(spec.at('values').value ?? {}),
    ],
    set: references.flatMap((each) =>
      each.at('targetPath').exists ? `${each.at('targetPath').text}=${contentOf(each)}` : [],
    ),
  });
  const [postRenderer] = listAt(spec.at('postRenderers'));
  if (!postRenderer) return objectsIn(printed);
  const folder = mkdtempSync(join(cluster.bench.root, 'post-render-'));
  const kustomization = { resources: ['all.yaml'], ...(postRenderer.at('kustomize').value as JsonObject) };
  writeFileSync(join(folder, 'all.yaml'), printed);
  writeFileSync(join(folder, 'kustomization.yaml'), JSON.stringify(kustomization));
  return objectsIn(await runTool(cluster.bench.env, folder, 'kustomize', 'build'));
}

/** After `helmTemplate` in Argo CD's repo server. `checkout` stands for the git repository. */
export async function argoApplication(
  cluster: Cluster,
  application: JsonObject,
  checkout: string,
): Promise<JsonObject[]> {
  const spec = new Cursor(application).at('spec');
  const source = spec.at('source');
  if (source.at('path').exists) {
    const folder = join(checkout, source.at('path').text);
    return readdirSync(folder).flatMap((file) => objectsIn(readFileSync(join(folder, file), 'utf8')));
  }
  const [url, chart, helm] = [source.at('repoURL').text, source.at('chart').text, source.at('helm')];
  const printed = await helmTemplate(cluster, {
    name: helm.at('releaseName').text,
    namespace: spec.at('destination.namespace').text,
    chart: [
      ...(url.includes('://') ? [chart, '--repo', url] : [`oci://${url}/${chart}`]),
      '--version',
      source.at('targetRevision').text,
    ],
    values: [helm.at('valuesObject').exists ? JSON.stringify(helm.at('valuesObject').value) : helm.at('values').text],
    set: listAt(helm.at('parameters')).map((each) => `${each.at('name').text}=${each.at('value').text}`),
  });
  return objectsIn(printed);
}
