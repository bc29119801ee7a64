import { InputError } from '../../data/input-error.ts';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { mergeValues } from '../../formats/traits.ts';
import { readIfValid } from '../../project/merge.ts';
import { listAt, mapAt, textAt, textsAt } from '../import/data.ts';
import { goRenderer } from '../import/go-template.ts';
import type { Document, Reader } from '../import/reader.ts';
import type { Release } from '../import/release.ts';
import { filesMatching, folderOf } from '../import/repository.ts';
import { helmfileRelease, PIPE_BUILD, type State } from './import-release.ts';

/** The releases of each helmfile that no other includes, with those of the ones that it includes. */
export function helmfileReleases(reader: Reader, files: readonly string[]): { path: string; releases: Release[] }[] {
  const included = new Set<string>();
  const load = (file: string, open: readonly string[]): Release[] => {
    const documents = documentsOf(reader, file, open, included);
    // Each document that `helmfile build` prints is a whole helmfile, which tells where it was.
    const isBuilt = documents.every(({ data }) => textAt(data, 'filepath'));
    return (isBuilt ? documents.map((document) => [document]) : [documents]).flatMap((parts) => {
      const built = isBuilt ? folderOf(textAt(parts[0]?.data, 'filepath')) : '';
      const folder = built.startsWith('/') ? folderOf(file) : reader.follow(folderOf(file), built, { file });
      const inner = isBuilt ? [] : parts.flatMap((document) => nestedFiles(reader, document, folder));
      for (const path of inner) included.add(path);
      return [...inner.flatMap((path) => load(path, [...open, file])), ...releasesOf(reader, parts, folder, isBuilt)];
    });
  };
  const all = files.map((path) => ({ path, releases: load(path, []) }));
  return all.filter(({ path }) => !included.has(path));
}

/** The documents of a helmfile, each preceded by its `bases`. `open` is the chain of files that include this one. */
function documentsOf(reader: Reader, file: string, open: readonly string[], included: Set<string>): Document[] {
  if (open.includes(file)) {
    const cycle = [...open.slice(open.indexOf(file)), file].join(' → ');
    throw new InputError(`the helmfiles include each other in a cycle: ${cycle}`, { file });
  }
  reader.spend(100);
  const text = reader.text(file);
  if (text === undefined) reader.note('skipped', { file: open.at(-1) ?? file }, `${file} does not exist.`);
  if (text?.includes('{{') && (file.endsWith('.gotmpl') || reader.parse(file) instanceof InputError)) {
    reader.note('skipped', { file }, `It is a template. ${PIPE_BUILD}.`);
    return [];
  }
  return reader.documents(file).flatMap((document) => {
    const bases = textAt(document.data, 'filepath') ? [] : textsAt(document.data, 'bases');
    const paths = bases.map((base) => reader.follow(folderOf(file), base, document.where));
    for (const path of paths) included.add(path);
    return [...paths.flatMap((path) => documentsOf(reader, path, [...open, file], included)), document];
  });
}

function nestedFiles(reader: Reader, { data, where }: Document, folder: string): string[] {
  return listAt(data, 'helmfiles').flatMap((entry) => {
    const named = textAt(entry) || textAt(entry, 'path');
    if (named.includes('::') || named.includes('://') || (isObject(entry) && Object.keys(entry).length > 1)) {
      reader.note(
        'skipped',
        where,
        `A helmfile that it includes is remote, or gets values or selectors. ${PIPE_BUILD}.`,
      );
      return [];
    }
    const path = reader.follow(folder, named, where);
    return /[*?]/.test(path) ? filesMatching(reader.repository, path) : [path];
  });
}

function releasesOf(reader: Reader, documents: readonly Document[], folder: string, isBuilt: boolean): Release[] {
  const all = (key: string): Json[] => documents.flatMap(({ data }) => listAt(data, key));
  const environments: JsonObject = Object.assign({}, ...documents.map(({ data }) => mapAt(data, 'environments')));
  const names = isBuilt ? [] : Object.keys(environments);
  const render = goRenderer('error');
  return (names.length ? names : ['default']).flatMap((name) => {
    const layers = isBuilt
      ? documents.map(({ data }) => mapAt(data, 'renderedvalues'))
      : [...all('values'), ...listAt(environments, name, 'values')].map((entry) => stateValues(reader, entry, folder));
    const state: State = {
      ...{ reader, folder, render, repositories: all('repositories'), apiVersions: textsAt(all('apiVersions')) },
      environment: name,
      values: layers.reduce((merged, layer) => mergeValues(merged, layer, { merge: 'deep', nullDeletes: false }), {}),
    };
    const cluster = names.length > 1 ? { id: name, name } : undefined;
    return documents.flatMap((document) =>
      listAt(document.data, 'releases').flatMap((_, index) =>
        helmfileRelease(state, document, index).map((release) => ({ ...release, cluster })),
      ),
    );
  });
}

/** One entry of an environment's `values`. An unreadable file is empty here; a release that needs it gets a note. */
function stateValues(reader: Reader, entry: Json, folder: string): JsonObject {
  if (typeof entry !== 'string') return mapAt(entry);
  const text = entry.endsWith('.gotmpl') ? '' : reader.text(reader.follow(folder, entry, { file: folder || '.' }));
  return readIfValid(text ?? '') ?? {};
}
