import { InputError } from '../data/input-error.ts';
import { isDnsSubdomain } from '../data/names.ts';
import { type Source, sourceId } from '../sources/source.ts';
import { freeKey, MAX_ADDONS, slug } from './names.ts';
import type { AddonSpec, Project } from './project.ts';

export interface NewAddon {
  source: Source;
  /** The addon's own name, from which its key is made. */
  name: string;
  version: string;
  /** The text of its first values file. */
  values: string;
}

/** Adds an addon for all environments, under a free key and with one values file. Throws an `InputError`. */
export function addAddon(
  project: Project,
  { source, name, version, values }: NewAddon,
): { project: Project; key: string } {
  const keys = Object.keys(project.spec.addons);
  if (keys.length >= MAX_ADDONS) throw new InputError(`a project holds no more than the limit of ${MAX_ADDONS} addons`);
  const key = freeKey(name, keys);
  const file = freePath(project, `values/${key}/values`, '.yaml');
  const named = nameSource(project, source, key);
  // A chart's name may have dots, which a release keeps and a key cannot.
  const isDotted = name.includes('.') && version !== '' && isDnsSubdomain(name) && key === slug(name, 53);
  const addon: AddonSpec = {
    ...(version ? { version } : {}),
    ...(isDotted && { release: name }),
    values: [file],
    ...named.keys,
  };
  return {
    key,
    project: {
      ...named.project,
      // The source comes first in the project file.
      spec: { ...project.spec, addons: { ...project.spec.addons, [key]: { ...named.keys, ...addon } } },
      files: new Map(project.files).set(file, values),
    },
  };
}

/** The keys of the project file that name a source, and a project that knows what they stand for. */
export function nameSource(
  project: Project,
  source: Source,
  key: string,
): { project: Project; keys: Pick<AddonSpec, 'source' | 'chart' | 'entry' | 'version' | 'digest'> } {
  if (source.kind === 'builtin') return { project, keys: { source: source.id } };
  if (source.kind === 'remote') {
    const { address, chart, version, digest } = source;
    return {
      project,
      keys: { source: address, ...(chart && { chart }), ...(version && { version }), ...(digest && { digest }) },
    };
  }
  const known = [...project.sources].find(([, other]) => sourceId(other) === sourceId(source))?.[0];
  const path = known ?? freePath(project, `./sources/${key}`, '');
  return {
    project: { ...project, sources: new Map(project.sources).set(path, source) },
    keys: { source: path, ...(source.entry && { entry: source.entry }) },
  };
}

/** A path that no file or source of the project has. A number goes between its stem and its extension if need be. */
export function freePath({ files, sources }: Project, stem: string, extension: string): string {
  let path = stem + extension;
  for (let count = 2; files.has(path) || sources.has(path); count++) path = `${stem}-${count}${extension}`;
  return path;
}
