import type { Files } from '../../data/files.ts';
import { wholeMatcher } from '../../kube/edit/target.ts';

/** The folder that an import may read. Paths have `/`, and that of the folder itself is empty. */
export interface Repository {
  /** Undefined where there is no such file. Throws an `InputError` for one that may not be read. */
  read(path: string): Uint8Array | undefined;
  /** The names in a folder, in order, with a slash behind those of folders. Undefined where there is no such folder. */
  list(folder: string): readonly string[] | undefined;
}

/** Tools keep their own files in these, and no one deploys from them. */
const PASSED_OVER = /^(\.git|\.github|\.terraform|\.venv|node_modules)\/$/;

export function repositoryOf(files: Files): Repository {
  const folders = new Map<string, Set<string>>();
  for (const path of [...files.keys()].sort()) {
    for (let [at, name] = [path, baseName(path)]; at; [at, name] = [folderOf(at), `${baseName(folderOf(at))}/`]) {
      folders.set(folderOf(at), (folders.get(folderOf(at)) ?? new Set<string>()).add(name));
    }
  }
  const lists = new Map([...folders].map(([folder, names]) => [folder, [...names]]));
  return { read: (path) => files.get(path), list: (folder) => lists.get(folder) };
}

/** The files in a folder and beneath it. */
export function* filesIn(repository: Repository, folder: string): Generator<string> {
  for (const name of repository.list(folder) ?? []) {
    if (!name.endsWith('/')) yield within(folder, name);
    else if (!PASSED_OVER.test(name)) yield* filesIn(repository, within(folder, name.slice(0, -1)));
  }
}

/** The files that a path with `*`, `**` or `?` stands for. */
export function filesMatching(repository: Repository, pattern: string): string[] {
  const wildcards: Record<string, string> = { '**/': '(?:[^/]+/)*', '*': '[^/]*', '?': '[^/]' };
  const source = pattern.replace(/\*\*\/|[^\w/]/g, (mark) => wildcards[mark] ?? `\\${mark}`);
  const matches = wholeMatcher(source, 'the path');
  return [...filesIn(repository, fixedPart(pattern))].filter(matches);
}

/** The steps of a path before its first wildcard. */
export function fixedPart(pattern: string): string {
  return pattern.replace(/(^|\/)[^/]*[*?].*$/, '');
}

export function within(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A path and the folders above it, the nearest first. */
export function selfAndAbove(path: string): string[] {
  return path ? [path, ...selfAndAbove(folderOf(path))] : [''];
}

/** A path as seen from a folder. Undefined unless it is that folder or lies within it. */
export function below(folder: string, path: string): string | undefined {
  if (!folder || path === folder) return path.slice(folder.length);
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** Where a relative path leads from a folder. Undefined where it leaves the repository, or is absolute. */
export function follow(folder: string, path: string): string | undefined {
  if (/^([/\\]|[a-z]:)|\\|\0/i.test(path)) return undefined;
  const steps = folder ? folder.split('/') : [];
  for (const step of path.split('/')) {
    if (step === '..' && steps.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(step)) steps.push(step);
  }
  return steps.join('/');
}
