import { freeKey } from '../../project/names.ts';
import { type Content, Embedded, Explained, writeDocuments } from '../export/document.ts';
import { applyCommand, credentialNames, lackingNote } from '../export/notes.ts';
import { type ChartRelease, type PlannedEnvironment, releasesOf } from '../export/plan.ts';
import { hasSteps } from '../export/post-render.ts';
import type { ExportFile } from '../export/request.ts';
import { addonFile, FLUX_NAMESPACE, type FluxAddon, looksSubstitutable, SUBSTITUTE } from './export-parts.ts';

const SOURCE_API = 'source.toolkit.fluxcd.io/v1';
const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
/** The label that makes Flux apply a change to a ConfigMap or a Secret at once, instead of at its next interval. */
const WATCHED = { 'reconcile.fluxcd.io/watch': 'Enabled' };
/** Flux's default leaves the files of a chart's `crds/` folder as they were first installed. */
const ACTION = { crds: 'CreateReplace', remediation: { retries: 3 } };

export function helmRepository([url, name]: [string, string]): Content {
  return {
    apiVersion: SOURCE_API,
    kind: 'HelmRepository',
    metadata: { name, namespace: FLUX_NAMESPACE },
    spec: { interval: '1h', url },
  };
}

export function fluxRelease(
  release: ChartRelease,
  environment: PlannedEnvironment,
  repositories: ReadonlyMap<string, string>,
): FluxAddon {
  const { key, name, credentials } = release;
  const path = addonFile(key);
  const spec = releaseSpec(release, environment, repositories);
  const keepsText = new Explained(
    'The dollar signs below are text, and not variables for Flux to fill in.',
    'disabled',
  );
  const annotations = looksSubstitutable(writeDocuments(spec)) ? { [SUBSTITUTE]: keepsText } : undefined;
  const helmRelease = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name, namespace: FLUX_NAMESPACE, annotations },
    spec,
  };
  const files = [{ path, text: writeDocuments(ociRepository(release), integersMap(release), helmRelease) }];
  if (!credentials.paths.length) return { resource: path, files, notes: [] };

  const secret = secretFile(release);
  const wanted = `Create the Secret ${name}-values in ${FLUX_NAMESPACE}, whose key values.yaml sets ${credentialNames(release)}`;
  const notes =
    secret.text === undefined
      ? [`${wanted}.`, lackingNote(release, secret)]
      : [`${wanted}: ${applyCommand(secret)}. Git ignores that file; a copy that SOPS has encrypted may be committed.`];
  return { resource: path, files: [...files, secret], notes };
}

function releaseSpec(
  release: ChartRelease,
  environment: PlannedEnvironment,
  repositories: ReadonlyMap<string, string>,
): Content {
  const { name, namespace, chart, values, postRender, credentials, manifests } = release;
  const needed = releasesOf(environment).filter(({ key }) => release.needs.some((need) => need.key === key));
  // Helm stores a release before it creates the chart's objects, so it cannot use a namespace that is one of them.
  const definesNamespace = manifests.some((manifest) => manifest.kind === 'Namespace' && manifest.name === namespace);
  const sourceRef = { kind: 'HelmRepository', name: repositories.get(chart.url) };
  const patches = postRender.patches.map(({ text, target }) => ({ target, patch: text }));
  return {
    interval: '30m',
    releaseName: release.release,
    targetNamespace: namespace,
    storageNamespace: definesNamespace ? undefined : namespace,
    dependsOn: needed.map((other) => ({ name: other.name })),
    ...(chart.kind === 'repository'
      ? { chart: { spec: { chart: chart.chart, version: chart.version, sourceRef } } }
      : { chartRef: { kind: 'OCIRepository', name } }),
    install: { createNamespace: environment.install.missingNamespaces.includes(namespace) || undefined, ...ACTION },
    upgrade: ACTION,
    valuesFrom: [
      ...(credentials.paths.length ? [{ kind: 'Secret', name: `${name}-values` }] : []),
      ...keyedIntegers(release).map(({ key, name: targetPath }) => ({
        kind: 'ConfigMap',
        name: `${name}-integers`,
        valuesKey: key,
        targetPath,
      })),
    ],
    values: new Embedded(values.text),
    postRenderStrategy: postRender.changesHooks
      ? new Explained("The patches change the chart's hooks too, which needs helm-controller 1.6 or later.", 'combined')
      : undefined,
    postRenderers: hasSteps(postRender)
      ? [{ kustomize: { patches, images: postRender.images.map((image) => ({ ...image })) } }]
      : [],
  };
}

function ociRepository({ name, chart }: ChartRelease): Content {
  if (chart.kind !== 'registry') return undefined;
  return {
    apiVersion: SOURCE_API,
    kind: 'OCIRepository',
    metadata: { name, namespace: FLUX_NAMESPACE },
    spec: {
      interval: '1h',
      url: chart.url,
      insecure: chart.isPlainHttp || undefined,
      // A tag cannot hold a plus sign, so Helm pushes such a version with an underscore.
      ref: chart.digest ? { digest: chart.digest } : { tag: chart.version?.replaceAll('+', '_') },
      layerSelector: { mediaType: CHART_LAYER, operation: 'copy' },
    },
  };
}

/** Flux reads a value that has a `targetPath` as `--set` does. */
function integersMap(release: ChartRelease): Content {
  const integers = keyedIntegers(release);
  if (!integers.length) return undefined;
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: `${release.name}-integers`, namespace: FLUX_NAMESPACE, labels: WATCHED },
    data: new Explained(
      'Under values these would be floats, for which the chart prints something else.',
      Object.fromEntries(integers.map(({ key, value }) => [key, value])),
    ),
  };
}

function keyedIntegers({ values }: ChartRelease): { key: string; name: string; value: string }[] {
  const keys: string[] = [];
  return values.integers.map((integer) => {
    const key = freeKey(integer.name, keys);
    keys.push(key);
    return { ...integer, key };
  });
}

function secretFile({ key, name, values: { secretText } }: ChartRelease): ExportFile {
  const text =
    secretText &&
    writeDocuments({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: `${name}-values`, namespace: FLUX_NAMESPACE, labels: WATCHED },
      stringData: { 'values.yaml': secretText },
    });
  return { path: `secrets/${key}.yaml`, text, secret: true };
}
