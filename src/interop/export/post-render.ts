import type { ImageSpec, Patch } from '../../kube/edit/kustomization.ts';
import { patchUnmatched } from '../../kube/edit/rules.ts';
import { hookOf } from '../../kube/hooks.ts';
import { patchedCredentials } from '../../pipeline/patches/credentials.ts';
import { forKustomize } from '../../pipeline/patches/for-kustomize.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import { credentialSpansInPatch } from '../../project/secrets/in-patches.ts';
import { holdsPlaceholder } from '../../project/secrets/left-out.ts';
import type { Credentials } from './credentials.ts';

/** What kustomize must do to a chart's output to give the previewed objects: first the patches, then the images. */
export interface PostRender {
  patches: ExportedPatch[];
  images: ImageSpec[];
  changesObjects: boolean;
  changesHooks: boolean;
  /** Whether it changes a file of the chart's `crds/` folder, which Helm gives to no post-renderer. */
  changesCrdFiles: boolean;
}

export interface ExportedPatch extends Patch {
  /** A suggested file name. It is neither sanitised nor unique. */
  name: string;
}

/** The patches and images for another tool to apply. If they cannot be handed over, the reason as a clause instead. */
export function postRenderOf(run: RenderedRun, { known }: Credentials): PostRender | string {
  const { patches: all, images, changed } = forKustomize(run);
  // What is only a warning here is an error to kustomize: a patch without a target that names no object.
  const refused = new Set(
    run.patchFindings.flatMap(({ rule, patch }) =>
      rule === patchUnmatched.id && patch?.key === 'patches' && !all[patch.index]?.target ? patch.index : [],
    ),
  );
  const steps = run.sections.flatMap(({ parsed }) => parsed.patching?.revisions.flat() ?? []).map(({ step }) => step);
  if (steps.some(({ key, index }) => key === 'patches' && refused.has(index))) {
    return 'kustomize would refuse a patch of which one document is for no object';
  }
  const patches = all
    .map((patch, index) => ({ ...patch, text: tidy(patch.text), name: nameOf(run, patch, index) }))
    .filter(({ text }, index) => !refused.has(index) && /^\s*[^\s#]/m.test(text));
  const written = run.sections.flatMap(patchedCredentials);
  const holdsCredential = ({ text, target }: Patch): boolean =>
    holdsPlaceholder(text) || [...known.spansIn(text), ...credentialSpansInPatch(text, target, written)].length > 0;
  if (patches.some(holdsCredential)) return 'one of its patches holds a credential';
  return {
    patches,
    images,
    changesObjects: changed.length > 0,
    changesHooks: changed.some(({ manifest }) => hookOf(manifest)),
    changesCrdFiles: changed.some(({ section }) => !section.part.printed),
  };
}

export function hasSteps({ patches, images }: PostRender): boolean {
  return patches.length + images.length > 0;
}

/** A patch's own file name if it has one, and otherwise what it is for. */
function nameOf({ installation }: RenderedRun, { target }: Patch, index: number): string {
  const file = installation.patches[index]?.name;
  if (file !== undefined && file !== PROJECT_FILE && !file.includes('#')) return file.replace(/^.*\/|\.\w+$/g, '');
  return [file === undefined ? 'mirror' : '', target?.kind, target?.name].filter(Boolean).join('-') || 'patch';
}

/** Removes CRLF, a BOM and leading blank lines, so that the text can be embedded as a block in another file. */
function tidy(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/^\ufeff?\n*/, '');
}
