import type { Json, JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import type { Pointer } from '../../project/in-place/pointer.ts';
import { textAt } from './data.ts';
import type { Where } from './release.ts';

/** A Kubernetes object of the repository, after the overlays that have been applied so far. It is never changed. */
export interface Resource {
  readonly object: JsonObject;
  /** As it was read. Patches may still name it so. */
  readonly first: JsonObject;
  readonly where: Where;
  /** Where it is written, and then each patch that was applied to it. */
  readonly origins: readonly Origin[];
  /** For a generated ConfigMap or Secret: the file that each key was made of. */
  readonly dataFiles?: ReadonlyMap<string, string>;
  /** Gives the variables that Flux has replaced in it. Undefined for one that cannot be known. */
  readonly lookUp?: (name: string) => string | undefined;
}

/** A piece of an object as one place of the repository writes it. */
export interface Origin {
  readonly pointer: Pointer;
  /** Where in the object it goes. */
  readonly at: readonly string[];
  readonly value: Json;
  /** False for a patch that may be for other objects as well. */
  readonly isOwn: boolean;
}

const GROUPS = new Map([
  ['HelmRelease', 'helm.toolkit.fluxcd.io'],
  ['Kustomization', 'kustomize.toolkit.fluxcd.io'],
  ['HelmRepository', 'source.toolkit.fluxcd.io'],
  ['OCIRepository', 'source.toolkit.fluxcd.io'],
  ['GitRepository', 'source.toolkit.fluxcd.io'],
  ['HelmChart', 'source.toolkit.fluxcd.io'],
  ['ArtifactGenerator', 'source.extensions.fluxcd.io'],
  ['Application', 'argoproj.io'],
  ['ApplicationSet', 'argoproj.io'],
  ['ConfigMap', 'v1'],
  ['Secret', 'v1'],
]);

/** The kind of an object that an import may need. It is empty for all others, also for namesakes of another group. */
export function kindOf({ object }: Resource): string {
  const kind = textAt(object, 'kind');
  return GROUPS.get(kind) === textAt(object, 'apiVersion').split('/')[0] ? kind : '';
}

export function isRelease(resource: Resource): boolean {
  return ['HelmRelease', 'Application', 'ApplicationSet'].includes(kindOf(resource));
}

export function nameOf({ object }: Resource): string {
  return textAt(object, 'metadata', 'name');
}

export function namespaceOf({ object }: Resource): string {
  return textAt(object, 'metadata', 'namespace');
}

export function titleOf(resource: Resource): string {
  return `${textAt(resource.object, 'kind')} ${nameOf(resource)}`;
}

/** The origins that cover a path, each narrowed to that path. `value` is undefined for one that does not set it. */
export function originsAt(
  { origins }: Resource,
  path: Path,
): { pointer: Pointer; value: Json | undefined; isOwn: boolean }[] {
  return origins
    .filter(({ at }) => at.length <= path.length && at.every((step, index) => step === String(path[index])))
    .map(({ pointer, at, value, isOwn }) => {
      const rest = path.slice(at.length);
      return { pointer: pointerInto(pointer, rest), value: getAt(value, rest), isOwn };
    });
}

export function pointerInto(pointer: Pointer, steps: Path): Pointer {
  return { ...pointer, steps: [...pointer.steps, ...steps.map(String)] };
}
