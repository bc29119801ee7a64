import type { TextFile } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { type Layer, SET_FLAGS } from '../data/layer.ts';
import { type Path, parsePath } from '../data/path.ts';
import type { AddonSettings } from '../formats/addon.ts';
import type { Selection } from '../formats/helm/select.ts';
import type { ImageSpec, PatchTarget } from '../kube/edit/kustomization.ts';
import type { Source } from '../sources/source.ts';
import { isPointer } from './in-place/pointer.ts';
import { type AddonSpec, type LayerSpec, type PatchSpec, PROJECT_FILE, type Project } from './project.ts';
import { substitute } from './substitute.ts';

/** Where in the project file something stands: under `addons`, or under one environment. */
export type Scope = 'shared' | 'environment';

export type ScopedLayer = Layer & {
  readonly scope: Scope;
  /** The text as it stands in its file, where replacing variables has changed it. Edits start from this one. */
  readonly written?: string;
};

/** What a project means for one cluster. */
export interface Environment {
  /** Absent for the shared settings alone, which are all that a project without environments has. */
  readonly name: string | undefined;
  readonly kubeVersion: string;
  /** The addons that are switched on, in the project's order. */
  readonly installations: readonly Installation[];
  /** See `ProjectSpec.shareCrds`. */
  readonly shareCrds?: boolean;
}

/** An API version that another addon brings to the cluster, named as Helm's `.Capabilities` lists it. */
export interface SharedApi {
  readonly addon: string;
  readonly name: string;
}

/** One addon in one environment: all that its pipeline needs, as plain data. */
export interface Installation {
  readonly key: string;
  readonly environment: string | undefined;
  readonly kubeVersion: string;
  readonly source: Source;
  /** See `AddonSpec.version`. Empty where the project names none. */
  readonly version: string;
  /** The shared layers, and then the environment's. A text layer's name is its path in the project. */
  readonly layers: readonly ScopedLayer[];
  /** The shared patches, and then the environment's. One that has no file is named after the project file. */
  readonly patches: readonly (TextFile & { readonly target?: PatchTarget })[];
  /** The shared ones, and then the environment's. */
  readonly images: readonly ImageSpec[];
  /** Absent where there is none. */
  readonly imageMirror?: string | undefined;
  readonly settings: AddonSettings;
  readonly secrets: readonly Path[];
  readonly notSecrets: readonly Path[];
  readonly leftOut: readonly { readonly path: Path; readonly scope: Scope }[];
  readonly ignore: readonly string[];
  /** Whether the project points into the user's own files for it. Their tool would not read a further values file. */
  readonly isInPlace?: true;
  /** Which of a chart's documents a command line asks for. Absent for all of them. */
  readonly selection?: Selection;
  /** Only renders of the other addons can tell, so it is the environment's evaluator that fills this in. */
  readonly sharedApis?: readonly SharedApi[];
  /** See `Project.seed`. */
  readonly seed: string;
}

const REMOTE_SOURCE = /^(https?:\/\/|oci:\/\/|catalog:)/i;
const SOURCE_PATH = /^\.\.?(\/|$)/;

export function environmentNames({ spec }: Project): string[] {
  return Object.keys(spec.environments ?? {});
}

/** Each environment of the project or, where it has none, its shared settings. */
export function resolveAll(project: Project): Environment[] {
  const names = environmentNames(project);
  return (names.length ? names : [undefined]).map((name) => resolve(project, name));
}

/** Throws an `InputError` for an environment that the project lacks. */
export function resolve(project: Project, name?: string): Environment {
  const keys = Object.keys(project.spec.addons).filter((key) => isEnabled(project, key, name));
  return {
    name,
    kubeVersion: kubeVersionOf(project, name),
    installations: keys.map((key) => resolveAddon(project, key, name)),
    shareCrds: project.spec.shareCrds,
  };
}

export function isEnabled(project: Project, key: string, environment?: string): boolean {
  const [shared, own] = specsOf(project, key, environment);
  return own.enabled ?? shared.enabled ?? true;
}

/** Resolves an addon whether or not it is switched on. Throws an `InputError` for one that the project lacks. */
export function resolveAddon(project: Project, key: string, environment?: string): Installation {
  const [shared, own] = specsOf(project, key, environment);
  const named = { ...withoutReplacedSource(shared, own), ...own };
  const spec = { ...named, version: versionOf(project, named.version) };
  const scoped = <T>(list: (spec: Partial<AddonSpec>) => readonly T[] | undefined): [T, Scope][] => [
    ...(list(shared) ?? []).map((item): [T, Scope] => [item, 'shared']),
    ...(list(own) ?? []).map((item): [T, Scope] => [item, 'environment']),
  ];
  const isInPlace = [named.version, ...(shared.values ?? []), ...(own.values ?? [])].some(
    (name) => typeof name === 'string' && isPointer(name),
  );
  const { namespace, apiVersions, upgrade } = spec;
  const templates = spec.templates && { ...shared.templates, ...own.templates };
  return {
    key,
    environment,
    kubeVersion: kubeVersionOf(project, environment),
    source: sourceOf(project, spec),
    version: spec.version ?? '',
    layers: scoped(({ values }) => values).flatMap(([layer, scope]) =>
      layersFor(project, layer).map((resolved) => withVariables({ ...resolved, scope }, spec.substitute)),
    ),
    patches: scoped(({ patches }) => patches).map(([patch]) => ({
      name: 'path' in patch ? patch.path : PROJECT_FILE,
      text: substituted(patchText(project, patch), spec.substitute),
      target: patch.target,
    })),
    images: scoped(({ images }) => images).map(([image]) => image),
    imageMirror: imageMirrorOf(project, environment),
    settings: { release: spec.release || key, namespace, apiVersions, templates, upgrade, helm: project.spec.helm },
    leftOut: scoped(({ leftOut }) => toPaths(leftOut)).map(([path, scope]) => ({ path, scope })),
    secrets: scoped(({ secrets }) => toPaths(secrets)).map(([path]) => path),
    notSecrets: scoped(({ notSecrets }) => toPaths(notSecrets)).map(([path]) => path),
    ignore: scoped(({ ignore }) => ignore).map(([rule]) => rule),
    ...(isInPlace && { isInPlace }),
    seed: project.seed,
  };
}

