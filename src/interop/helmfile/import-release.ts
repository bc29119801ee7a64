import { unlessBadInput } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { readPatch } from '../../kube/edit/read-patch.ts';
import { isArchiveAddress } from '../../sources/remote/address.ts';
import { imagesOf, listAt, mapAt, mapTexts, textAt, textsAt } from '../import/data.ts';
import { foundText, foundValues, isEncrypted } from '../import/found.ts';
import { targetOf } from '../import/overlay-patches.ts';
import type { Document, Reader } from '../import/reader.ts';
import {
  type FoundChart,
  type FoundLayer,
  type FoundText,
  publishedChart,
  type Release,
  Unresolved,
} from '../import/release.ts';
import { filesMatching } from '../import/repository.ts';
import { pointerInto, type Resource } from '../import/resource.ts';

export const PIPE_BUILD = 'Pipe in the output of "helmfile build --embed-values"';

/** What the releases of a helmfile have in common in one environment. */
export interface State {
  reader: Reader;
  /** Where paths start. */
  folder: string;
  environment: string;
  values: JsonObject;
  repositories: Json[];
  apiVersions: string[];
  render(text: string, dot: Json): string;
}

/** One item of `releases`, with the templates in its fields rendered. */
interface Item extends State {
  resource: Resource;
  spec: JsonObject;
  lacks(message: string): void;
}

