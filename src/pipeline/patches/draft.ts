import type { JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { containerImages, splitImage } from '../../kube/edit/images.ts';
import { pathsByLine } from '../../kube/edit/line-paths.ts';
import { type DraftPatch, smallestPatch } from '../../kube/edit/smallest-patch.ts';
import type { Manifest } from '../../kube/manifest.ts';
import type { Section } from '../sections.ts';

const PATHS = new WeakMap<Manifest, Map<number, Path>>();

/** The place in an object that a line of the preview shows. Undefined for a comment, and for a line of no object. */
export function placeAtLine(
  sections: readonly Section[],
  line: number,
): { manifest: Manifest; path: Path } | undefined {
  const section = sections.findLast(({ offset }) => offset < line);
  const own = line - (section?.offset ?? 0);
  const manifest = section?.parsed.manifests.find((each) => each.line <= own && own <= each.endLine);
  if (!manifest?.name) return undefined;
  let paths = PATHS.get(manifest);
  if (!paths) {
    const written = pathsByLine(manifest.text);
    // The item of a List has a text of its own, whose lines are not the preview's.
    const isItem = !section?.parsed.text.includes(manifest.text);
    paths = new Map([...written].map(([at, path]) => [isItem ? manifest.lineOf(path) : manifest.line + at - 1, path]));
    PATHS.set(manifest, paths);
  }
  const path = paths.get(own);
  return path?.length && getAt(manifest.object, path) !== undefined ? { manifest, path } : undefined;
}

/** The smallest patch that sets what a line of the preview shows. */
export function draftPatch(sections: readonly Section[], line: number): DraftPatch | undefined {
  const place = placeAtLine(sections, line);
  const all = sections.flatMap(({ parsed }) => parsed.manifests.map(({ object }) => object));
  return place && smallestPatch(place.manifest.object, place.path, all);
}

/** See `Engine.imageNames`. */
export function imageNames(sections: readonly Section[]): string[] {
  const objects = sections.flatMap(({ parsed }) => {
    const { unpatched = parsed, revisions = [] } = parsed.patching ?? {};
    return unpatched.manifests.flatMap(({ object }, index): JsonObject[] => {
      const last = revisions[index]?.findLast(({ step }) => step.key === 'patches');
      return [last ? last.object : object].filter((kept) => kept !== undefined);
    });
  });
  return [...new Set(objects.flatMap(containerImages).map(({ text }) => splitImage(text).name))];
}
