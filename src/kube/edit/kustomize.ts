import type { PatchStep } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { withValue } from '../../data/update.ts';
import { applyPatch, type Outcome, type Subject } from './apply-patch.ts';
import { containerImages, imageReplacer, splitImage, withMirror } from './images.ts';
import type { ImageSpec, Kustomization, Revision, StepProblem } from './kustomization.ts';
import { followRename } from './renames.ts';
import { patchFailed, patchUnmatched } from './rules.ts';
import { idOf } from './target.ts';

export interface Kustomized {
  /** At the index of each object that was given: the result, itself if nothing changed it, or undefined if deleted. */
  objects: (JsonObject | undefined)[];
  /** At the same indexes: what each step that changed the object made of it, in order. */
  revisions: Revision[][];
  problems: StepProblem[];
}

/**
 * Does to objects what `kustomize build` does with these `patches` and `images`, and then mirrors their images. A step
 * that fails is left out and reported; nothing is thrown for bad input, and no argument is changed. `texts` is each
 * object's YAML, if known: kustomize keeps the quotes of a value that a patch replaces.
 */
export function kustomize(
  given: readonly JsonObject[],
  { patches = [], images = [], imageMirror }: Kustomization,
  texts: readonly string[] = [],
): Kustomized {
  const result: Kustomized = { objects: [...given], revisions: given.map(() => []), problems: [] };
  const respelled = new Set<number | undefined>();
  const run = (step: PatchStep, apply: (subjects: Subject[]) => Outcome): void => {
    const indexes = new Map<Subject, number>();
    for (const [index, object] of result.objects.entries()) {
      if (object)
        indexes.set(
          { first: given[index] ?? object, object, text: respelled.has(index) ? undefined : texts[index] },
          index,
        );
    }
    const { revisions, problems, rewritten = [] } = apply([...indexes.keys()]);
    for (const subject of rewritten) respelled.add(indexes.get(subject));
    for (const problem of problems) result.problems.push({ step, ...problem });
    for (const { subject, ...revision } of revisions) {
      const index = indexes.get(subject) as number;
      result.objects[index] = revision.object;
      result.revisions[index]?.push({ step, ...revision });
    }
  };
  for (const [index, patch] of patches.entries()) run({ key: 'patches', index }, (all) => applyPatch(all, patch));
  for (const [index, first] of given.entries()) {
    const isRenamed = ({ object }: Partial<Revision>): boolean =>
      object !== undefined && placeOf(object) !== placeOf(first);
    const object = result.objects[index];
    const rename = object && isRenamed({ object }) && result.revisions[index]?.find(isRenamed);
    if (!rename) continue;
    const [from, to] = [idOf(first), idOf(object)];
    const line = rename.lineOf?.(['metadata', from.name === to.name ? 'namespace' : 'name']) ?? 1;
    run(rename.step, (all) =>
      revised(
        all,
        (other) => followRename(other, from, to),
        () => line,
      ),
    );
  }
  for (const [index, image] of images.entries()) run({ key: 'images', index }, (all) => applyImage(all, image));
  if (imageMirror) {
    run({ key: 'imageMirror', index: 0 }, (all) => revised(all, (object) => withMirror(object, imageMirror)));
  }
  return result;
}

function placeOf(object: JsonObject): string {
  const { namespace, name } = idOf(object);
  return `${namespace}/${name}`;
}

function revised(
  subjects: readonly Subject[],
  revise: (object: JsonObject) => JsonObject,
  lineOf?: Revision['lineOf'],
): Outcome {
  const revisions = subjects.map((subject) => ({ subject, object: revise(subject.object), lineOf }));
  return { revisions: revisions.filter(({ subject, object }) => object !== subject.object), problems: [] };
}

function applyImage(subjects: readonly Subject[], spec: ImageSpec): Outcome {
  try {
    const replace = imageReplacer(spec);
    const all = subjects.flatMap(({ object }) => containerImages(object)).map(({ text }) => text);
    if (!all.some(replace)) {
      const names = [...new Set(all.map((image) => splitImage(image).name))];
      const meant = names.filter((name) => name.split('/').at(-1) === spec.name.split('/').at(-1));
      const offered = (meant.length ? meant : names).slice(0, 5).join(', ');
      const fix = offered ? `Write the name as the manifests do: ${offered}.` : patchUnmatched.fix;
      return {
        revisions: [],
        problems: [{ rule: patchUnmatched, message: `No container has the image ${spec.name}.`, fix }],
      };
    }
    return revised(subjects, (object) =>
      containerImages(object).reduce((rest, { text, path }) => {
        const image = replace(text) ?? text;
        return image === text ? rest : (withValue(rest, path, image) as JsonObject);
      }, object),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `The image ${spec.name} cannot be replaced: ${error.message}.`;
    return { revisions: [], problems: [{ rule: patchFailed, message, fix: 'Correct the name, or remove the entry.' }] };
  }
}
