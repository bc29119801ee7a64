import type { PatchStep } from '../../data/finding.ts';
import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { Rule } from '../rule.ts';

/** What is done to objects after they are rendered, in this order. The first two are kustomize's keys. */
export interface Kustomization {
  readonly patches?: readonly Patch[];
  readonly images?: readonly ImageSpec[];
  /** A registry, with or without a path, that takes the place of every image's own. */
  readonly imageMirror?: string | undefined;
}

export function isKustomized({ patches, images, imageMirror }: Kustomization): boolean {
  return Boolean(patches?.length || images?.length || imageMirror);
}

export interface Patch {
  /** A strategic merge patch, several of them as documents, or a JSON patch; as YAML or JSON. */
  readonly text: string;
  readonly target?: PatchTarget | undefined;
  readonly options?: { readonly allowNameChange?: boolean; readonly allowKindChange?: boolean } | undefined;
}

/** The selectors are written as kubectl's `--selector`. The other keys are regular expressions for the whole value. */
export type PatchTarget = {
  readonly [key in
    | 'group'
    | 'version'
    | 'kind'
    | 'name'
    | 'namespace'
    | 'labelSelector'
    | 'annotationSelector']?: string;
};

/** An entry of kustomize's `images`. */
export interface ImageSpec {
  /** The image without its tag and digest, as the manifests write it. It is a regular expression. */
  readonly name: string;
  readonly newName?: string;
  readonly newTag?: string;
  readonly digest?: string;
}

/** What one step made of one object. */
export interface Revision {
  readonly step: PatchStep;
  /** Undefined where the step deleted the object. */
  readonly object: JsonObject | undefined;
  /** The line of the patch's text that set or removed the value at a path. Absent for steps that have no text. */
  readonly lineOf?: (path: Path) => number;
}

export interface StepProblem {
  readonly step: PatchStep;
  readonly rule: Rule;
  readonly message: string;
  readonly fix: string;
  /** The line in the patch's text. Absent where the fault lies in the entry itself, such as in its `target`. */
  readonly line?: number | undefined;
}