/** Gives no release, and a note, for an item that cannot be resolved. */
export function helmfileRelease(state: State, { data, where: start, pointer }: Document, index: number): Release[] {
  const { reader } = state;
  const first = mapAt(data, 'releases', index);
  const written = textAt(first, 'name');
  const isUnique = listAt(data, 'releases').filter((other) => getKey(other, 'name') === written).length === 1;
  const own = pointerInto(pointer, ['releases', isUnique && /^[\w.-]+$/.test(written) ? `name=${written}` : index]);
  const [where, title] = [{ ...start, line: reader.lineOf(own) }, `The release ${written}`];
  return reader.attempt(where, title, () => {
    if (first.inherit) throw new Unresolved(`it inherits from a template. ${PIPE_BUILD}`);
    const spec = rendered(state, first);
    const resource = { object: spec, first, where, origins: [{ pointer: own, at: [], value: first, isOwn: true }] };
    const lacks = (message: string): void => reader.note('incomplete', where, `${title}: ${message}.`);
    const item: Item = { ...state, resource, spec, lacks };
    const [name, chart] = [textAt(spec, 'name'), chartOf(item)];
    if (!name) throw new Unresolved('it has no name');
    for (const file of listAt(spec, 'secrets')) lacks(`${textAt(file) || 'an item of secrets'} is encrypted`);
    for (const key of ['env', 'dependencies', 'postRenderer', 'kubeVersion', 'forceNamespace']) {
      if ([spec[key] ?? []].flat().length) lacks(`"${key}" is not read`);
    }
    const values = [...valuesOf(item), ...assignmentsOf(item, 'set'), ...assignmentsOf(item, 'setString')];
    if (/\bref\+\w+:\/\//.test(JSON.stringify(values))) lacks('its ref+ addresses stay as they are written');
    const apiVersions = [...state.apiVersions, ...textsAt(spec, 'apiVersions')];
    return [
      {
        ...{ where, title, name, chart, values, ...patchesOf(item) },
        release: name,
        namespace: textAt(data, 'namespace') || textAt(spec, 'namespace'),
        version: 'source' in chart ? foundText(reader, resource, ['version']) : undefined,
        apiVersions: apiVersions.length ? apiVersions : undefined,
        isOff: !isInstalled(item),
      },
    ];
  });
}

/** Even in plain YAML, helmfile renders some fields of a release. Inline `values` are not among them. */
function rendered({ render, environment, values }: State, written: JsonObject): JsonObject {
  const spec = { ...written };
  const fill = (data: Json): Json => {
    const release = { Name: textAt(spec, 'name'), Namespace: textAt(spec, 'namespace'), Labels: mapAt(spec, 'labels') };
    const dot = { Environment: { Name: environment, Values: values }, Values: values, StateValues: values };
    return mapTexts(data, (text) => render(text, { ...dot, Release: { ...release, Chart: textAt(spec, 'chart') } }));
  };
  try {
    for (const key of ['name', 'namespace', 'chart', 'version', 'installedTemplate', 'valuesTemplate', 'setTemplate']) {
      if (spec[key] !== undefined) spec[key] = fill(spec[key]);
    }
    spec.values = listAt(spec, 'values').map((entry) => (typeof entry === 'string' ? fill(entry) : entry));
    return spec;
  } catch (error) {
    throw error instanceof Unresolved ? new Unresolved(`${error.message}. ${PIPE_BUILD}`) : error;
  }
}

function isInstalled({ spec, values }: Item): boolean {
  const condition = textAt(spec, 'condition');
  const isMet = condition ? getAt(values, condition.split('.')) : true;
  if (isMet === undefined) throw new Unresolved(`its condition, ${condition}, has no value here. ${PIPE_BUILD}`);
  return isMet === true && (textAt(spec, 'installedTemplate').trim() || textAt(spec, 'installed')) !== 'false';
}

function chartOf({ reader, folder, repositories, spec, resource }: Item): FoundChart {
  const written = textAt(spec, 'chart');
  if (written.startsWith('oci://') || isArchiveAddress(written)) return publishedChart(written);
  const [prefix = '', ...rest] = written.split('/');
  const repository = repositories.findLast((entry) => textAt(entry, 'name') === prefix);
  if (repository && rest.length) {
    const url = textAt(repository, 'url');
    const isRegistry = getKey(repository, 'oci') === true && !url.startsWith('oci://');
    return publishedChart(isRegistry ? `oci://${url}` : url, rest.join('/'));
  }
  if (!written || /::|:\/\//.test(written)) throw new Unresolved('its chart is in no repository or registry');
  const path = reader.follow(folder, written, resource.where);
  if (reader.isChart(path)) return { folder: path };
  if (reader.isFolder(path)) throw new Unresolved(`${written} holds manifests, and no chart`);
  throw new Unresolved(`its chart ${written} is neither among these files nor in one of its repositories`);
}

/** A file that a release names. Undefined, with a note, where it cannot be read as it is. */
function readFile({ reader, folder, resource, lacks }: Item, named: string): FoundText[] {
  if (/::|:\/\//.test(named)) {
    lacks(`a remote file is not fetched. ${PIPE_BUILD}`);
    return [];
  }
  const path = reader.follow(folder, named, resource.where);
  return (/[*?]/.test(path) ? filesMatching(reader.repository, path) : [path]).flatMap((file) => {
    const found = reader.wholeFile(file);
    if (!found) lacks(`${file} is not among these files`);
    else if (file.endsWith('.gotmpl') && found.text.includes('{{')) lacks(`${file} is a template. ${PIPE_BUILD}`);
    else if (isEncrypted(found.text)) lacks(`${file} is encrypted`);
    else return [found];
    return [];
  });
}

/** What `valuesTemplate` gives comes first. */
function valuesOf(item: Item): FoundLayer[] {
  const { reader, resource, spec } = item;
  return ['valuesTemplate', 'values'].flatMap((key) =>
    listAt(spec, key).flatMap((entry, index): FoundLayer[] => {
      if (typeof entry === 'string') return readFile(item, entry);
      if (key === 'valuesTemplate') return [{ text: formatValues(mapAt(entry), 'go') }];
      return foundValues(reader, resource, [key, index], false);
    }),
  );
}

/** helmfile passes over an entry whose value is empty. */
function assignmentsOf(item: Item, flag: 'set' | 'setString'): FoundLayer[] {
  const escaped = (text: string): string => text.replace(/[{},]/g, '\\$&');
  const at = (key: string): Path[] => listAt(item.spec, key).map((_, index) => [key, index]);
  const [assignments, files]: [string[], string[]] = [[], []];
  for (const path of [...at(flag), ...at(`${flag}Template`)]) {
    const entry = getAt(item.spec, path);
    const [name, value] = [
      escaped(textAt(entry, 'name')),
      foundText(item.reader, item.resource, [...path, 'value']).text,
    ];
    const [file, list] = [textAt(entry, 'file'), textsAt(entry, 'values')];
    if (value) assignments.push(`${name}=${escaped(value)}`);
    else if (file) files.push(...readFile(item, file).map(({ text }) => `${name}=${JSON.stringify(text)}`));
    else if (list.length) assignments.push(`${name}={${list.map(escaped).join(',')}}`);
  }
  const layers = [{ flag, assignments }, { flag: 'setJson', assignments: files } as const];
  return layers.filter((layer) => layer.assignments.length);
}

/** helmfile writes such a patch anew for kustomize, so its own lines serve only if kustomize reads them alike. */
function inlinePatch({ reader, resource }: Item, index: number, patch: JsonObject): FoundText {
  const [found, other] = foundValues(reader, resource, ['strategicMergePatches', index], false);
  if (found && 'text' in found && !other) {
    const read = unlessBadInput(() => readPatch(found.text.trimEnd()));
    if (read?.kind === 'merge' && jsonEqual(read.documents[0]?.value, patch)) return found;
  }
  return { text: formatValues(patch, 'go') };
}

/** helmfile has kustomize apply merge patches, then JSON patches, then transformers. */
function patchesOf(item: Item): Pick<Release, 'patches' | 'images'> {
  const { reader, spec, lacks } = item;
  const dataOf = (key: string): Json[] =>
    listAt(spec, key).flatMap((entry) => {
      if (typeof entry !== 'string') return [entry];
      const files = readFile(item, entry).flatMap(({ origin }) => origin?.name ?? []);
      return files.flatMap((file) => reader.documents(file).map(({ data }) => data));
    });
  const patches: Release['patches'] = listAt(spec, 'strategicMergePatches').flatMap((entry, index) =>
    (isObject(entry) ? [inlinePatch(item, index, entry)] : readFile(item, textAt(entry))).map((found) => ({
      ...found,
      isFile: true,
    })),
  );
  const withTarget = (entry: Json): FoundText & { target: ReturnType<typeof targetOf> } => ({
    text:
      textAt(entry, 'patch') || formatValues({ list: listAt(entry, 'patch') }, 'go').replace(/^list:\s|^ {2}/gm, ''),
    target: targetOf(entry),
  });
  patches.push(...dataOf('jsonPatches').map(withTarget));
  const images: Json[] = [];
  for (const transformer of dataOf('transformers')) {
    const kind = textAt(transformer, 'kind');
    if (kind === 'PatchTransformer' && textAt(transformer, 'patch')) patches.push(withTarget(transformer));
    else if (kind === 'ImageTagTransformer') images.push(mapAt(transformer, 'imageTag'));
    else lacks(`its ${kind || 'transformer'} is not applied`);
  }
  return { patches, images: imagesOf(images) };
}
