import type { JsonObject } from '../../data/json.ts';
import { editsBetween } from '../../kube/edit/align.ts';
import { containerImages, mirrored, splitImage } from '../../kube/edit/images.ts';
import type { ImageSpec, Patch } from '../../kube/edit/kustomization.ts';
import { kustomize } from '../../kube/edit/kustomize.ts';
import { safeFromTrimming } from '../../kube/edit/read-patch.ts';
import { formatPatch, pointerTo, targetFor } from '../../kube/edit/smallest-patch.ts';
import type { Manifest } from '../../kube/manifest.ts';
import type { RenderedRun } from '../run.ts';
import type { Section } from '../sections.ts';

/** What plain kustomize needs to make the previewed objects of what the addon's tool prints. */
export interface ForKustomize {
  patches: Patch[];
  images: ImageSpec[];
  /** The objects that change or go, as the tool prints them, each with its section. */
  changed: { manifest: Manifest; section: Section }[];
}

/** The installation's patches and images. The mirror follows them as further images and, beyond those, as JSON patches. */
export function forKustomize({ installation, sections }: RenderedRun): ForKustomize {
  const { imageMirror } = installation;
  const patches: Patch[] = installation.patches.map(({ text, target }) => ({
    text: safeFromTrimming(text),
    ...(target && { target }),
  }));
  const images = [...installation.images];
  const changed = sections.flatMap((section) => {
    const { unpatched, revisions = [] } = section.parsed.patching ?? {};
    return (unpatched?.manifests ?? []).flatMap((manifest, at) => (revisions[at]?.length ? { manifest, section } : []));
  });
  if (!imageMirror) return { patches, images, changed };

  const manifests = sections.flatMap(({ parsed }) => (parsed.patching?.unpatched ?? parsed).manifests);
  const patched = kustomize(
    manifests.map(({ object }) => object),
    { patches, images },
    manifests.map(({ text }) => text),
  ).objects.filter((object) => object !== undefined);
  const names = new Set(patched.flatMap(containerImages).map(({ text }) => splitImage(text).name));
  const renames = [...names]
    .sort()
    .map((name) => ({ name, newName: mirrored(name, imageMirror) }))
    .filter(({ name, newName }) => name !== newName);
  const renamed = kustomize(patched, { images: renames }).objects as JsonObject[];
  const wanted = kustomize(patched, { imageMirror }).objects as JsonObject[];
  for (const [index, object] of renamed.entries()) {
    const operations = editsBetween(object, wanted[index] ?? object).flatMap((edit) =>
      edit.op === 'set' ? { op: 'replace', path: pointerTo(edit.path), value: edit.value } : [],
    );
    if (operations.length) patches.push({ text: formatPatch(operations), target: targetFor(object, renamed) });
  }
  return { patches, images: [...images, ...renames], changed };
}
