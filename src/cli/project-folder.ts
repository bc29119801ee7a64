import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Files, isSafePath } from '../data/files.ts';
import { InputError, unlessBadInput } from '../data/input-error.ts';
import { decodeText } from '../data/text.ts';
import { namedPaths, OWN_FILES } from '../project/file/paths.ts';
import { isFormat1, parseSpec } from '../project/file/read.ts';
import { pointerReader, pointersOf } from '../project/in-place/folder.ts';
import { fileOf } from '../project/in-place/pointer.ts';
import { PROJECT_FILE } from '../project/project.ts';
import { restoreSaved } from '../project/saved/restore.ts';
import type { Restored } from '../project/saved/saved.ts';
import type { Context } from './context.ts';
import { isFolder, type Listing, listFiles, readListed, refuseOutside } from './read-files.ts';
import type { UserPaths } from './user-paths.ts';

/** The folders to read from a bundle of format 1, whose project file names no paths. */
const FORMAT_1_FOLDERS = ['values', 'sources'];

/** Opens the project in a folder. Throws an `InputError` that names the user's own file. `complete` may add files. */
export async function openProjectFolder(
  folder: string,
  userPaths: UserPaths,
  { library }: Context,
  complete: (files: Files) => Promise<Files>,
): Promise<Restored> {
  const listing = listProjectFiles(folder);
  for (const [path, { onDisk }] of listing) userPaths.addFile(path, onDisk);
  const files = await complete(readListed(listing));
  const restored = userPaths.inErrors(() => restoreSaved({ kind: 'folder', files }, library));
  for (const [path, source] of restored.project.sources) userPaths.addSource(source, join(folder, path));
  const readPointed = pointerReader(files);
  for (const pointer of pointersOf(restored.project.spec).keys()) {
    const text = readPointed(pointer);
    if (text) userPaths.addPointer(pointer, join(folder, fileOf(pointer)), text);
  }
  return restored;
}

/** Whether the folder holds an unpacked bundle of format 1, which cannot be edited in place. */
export function holdsFormat1(folder: string): boolean {
  return isFormat1(projectText(folder));
}

/**
 * The project file and what it names, and nothing else of the folder, which may be a large repository. What does not
 * exist is left out, as is all that an unreadable project file names: opening the project then says what is wrong.
 */
export function listProjectFiles(folder: string): Listing {
  const text = projectText(folder);
  const named = unlessBadInput(() =>
    isFormat1(text) ? { files: [], sources: FORMAT_1_FOLDERS } : namedPaths(parseSpec(text)),
  );
  const { files = [], sources = [] } = named ?? {};
  const present = [
    ...[...OWN_FILES, ...files].filter((path) => !isFolder(pathInProject(folder, path))),
    ...sources,
  ].filter((path) => existsSync(path ? pathInProject(folder, path) : folder));
  return listFiles(new Map(present.map((path) => [path, join(folder, path)])), { name: folder, within: folder });
}

/** Where a file of the project is, or would be. Throws an `InputError` if that is outside the folder, or within git's. */
export function pathInProject(folder: string, path: string): string {
  if (!isSafePath(path) || /(^|[/\\])\.git([/\\]|$)/i.test(path)) {
    throw new InputError(`the path ${JSON.stringify(path)} cannot be one of a project's files`);
  }
  const onDisk = join(folder, path);
  let nearest = onDisk;
  while (!isEntry(nearest)) nearest = dirname(nearest);
  if (!existsSync(nearest)) throw new InputError('this symbolic link leads nowhere', { file: nearest });
  refuseOutside(realpathSync.native(folder), nearest);
  return onDisk;
}

/** Unlike `existsSync`, this is true of a symbolic link that leads nowhere. */
function isEntry(path: string): boolean {
  return isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Empty where there is no project file. */
function projectText(folder: string): string {
  const path = pathInProject(folder, PROJECT_FILE);
  const files: Files = existsSync(path)
    ? readListed(listFiles(new Map([[PROJECT_FILE, path]]), { name: path }))
    : new Map();
  return decodeText(files.get(PROJECT_FILE) ?? new Uint8Array());
}
