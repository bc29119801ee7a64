import { type Files, filesUnder } from '../../data/files.ts';
import { InputError, inFile } from '../../data/input-error.ts';
import { checkValuesSize } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { findEntries, selectFiles } from '../../formats/index.ts';
import { digestFiles } from '../../sources/file-sets.ts';
import { unpackFiles } from '../../sources/open.ts';
import { readmeIn } from '../../sources/readme.ts';
import type { OpenedSource, SourceFiles } from '../../sources/source.ts';
import {
  type NamedPath,
  namedFiles,
  namedSources,
  OWN_FILES,
  patchFiles,
  plainPath,
  specEntries,
} from '../file/paths.ts';
import { lineInSpec, parseSpec } from '../file/read.ts';
import { pointerReader } from '../in-place/folder.ts';
import { fileOf } from '../in-place/pointer.ts';
import { newSeed, PROJECT_FILE, type ProjectSpec, SECRETS_FILE } from '../project.ts';
import type { Opened } from './saved.ts';
import { credentialsIn, readSecrets, type Secrets, withSecrets } from './secrets-file.ts';

/** Reads a folder that has a project file of the present format. Throws an `InputError` with the file and the line. */
export function readFolder(folder: Files): Opened {
  const secrets = readSecrets(textIn(folder, SECRETS_FILE) ?? '');
  const trackedSpec = textIn(folder, PROJECT_FILE) ?? '';
  const specText = withSecrets(PROJECT_FILE, trackedSpec, secrets);
  const spec = parseSpec(specText);
  const fault = ({ at }: NamedPath, message: string): InputError =>
    new InputError(message, { file: PROJECT_FILE, line: lineInSpec(trackedSpec, at) });

  const files = new Map([[PROJECT_FILE, specText]]);
  const patches = patchFiles(spec);
  const readPointed = pointerReader(folder);
  const pointedText = (named: NamedPath): string | undefined => {
    try {
      return readPointed(named.path)?.text;
    } catch (error) {
      if (!(error instanceof InputError) || error.place.line) throw error;
      throw fault(named, `${named.path} cannot be read: ${error.message}`);
    }
  };
  for (const named of namedFiles(spec)) {
    const path = plainPath(named.path);
    if (OWN_FILES.includes(fileOf(path))) throw fault(named, `${fileOf(path)} is not a file for an addon`);
    const text = pointedText(named) ?? textIn(folder, path);
    if (text === undefined) throw fault(named, `the file ${fileOf(path)} does not exist`);
    files.set(named.path, withSecrets(path, text, secrets, patches.has(path)));
  }

  const sources = new Map<string, OpenedSource>();
  const provided: SourceFiles[] = [];
  for (const named of namedSources(spec)) {
    if (sources.has(named.path)) continue;
    const path = plainPath(named.path);
    const name = path.split('/').at(-1) || 'project';
    const leftOut = specEntries(spec).flatMap(({ addon }) => (addon.source === named.path && addon.leftOut) || []);
    if (leftOut.some((item) => item.startsWith('./') && !filesAt(folder, plainPath(item)).size)) {
      // Git ignored some of this source's files. Without a digest, the pipeline reports the files as missing.
      sources.set(named.path, { kind: 'files', name, entry: '', digest: '' });
      continue;
    }
    const all = inFile(path, () => unpackFiles(filesAt(folder, path), name));
    if (!all.size) throw fault(named, `the source ${named.path} does not exist, or is empty`);
    const entries = entriesMeant(spec, named.path, all, (message) => fault(named, message));
    const selected = new Map(entries.flatMap((entry) => [...selectFiles(all, entry)]));
    const source = { kind: 'files', name, entry: entries[0] ?? '', digest: digestFiles(selected) } as const;
    sources.set(named.path, source);
    provided.push({ source, files: selected, readme: readmeIn(all, source.entry) });
  }
  forgetFound(spec, secrets);
  const project = { spec, files, sources, seed: secrets.seed ?? newSeed() };
  return { project, sources: provided, notices: [], omitted: [] };
}

/** Removes from `leftOut` the values that the secrets file supplies. Writing the folder lists them again. */
function forgetFound(spec: ProjectSpec, secrets: Secrets): void {
  for (const { addon } of specEntries(spec).filter((entry) => entry.addon.leftOut)) {
    const own = (addon.values ?? []).flatMap((layer) => (typeof layer === 'string' ? [plainPath(layer)] : []));
    const found = new Set(own.flatMap((file) => Object.keys(credentialsIn(secrets, file))));
    const leftOut = addon.leftOut?.filter((name) => !found.has(name)) ?? [];
    if (leftOut.length) Object.assign(addon, { leftOut });
    else Reflect.deleteProperty(addon, 'leftOut');
  }
}

export function textIn(folder: Files, path: string): string | undefined {
  const bytes = folder.get(path);
  if (bytes) checkValuesSize(bytes, path);
  return bytes && inFile(path, () => decodeText(bytes, { strict: true }));
}

/** The one file at a path, under its own name, or else the files of the folder there. */
export function filesAt(folder: Files, path: string): Files {
  const bytes = folder.get(path);
  if (bytes) return new Map([[path.slice(path.lastIndexOf('/') + 1), bytes]]);
  if (path) return filesUnder(folder, `${path}/`);
  return new Map([...folder].filter(([name]) => !OWN_FILES.includes(name)));
}

/** The entries of a source that the project uses. The first is the one for addons without an `entry` key. */
function entriesMeant(spec: ProjectSpec, path: string, files: Files, fault: (message: string) => InputError): string[] {
  const offered = findEntries(files).map((entry) => entry.path);
  if (!offered.length) throw fault(`${path} holds no chart, role, template or manifests`);
  const wanted = specEntries(spec)
    .filter(
      ({ key, addon }) => addon.source === path || (addon.entry && !addon.source && spec.addons[key]?.source === path),
    )
    .map(({ addon }) => addon.entry ?? '')
    .sort();
  return [...new Set(wanted)].map((entry) => {
    if (offered.includes(entry)) return entry;
    if (!entry && offered.length === 1) return offered.join('');
    const choices = offered.slice(0, 10).join(', ') + (offered.length > 10 ? ', …' : '');
    throw fault(`${path} holds ${entry ? `no ${entry}` : 'several addons'}. Set "entry" to one of ${choices}`);
  });
}
