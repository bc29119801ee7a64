/** The patches, the images and the mirror in a project: where each is written, and edits to them. */
import type { PatchPlace } from '../data/finding.ts';
import { type Place, unlessBadInput } from '../data/input-error.ts';
import type { Path } from '../data/path.ts';
import type { PatchTarget } from '../kube/edit/kustomization.ts';
import { freePath } from './add-addon.ts';
import {
  type AddonPlace,
  specAt,
  unlessEmpty,
  withAddonKeys,
  withEnvironmentKeys,
  withoutUnused,
  withSpec,
} from './edit.ts';
import { lineInSpec } from './file/read.ts';
import { type AddonSpec, PROJECT_FILE, type Project } from './project.ts';

type ListKey = 'patches' | 'images';
type Item<K extends ListKey> = NonNullable<AddonSpec[K]>[number];

/** A patch or an image, and where the project file has it. */
export interface Entry<K extends ListKey> {
  readonly list: K;
  readonly place: AddonPlace;
  /** Its index in the list at `place`, not among all of the installation's entries. */
  readonly index: number;
  readonly spec: Item<K>;
}

/** The shared entries, and then the environment's: in the order of the installation's own list. */
export function entriesOf<K extends ListKey>(project: Project, { key, environment }: AddonPlace, list: K): Entry<K>[] {
  const places = [{ key }, ...(environment === undefined ? [] : [{ key, environment }])];
  return places.flatMap((place) => itemsAt(project, place, list).map((spec, index) => ({ list, place, index, spec })));
}

function itemsAt<K extends ListKey>(project: Project, place: AddonPlace, list: K): readonly Item<K>[] {
  return specAt(project, place)[list] ?? [];
}

/** As it is written, with its variables still in it. */
export function patchTextOf({ files }: Project, { spec }: Entry<'patches'>): string {
  return 'path' in spec ? (files.get(spec.path) ?? '') : spec.patch;
}

/** The file of the project, and the line in it, where a step of this installation is written. */
export function placeOfStep(
  project: Project,
  installation: AddonPlace,
  { key, index, line }: PatchPlace,
): Place & { file: string } {
  const text = project.files.get(PROJECT_FILE) ?? '';
  const lineAt = (environment: string | undefined, path: Path): number | undefined =>
    unlessBadInput(() =>
      lineInSpec(text, [...(environment === undefined ? [] : ['environments', environment]), ...path]),
    );
  if (key === 'imageMirror') {
    const isOwn = project.spec.environments?.[installation.environment ?? '']?.imageMirror !== undefined;
    return { file: PROJECT_FILE, line: lineAt(isOwn ? installation.environment : undefined, [key]) };
  }
  const entry = entriesOf(project, installation, key)[index];
  if (!entry) return { file: PROJECT_FILE };
  if (line && 'path' in entry.spec) return { file: entry.spec.path, line };
  const at = ['addons', entry.place.key, key, entry.index, ...(line ? ['patch'] : ['target'])];
  const start = lineAt(entry.place.environment, at);
  // Only a literal block has a line of the file for each of its own.
  const isBlock = /:\s*\|[-+\d]*\s*(#.*)?$/.test(text.split(/\r?\n/)[(start ?? 0) - 1] ?? '');
  return { file: PROJECT_FILE, line: start && start + (isBlock ? (line ?? 0) : 0) };
}

/** Replaces an entry with `items`, or removes it if there are none. A file that nothing names any more is removed. */
export function withEntry<K extends ListKey>(
  project: Project,
  { list, place, index }: Entry<K>,
  ...items: Item<K>[]
): Project {
  const changed = itemsAt(project, place, list).toSpliced(index, 1, ...items);
  return withoutUnused(project, withAddonKeys(project, place, { [list]: unlessEmpty(changed) }));
}

export function withNewEntry<K extends ListKey>(project: Project, place: AddonPlace, list: K, item: Item<K>): Project {
  return withAddonKeys(project, place, { [list]: [...itemsAt(project, place, list), item] });
}

/** Moves an entry one position up within its own list. */
export function withEntryEarlier<K extends ListKey>(project: Project, { list, place, index, spec }: Entry<K>): Project {
  const others = itemsAt(project, place, list).toSpliced(index, 1);
  return withAddonKeys(project, place, { [list]: others.toSpliced(Math.max(index - 1, 0), 0, spec) });
}

/** Adds a patch as a file, which is named after its target. */
export function withNewPatch(project: Project, place: AddonPlace, text: string, target?: PatchTarget): Project {
  const words = [place.environment, target?.kind ?? 'patch', target?.name === place.key ? '' : target?.name];
  const name = (
    words
      .join('-')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  )
    .join('-')
    .slice(0, 80);
  const path = freePath(project, `patches/${place.key}/${name}`, '.yaml');
  const written = { ...project, files: new Map(project.files).set(path, text) };
  return withNewEntry(written, place, 'patches', { path, ...(target && { target }) });
}

export function withPatchText(project: Project, entry: Entry<'patches'>, text: string): Project {
  const { spec } = entry;
  if (patchTextOf(project, entry) === text) return project;
  return 'path' in spec
    ? { ...project, files: new Map(project.files).set(spec.path, text) }
    : withEntry(project, entry, { ...spec, patch: text });
}

/** Sets the mirror of one environment or, without one, of all that name none. An empty one means none. */
export function withImageMirror(project: Project, environment: string | undefined, mirror: string): Project {
  const isShared = mirror === (project.spec.imageMirror ?? '');
  if (environment === undefined) return isShared ? project : withSpec(project, { imageMirror: mirror || undefined });
  return withEnvironmentKeys(project, environment, { imageMirror: isShared ? undefined : mirror });
}
