import { isArchive, unpackArchive } from '../data/archive.ts';
import { type Files, isSafePath } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import type { Entry, FormatId } from '../formats/addon.ts';
import { findEntries, selectFiles } from '../formats/index.ts';
import { checkLimits, digestFilesNatively } from './file-sets.ts';
import { readmeIn } from './readme.ts';
import type { OpenedSource, SourceFiles } from './source.ts';

const ARCHIVE_NAME = /\.(tgz|tar|tar\.gz|zip)$/i;
/** Values files and cluster manifests, and inventories, which often have no extension. */
export const SETTINGS_NAME = /(\.(ya?ml|json|ini|txt)|(^|\/)[^./]+)$/i;

export type Contents =
  | { kind: 'addons'; files: Files; entries: (Entry & { format: FormatId })[] }
  /** Nothing but settings: values files, an inventory, a cluster manifest. */
  | { kind: 'values'; files: Files };

/** What was dropped or picked, unpacked if it is an archive. Throws an `InputError` past a limit. */
export function unpackFiles(given: Files, name: string): Files {
  const files = unpackIfArchive(given);
  checkLimits(files, name);
  return files;
}

/** What unpacked files hold, given that they are no project. Throws an `InputError` where that is nothing of use. */
export function contentsOf(files: Files, name: string): Contents {
  const entries = findEntries(files);
  if (entries.length) return { kind: 'addons', files, entries };
  if ([...files.keys()].some((path) => SETTINGS_NAME.test(path))) return { kind: 'values', files };
  throw new InputError(`${name} holds no chart, role, template, manifests, values or bundle`);
}

export async function openSource(files: Files, entry: string, name: string): Promise<SourceFiles<OpenedSource>> {
  const selected = selectFiles(files, entry);
  const unsafe = [...selected.keys()].find((path) => !isSafePath(path));
  if (unsafe !== undefined) throw new InputError(`the path ${JSON.stringify(unsafe)} leaves its folder`);
  const digest = await digestFilesNatively(selected);
  return { source: { kind: 'files', name, entry, digest }, files: selected, readme: readmeIn(files, entry) };
}

function unpackIfArchive(files: Files): Files {
  const [only] = files;
  if (!only || files.size > 1) return files;
  const [path, bytes] = only;
  return isArchiveFile(path, bytes) ? unpackArchive(bytes) : files;
}

export function isArchiveFile(path: string, bytes: Uint8Array): boolean {
  return isArchive(bytes) || ARCHIVE_NAME.test(path);
}
