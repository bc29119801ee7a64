import type { Path } from '../../data/path.ts';
import { fileOf, isPointer } from '../in-place/pointer.ts';
import { type AddonSpec, PROJECT_FILE, type ProjectSpec, SECRETS_FILE } from '../project.ts';
import { isSourcePath } from '../resolve.ts';

export const IGNORE_FILE = '.gitignore';
/** The files that any project may have, without naming them. */
export const OWN_FILES: readonly string[] = [PROJECT_FILE, SECRETS_FILE, IGNORE_FILE];

/** One entry under `addons`, either the shared one or that of an environment. */
export interface SpecEntry {
  key: string;
  environment: string | undefined;
  /** Where it stands in the project file. */
  at: Path;
  addon: Partial<AddonSpec>;
}

/** A path as the project file writes it, and where. */
export interface NamedPath {
  path: string;
  at: Path;
}

export function specEntries({ addons, environments = {} }: ProjectSpec): SpecEntry[] {
  return [
    ...Object.entries(addons).map(([key, addon]) => ({ key, environment: undefined, at: ['addons', key], addon })),
    ...Object.entries(environments).flatMap(([environment, own]) =>
      Object.entries(own.addons ?? {}).map(([key, addon]) => ({
        key,
        environment,
        at: ['environments', environment, 'addons', key],
        addon,
      })),
    ),
  ];
}

/** The text files and the pointers that a spec names. Only these are read from a folder, and only these are saved or shared. */
export function namedFiles(spec: ProjectSpec): NamedPath[] {
  return specEntries(spec).flatMap(({ at, addon }) => [
    ...(isPointer(addon.version) ? [{ path: addon.version, at: [...at, 'version'] }] : []),
    ...(addon.values ?? []).flatMap((path, index) =>
      typeof path === 'string' ? [{ path, at: [...at, 'values', index] }] : [],
    ),
    ...(addon.patches ?? []).flatMap((patch, index) =>
      'path' in patch ? [{ path: patch.path, at: [...at, 'patches', index, 'path'] }] : [],
    ),
  ]);
}

/** The plain paths of the files that hold a patch. */
export function patchFiles(spec: ProjectSpec): Set<string> {
  return new Set(
    namedFiles(spec).flatMap(({ path, at }) =>
      at.at(-3) === 'patches' && at.at(-1) === 'path' ? plainPath(path) : [],
    ),
  );
}

/** Each `source: ./path` of a spec. */
export function namedSources(spec: ProjectSpec): NamedPath[] {
  return specEntries(spec).flatMap(({ at, addon: { source } }) =>
    source !== undefined && isSourcePath(source) ? [{ path: source, at: [...at, 'source'] }] : [],
  );
}

/** What to read of a project's folder besides the project file and the secrets file. A source is a folder or a file. */
export function namedPaths(spec: ProjectSpec): { files: string[]; sources: string[] } {
  const plain = (named: NamedPath[]): string[] => [...new Set(named.map(({ path }) => plainPath(path)))];
  return { files: [...new Set(plain(namedFiles(spec)).map(fileOf))], sources: plain(namedSources(spec)) };
}

/** Whether a plain path is that of one of the project's files. `named` is what `namedPaths` gave. */
export function isProjectPath(path: string, { files, sources }: ReturnType<typeof namedPaths>): boolean {
  const isInSource = sources.some((source) => !source || path === source || path.startsWith(`${source}/`));
  return isInSource || files.includes(path) || OWN_FILES.includes(path);
}

/** A path without `./` before it or `/` behind it. That of the project's own folder is empty. */
export function plainPath(path: string): string {
  return path.replace(/^\.(\/|$)/, '').replace(/\/$/, '');
}