/** Whether `AddonSpec.source` names a published chart. */
export function isRemoteSource(source: string): boolean {
  return REMOTE_SOURCE.test(source);
}

/** Whether `AddonSpec.source` names files in the project's folder. */
export function isSourcePath(source: string): boolean {
  return SOURCE_PATH.test(source);
}

export function imageMirrorOf({ spec }: Project, environment: string | undefined): string | undefined {
  const own = environment === undefined ? undefined : ownValue(spec.environments, environment)?.imageMirror;
  return (own ?? spec.imageMirror) || undefined;
}

function kubeVersionOf(project: Project, name: string | undefined): string {
  const { environments = {}, kubeVersion } = project.spec;
  if (name === undefined) return kubeVersion;
  if (Object.hasOwn(environments, name)) return environments[name]?.kubeVersion ?? kubeVersion;
  const names = environmentNames(project).join(', ');
  throw new InputError(`the project has no environment ${name}${names && `. It has ${names}`}`);
}

function specsOf({ spec }: Project, key: string, environment: string | undefined): [AddonSpec, Partial<AddonSpec>] {
  const shared = ownValue(spec.addons, key);
  if (!shared) throw new InputError(`the project has no addon ${key}. It has ${Object.keys(spec.addons).join(', ')}`);
  const differing = environment === undefined ? undefined : ownValue(spec.environments, environment)?.addons;
  return [shared, ownValue(differing, key) ?? {}];
}

function ownValue<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * What an environment inherits from the shared entry. It does not inherit `digest` if it sets another source, chart or
 * version, nor `entry` if it sets another source.
 */
function withoutReplacedSource(shared: AddonSpec, own: Partial<AddonSpec>): AddonSpec {
  const differs = (key: 'source' | 'chart' | 'version'): boolean => own[key] !== undefined && own[key] !== shared[key];
  if (differs('source')) return { ...shared, entry: undefined, digest: undefined };
  return differs('chart') || differs('version') ? { ...shared, digest: undefined } : shared;
}

function sourceOf({ sources }: Project, { source, chart, version, digest, entry = '' }: AddonSpec): Source {
  if (isRemoteSource(source)) return { kind: 'remote', address: source, chart, version, digest };
  if (!isSourcePath(source)) return { kind: 'builtin', id: source };
  const opened = sources.get(source) ?? { kind: 'files', name: source, entry, digest: '' };
  return entry && entry !== opened.entry ? { ...opened, entry } : opened;
}

/** The tag of an OCI artifact has an underscore where its version has a plus. */
function versionOf({ files }: Project, version: string | undefined): string | undefined {
  return (isPointer(version) ? files.get(version)?.trim().replaceAll('_', '+') : version) || undefined;
}

/** kustomize trims a patch that is written within another file, so a block at its end loses its last line break. */
function patchText({ files }: Project, patch: PatchSpec): string {
  if ('patch' in patch) return patch.patch.trimEnd();
  const text = files.get(patch.path) ?? '';
  return isPointer(patch.path) ? text.trimEnd() : text;
}

function substituted(text: string, variables: AddonSpec['substitute']): string {
  return variables ? substitute(text, (name) => ownValue(variables, name)) : text;
}

function withVariables(layer: ScopedLayer, variables: AddonSpec['substitute']): ScopedLayer {
  if (!variables || !('text' in layer)) return layer;
  const text = substituted(layer.text, variables);
  return text === layer.text ? layer : { ...layer, text, written: layer.text };
}

function layersFor({ files }: Project, layer: LayerSpec): Layer[] {
  if (typeof layer === 'string') return [{ name: layer, text: files.get(layer) ?? '' }];
  return SET_FLAGS.flatMap((flag) => {
    const assignments = layer[flag];
    return assignments ? [{ name: PROJECT_FILE, flag, assignments }] : [];
  });
}

function toPaths(names: readonly string[] = []): Path[] {
  // A name such as `./path` marks the files of a source, and not a value.
  return names
    .filter((name) => !isSourcePath(name))
    .map(parsePath)
    .filter((path) => path !== undefined);
}
