import { InputError } from '../data/input-error.ts';
import type { Json } from '../data/json.ts';
import { withValue } from '../data/update.ts';
import type { HelmVersion } from '../formats/addon.ts';
import { profileOf } from '../formats/helm/profile.ts';
import type { Source } from '../sources/source.ts';
import { freePath, nameSource } from './add-addon.ts';
import { namedFiles, namedSources } from './file/paths.ts';
import { isPointer } from './in-place/pointer.ts';
import { MAX_LAYERS } from './names.ts';
import type { AddonSpec, EnvironmentSpec, Project, ProjectSpec } from './project.ts';

/** An addon's entry in the project file: that of one environment or, without one, the shared entry under `addons`. */
export interface AddonPlace {
  readonly key: string;
  readonly environment?: string | undefined;
}

/** The keys that are written in this one entry, without those that it inherits. */
export function specAt({ spec }: Project, { key, environment }: AddonPlace): Partial<AddonSpec> {
  const addons = environment === undefined ? spec.addons : spec.environments?.[environment]?.addons;
  return (addons && Object.hasOwn(addons, key) && addons[key]) || {};
}

/** Sets keys of an addon at one place. `undefined` removes a key. */
export function withAddonKeys(project: Project, place: AddonPlace, change: Partial<AddonSpec>): Project {
  const { key, environment } = place;
  const before = specAt(project, place);
  const after = withoutUndefined({ ...before, ...change });
  if (!Object.hasOwn(project.spec.addons, key) || JSON.stringify(after) === JSON.stringify(before)) return project;
  if (environment === undefined) {
    return withSpec(project, { addons: { ...project.spec.addons, [key]: after as AddonSpec } });
  }
  const addons = { ...project.spec.environments?.[environment]?.addons, [key]: unlessEmpty(after) };
  return withEnvironmentKeys(project, environment, {
    addons: unlessEmpty(withoutUndefined(addons)) as EnvironmentSpec['addons'],
  });
}

/** Sets the version of one environment or, without one, the version of all that name none. */
export function withKubeVersion(project: Project, environment: string | undefined, kubeVersion: string): Project {
  const isShared = kubeVersion === project.spec.kubeVersion;
  if (environment === undefined) return isShared ? project : withSpec(project, { kubeVersion });
  return withEnvironmentKeys(project, environment, { kubeVersion: isShared ? undefined : kubeVersion });
}

export function withHelmVersion(project: Project, helm: HelmVersion): Project {
  return helm === profileOf(project.spec.helm).major ? project : withSpec(project, { helm });
}

export function withSharedCrds(project: Project, isShared: boolean): Project {
  const { shareCrds: _, ...spec } = project.spec;
  return { ...project, spec: isShared ? spec : { ...spec, shareCrds: false } };
}

/** The path that a further values file at this place gets. */
export function newLayerPath(project: Project, { key, environment }: AddonPlace): string {
  return freePath(project, `values/${key}/${environment ?? 'values'}`, '.yaml');
}

/** Writes a values file, which becomes the last layer at that place unless it is one already. Throws an `InputError`. */
export function withLayerText(project: Project, place: AddonPlace, file: string, text: string): Project {
  const { values = [] } = specAt(project, place);
  if ((project.files.get(file) ?? '') === text) return project;
  const written = { ...project, files: new Map(project.files).set(file, text) };
  if (values.includes(file)) return written;
  if (values.length >= MAX_LAYERS) throw new InputError(`an addon has no more than the limit of ${MAX_LAYERS} layers`);
  return withAddonKeys(written, place, { values: [...values, file] });
}

/**
 * Moves an addon to other files or another version, and keeps its values. If the version is a `Pointer`, the text that
 * it points to is changed instead of the project file.
 */
export function withSource(project: Project, place: AddonPlace, source: Source, version: string): Project {
  const present = { ...specAt(project, { key: place.key }), ...specAt(project, place) };
  const isSameChart = source.kind === 'remote' && source.address === present.source && source.chart === present.chart;
  if (isSameChart && isPointer(present.version)) {
    const written = present.version.endsWith('/tag') ? version.replaceAll('+', '_') : version;
    return { ...project, files: new Map(project.files).set(present.version, written) };
  }
  const named = nameSource(project, source, place.key);
  const cleared = { chart: undefined, entry: undefined, digest: undefined, version: version || undefined };
  return withoutUnused(project, withAddonKeys(named.project, place, { ...cleared, ...named.keys }));
}

/** Removes an addon from all environments, with the files that only it used. */
export function withoutAddon(project: Project, key: string): Project {
  let rest = project;
  for (const [name, { addons = {} }] of Object.entries(project.spec.environments ?? {})) {
    rest = withEnvironmentKeys(rest, name, { addons: unlessEmpty(withoutKey(addons, key)) });
  }
  return withoutUnused(project, withSpec(rest, { addons: withoutKey(project.spec.addons, key) }));
}

/** `after` without the files and sources that `before` named and that it no longer names. */
export function withoutUnused(before: Project, after: Project): Project {
  const [earlier, still] = [pathsOf(before.spec), pathsOf(after.spec)];
  const isKept = ([path]: [string, unknown]): boolean => still.has(path) || !earlier.has(path);
  return {
    ...after,
    files: new Map([...after.files].filter(isKept)),
    sources: new Map([...after.sources].filter(isKept)),
  };
}

/** The project file with another path for each file and each source that it names. */
export function withPaths(
  spec: ProjectSpec,
  file: (path: string) => string,
  source: (path: string) => string,
): ProjectSpec {
  const replaced = [
    ...namedFiles(spec).map(({ at, path }) => ({ at, path: file(path) })),
    ...namedSources(spec).map(({ at, path }) => ({ at, path: source(path) })),
  ];
  return replaced.reduce(
    (json, { at, path }) => withValue(json, at, path),
    spec as unknown as Json,
  ) as unknown as ProjectSpec;
}

/** Sets top-level keys of the project file. `undefined` removes a key. */
export function withSpec(project: Project, change: Partial<ProjectSpec>): Project {
  return { ...project, spec: withoutUndefined({ ...project.spec, ...change }) };
}

export function withoutKey<T>(record: Readonly<Record<string, T>>, key: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

/** An empty list or map is left out of the project file. */
export function unlessEmpty<T extends object>(items: T): T | undefined {
  return Object.keys(items).length ? items : undefined;
}

/** Sets keys of an environment. `undefined` removes a key. */
export function withEnvironmentKeys(project: Project, name: string, change: EnvironmentSpec): Project {
  const { environments } = project.spec;
  const before = environments?.[name];
  const after = withoutUndefined({ ...before, ...change });
  if (!before || JSON.stringify(after) === JSON.stringify(before)) return project;
  return withSpec(project, { environments: { ...environments, [name]: after } });
}

function pathsOf(spec: ProjectSpec): Set<string> {
  return new Set([...namedFiles(spec), ...namedSources(spec)].map(({ path }) => path));
}

function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
