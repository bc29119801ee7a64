import { InputError } from '../data/input-error.ts';
import { freePath } from './add-addon.ts';
import {
  type AddonPlace,
  specAt,
  unlessEmpty,
  withAddonKeys,
  withoutKey,
  withoutUnused,
  withPaths,
  withSpec,
} from './edit.ts';
import { withoutPointers } from './in-place/detach.ts';
import { isPointer } from './in-place/pointer.ts';
import { KEY, MAX_ENVIRONMENTS } from './names.ts';
import type { EnvironmentSpec, Project } from './project.ts';
import { environmentNames } from './resolve.ts';

/** Why a further environment cannot have this name, as a sentence. */
export function environmentNameFault(project: Project, name: string): string | undefined {
  if (!KEY.test(name)) return 'Use up to 63 lower-case letters, digits and dashes, starting with a letter or digit.';
  return environmentNames(project).includes(name) ? `There is already an environment ${name}.` : undefined;
}

/** Adds an environment, which is empty or else a copy of `original`. Throws an `InputError`. */
export function withEnvironment(project: Project, name: string, original?: string): Project {
  if (environmentNames(project).length >= MAX_ENVIRONMENTS) {
    throw new InputError(`a project holds no more than the limit of ${MAX_ENVIRONMENTS} environments`);
  }
  const { files, spec } = original === undefined ? { ...project, spec: {} } : copyOf(project, original, name, 'all');
  return withSpec({ ...project, files }, { environments: { ...project.spec.environments, [name]: spec } });
}

/** Files that are named after the environment get the new name too. */
export function withEnvironmentRenamed(project: Project, name: string, newName: string): Project {
  const { files, spec } = copyOf(project, name, newName, 'namesakes');
  const entries = Object.entries(project.spec.environments ?? {}).map((entry) =>
    entry[0] === name ? [newName, spec] : entry,
  );
  return withoutUnused(project, withSpec({ ...project, files }, { environments: Object.fromEntries(entries) }));
}

export function withoutEnvironment(project: Project, name: string): Project {
  const environments = unlessEmpty(withoutKey(project.spec.environments ?? {}, name));
  return withoutUnused(project, withSpec(project, { environments }));
}

/** Switches an addon on or off. The project file says so only where that differs from what the place inherits. */
export function withEnabled(project: Project, place: AddonPlace, enabled: boolean): Project {
  const inherited = place.environment === undefined || (specAt(project, { key: place.key }).enabled ?? true);
  return withAddonKeys(project, place, { enabled: enabled === inherited ? undefined : enabled });
}

/**
 * An environment's spec under a new name, with copies of its files. `namesakes` copies only the files whose paths hold
 * the old name, as a rename needs.
 */
function copyOf(
  project: Project,
  name: string,
  newName: string,
  copied: 'all' | 'namesakes',
): { files: Project['files']; spec: EnvironmentSpec } {
  const files = new Map(project.files);
  const copies = new Map<string, string>();
  const copy = (path: string): string => {
    if (isPointer(path)) return path;
    const [, stem = path, extension = ''] = /^(.*?)(\.[^./]*)?$/.exec(path) ?? [];
    const renamed = stem.replace(new RegExp(`(?<=^|/)${name}(?=$|/)`), newName);
    if (renamed === stem && copied === 'namesakes') return path;
    const free =
      copies.get(path) ?? freePath({ ...project, files }, renamed === stem ? `${stem}-${newName}` : renamed, extension);
    copies.set(path, free);
    files.set(free, project.files.get(path) ?? '');
    return free;
  };
  const alone = { ...project.spec, addons: {}, environments: { [name]: project.spec.environments?.[name] ?? {} } };
  const own = withPaths(alone, copy, (source) => source).environments?.[name] ?? {};
  if (copied === 'namesakes') return { files, spec: own };
  // An edit to the copy must not reach the files that the original points into.
  const detached = withoutPointers({ ...project, files, spec: { ...alone, environments: { [newName]: own } } });
  return { files: new Map([...files, ...detached.files]), spec: detached.spec.environments?.[newName] ?? {} };
}
