import { getKey, type JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { ImageSpec } from '../../kube/edit/kustomization.ts';
import { readIfValid } from '../../project/merge.ts';
import { substitute } from '../../project/substitute.ts';
import { digestBytes } from '../../sources/file-sets.ts';
import { imagesOf, listAt, mapAt, textAt, textsAt } from '../import/data.ts';
import { foundText, isEncrypted } from '../import/found.ts';
import type { Lookup } from '../import/lookup.ts';
import { targetOf } from '../import/overlay-patches.ts';
import type { Reader } from '../import/reader.ts';
import { type FoundText, publishedChart, type Release, Unresolved } from '../import/release.ts';
import { within } from '../import/repository.ts';
import { nameOf, namespaceOf, type Resource, titleOf } from '../import/resource.ts';
import { sourceTree } from './import-source.ts';
import { fluxValues } from './import-values.ts';

const MAX_RELEASE_NAME = 53;

type Chart = Pick<Release, 'chart' | 'version'> & { files?: FoundText[] };

/** What helm-controller installs for a HelmRelease. Throws `Unresolved`. */
export function fluxRelease(reader: Reader, resource: Resource, lookup: Lookup): Release {
  const { object, where } = resource;
  const [name, title, target] = [nameOf(resource), titleOf(resource), textAt(object, 'spec', 'targetNamespace')];
  const lacks = (message: string): void => reader.note('incomplete', where, `${title}: ${message}.`);
  if (isEncrypted(JSON.stringify(object.spec ?? ''))) throw new Unresolved('it is encrypted');
  const { files = [], ...chart } = chartOf(reader, resource, lookup, lacks);
  if (chart.version?.text.includes('${')) throw new Unresolved(`its version, ${chart.version.text}, is not known here`);
  const { values, ...marks } = fluxValues(reader, resource, lookup, lacks);
  const release: Release = {
    ...{ where, title, name, ...chart, ...marks, ...postRenderersOf(reader, resource) },
    release: shortened(textAt(object, 'spec', 'releaseName') || (target ? `${target}-${name}` : name)),
    namespace: target || namespaceOf(resource),
    values: [...files, ...values],
  };

  const [variables, unknown] = [new Map<string, string>(), new Set<string>()];
  const lookUp = (variable: string): string | undefined => {
    const value = resource.lookUp?.(variable);
    if (value !== undefined) variables.set(variable, value);
    return value;
  };
  const written = [...release.values, ...(release.patches ?? [])].flatMap((layer) =>
    'text' in layer ? (layer.origin?.written ?? layer.text) : [],
  );
  for (const text of resource.lookUp ? [...written, release.release, release.namespace] : []) {
    substitute(text, lookUp, (expression) => unknown.add(expression));
  }
  // An unknown variable is not reported if it appears only in a comment.
  const inEffect = JSON.stringify([object.spec, values.map((layer) => 'text' in layer && readIfValid(layer.text))]);
  const left = [...unknown].filter((expression) => inEffect.includes(JSON.stringify(expression).slice(1, -1)));
  const reason =
    left.length > 1 ? 'stay as they are written, since their values are' : 'stays as it is written, since its value is';
  if (left.length) lacks(`${left.join(', ')} ${reason} secret or not among these files`);
  return resource.lookUp ? { ...release, variables: Object.fromEntries(variables) } : release;
}

function shortened(name: string): string {
  return name.length > MAX_RELEASE_NAME ? `${name.slice(0, 40)}-${digestBytes(encodeText(name)).slice(0, 12)}` : name;
}

function chartOf(reader: Reader, resource: Resource, lookup: Lookup, lacks: (message: string) => void): Chart {
  const find = (user: Resource, reference: JsonObject): Resource => {
    const [kind, name] = [textAt(reference, 'kind'), textAt(reference, 'name')];
    const source = lookup.find(kind, name, textAt(reference, 'namespace') || namespaceOf(user));
    if (!source) throw new Unresolved(`its ${kind} ${name} is not among these files, or is there in several forms`);
    reader.use(source.where);
    return source;
  };
  const local = (user: Resource, reference: JsonObject, path: string): string => {
    const [folder = ''] = sourceTree(reader, user, reference, path, lookup).folders;
    if (!reader.isChart(folder)) throw new Unresolved(`its chart ${path} is not among these files`);
    return folder;
  };

  const chartRef = mapAt(resource.object, 'spec', 'chartRef');
  if (chartRef.kind === 'OCIRepository') return artifactOf(reader, find(resource, chartRef));
  if (chartRef.kind === 'ExternalArtifact') return { chart: { folder: local(resource, chartRef, '') } };
  const [holder, at] = chartRef.kind ? [find(resource, chartRef), ['spec']] : [resource, ['spec', 'chart', 'spec']];
  const spec = mapAt(holder.object, ...at);
  const [name, sourceRef] = [textAt(spec, 'chart'), mapAt(spec, 'sourceRef')];
  if (!name) throw new Unresolved('it names no chart');
  const valuesFiles = [textAt(spec, 'valuesFile'), ...textsAt(spec, 'valuesFiles')].filter(Boolean);

  if (sourceRef.kind === 'HelmRepository') {
    for (const file of valuesFiles.filter((path) => !/^(\.\/)?values\.yaml$/.test(path))) {
      lacks(`${file} is within the chart, and is not read`);
    }
    const address = textAt(find(holder, sourceRef).object, 'spec', 'url');
    return { chart: publishedChart(address, name), version: foundText(reader, holder, [...at, 'version']) };
  }
  const folder = local(holder, sourceRef, name);
  const files = valuesFiles.flatMap((named) => {
    const path = reader.fromRoot(named, holder.where);
    const found = reader.wholeFile(path);
    if (!found && getKey(spec, 'ignoreMissingValuesFiles') !== true) lacks(`${named} does not exist`);
    return found && path !== within(folder, 'values.yaml') ? [found] : [];
  });
  return { chart: { folder }, files };
}

/** The chart of an OCIRepository. As in Flux, a digest wins over a range, and a range over a tag. */
function artifactOf(reader: Reader, repository: Resource): Chart {
  const { url, ref } = mapAt(repository.object, 'spec');
  const digest = textAt(ref, 'digest');
  if (digest) return { chart: publishedChart(`${textAt(url)}@${digest}`) };
  const version = foundText(reader, repository, ['spec', 'ref', textAt(ref, 'semver') ? 'semver' : 'tag']);
  const [tag, pinned] = version.text.split('@');
  if (pinned) return { chart: publishedChart(`${textAt(url)}:${tag}@${pinned}`) };
  if (!tag || tag === 'latest') return { chart: publishedChart(`${textAt(url)}:latest`) };
  return { chart: publishedChart(textAt(url)), version };
}

function postRenderersOf(reader: Reader, resource: Resource): Pick<Release, 'patches' | 'images'> {
  const patches: Release['patches'] = [];
  const images: ImageSpec[] = [];
  for (const index of listAt(resource.object, 'spec', 'postRenderers').keys()) {
    const at = ['spec', 'postRenderers', index, 'kustomize'];
    const step = getAt(resource.object, at);
    for (const [item, entry] of listAt(step, 'patches').entries()) {
      patches.push({ ...foundText(reader, resource, [...at, 'patches', item, 'patch']), target: targetOf(entry) });
    }
    for (const patch of listAt(step, 'patchesStrategicMerge')) patches.push({ text: formatValues(mapAt(patch), 'go') });
    for (const entry of listAt(step, 'patchesJson6902')) {
      patches.push({ text: JSON.stringify(listAt(entry, 'patch')), target: targetOf(entry) });
    }
    images.push(...imagesOf(listAt(step, 'images')));
  }
  const common = mapAt(resource.object, 'spec', 'commonMetadata');
  if (Object.keys(common).length) {
    const text = formatValues({ kind: 'Any', metadata: { name: 'any', ...common } }, 'go');
    patches.push({ text, target: { kind: '.*' } });
  }
  return { patches, images };
}
