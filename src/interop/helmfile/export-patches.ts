import { parseYaml } from '../../data/yaml/tree.ts';
import { freeKey } from '../../project/names.ts';
import { Embedded, writeDocuments } from '../export/document.ts';
import type { ExportedPatch, PostRender } from '../export/post-render.ts';
import { withoutReferences } from './export-text.ts';

export const PATCH_LISTS = ['jsonPatches', 'strategicMergePatches', 'transformers'] as const;

export interface PatchFile {
  list: (typeof PATCH_LISTS)[number];
  /** Without its extension. */
  name: string;
  text: string;
}

/**
 * helmfile applies its three lists in the order of `PATCH_LISTS`, and gives a strategic merge patch no target. A patch
 * that would lose its turn or its target goes to the last list, as one of kustomize's own transformers.
 */
export function patchFiles({ patches, images }: PostRender): PatchFile[] {
  const files: PatchFile[] = [];
  const nameFor = (wanted: string): string =>
    freeKey(
      wanted,
      files.map(({ name }) => name),
    );
  for (const patch of patches) {
    const name = nameFor(patch.name);
    const earliest = PATCH_LISTS.indexOf(files.at(-1)?.list ?? 'jsonPatches');
    const own = ownList(patch);
    const list = PATCH_LISTS.indexOf(own) < earliest ? 'transformers' : own;
    files.push({ list, name, text: withoutReferences(patchText(patch, list, name)) });
  }
  if (!images.length) return files;
  const transformers = images.map((imageTag, index) => ({
    ...transformer('ImageTagTransformer', `image-${index + 1}`),
    imageTag: { ...imageTag },
  }));
  return [...files, { list: 'transformers', name: nameFor('images'), text: writeDocuments(...transformers) }];
}

function ownList({ text, target }: ExportedPatch): PatchFile['list'] {
  const [root, ...others] = parseYaml(text);
  if (root?.kind !== 'list') return target ? 'transformers' : 'strategicMergePatches';
  // Only a bare block list can be indented under a key as it is.
  return root.flow || others.length || /^(---|\.\.\.|%)/m.test(text) ? 'transformers' : 'jsonPatches';
}

function patchText({ text, target }: ExportedPatch, list: PatchFile['list'], name: string): string {
  if (list === 'strategicMergePatches') return text;
  if (list === 'jsonPatches') return writeDocuments({ target, patch: new Embedded(text) });
  return writeDocuments({ ...transformer('PatchTransformer', name), target, patch: text });
}

function transformer(kind: string, name: string): { apiVersion: string; kind: string; metadata: { name: string } } {
  return { apiVersion: 'builtin', kind, metadata: { name } };
}
