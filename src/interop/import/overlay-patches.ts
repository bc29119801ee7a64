import { InputError, LimitError } from '../../data/input-error.ts';
import { getKey, type Json, type JsonObject } from '../../data/json.ts';
import { readGoPlain } from '../../data/yaml/go-scalar.ts';
import { applyJsonPatch } from '../../kube/edit/json-patch.ts';
import type { PatchTarget } from '../../kube/edit/kustomization.ts';
import { readPatch } from '../../kube/edit/read-patch.ts';
import { strategicMerge } from '../../kube/edit/strategic-merge.ts';
import { targetMatcher } from '../../kube/edit/target.ts';
import type { Pointer } from '../../project/in-place/pointer.ts';
import { listAt, mapAt, pickTexts, textAt } from './data.ts';
import { isEncrypted } from './found.ts';
import type { Overlay } from './overlay.ts';
import type { Reader } from './reader.ts';
import type { Where } from './release.ts';
import { kindOf, nameOf, namespaceOf, type Origin, pointerInto, type Resource, titleOf } from './resource.ts';

export interface OverlayPatch {
  text: string;
  target: PatchTarget | undefined;
  where: Where;
  /** Where each of its documents is written, as far as that is known. */
  pointers: readonly (Pointer | undefined)[];
}

const TARGET_KEYS = ['group', 'version', 'kind', 'name', 'namespace', 'labelSelector', 'annotationSelector'] as const;

/** The `target` of an entry of `patches`. */
export function targetOf(entry: Json | undefined): PatchTarget | undefined {
  const target = getKey(entry, 'target');
  return target ? pickTexts(target, TARGET_KEYS) : undefined;
}

export function patchesOf({ data, where, pointer, reader, follow }: Overlay, key: string): OverlayPatch[] {
  return listAt(data, key).flatMap((entry, index): OverlayPatch[] => {
    const target = targetOf(entry);
    // An entry of patchesStrategicMerge is a path, or the patch itself.
    const [inline, steps] = typeof entry === 'string' ? [entry, []] : [textAt(entry, 'patch'), ['patch']];
    const named = typeof entry === 'string' && !/\n|: /.test(entry) ? entry : textAt(entry, 'path');
    if (!named) return [{ text: inline, target, where, pointers: [pointerInto(pointer, [key, index, ...steps])] }];
    if (named.includes('://')) {
      reader.note('incomplete', where, 'A remote patch is not fetched.');
      return [];
    }
    const file = follow(named);
    const text = reader.wholeFile(file)?.text;
    reader.reached.add(file);
    if (text !== undefined && !isEncrypted(text)) {
      return [{ text, target, where: { file }, pointers: reader.documents(file).map((document) => document.pointer) }];
    }
    reader.note('incomplete', where, `The patch ${named} ${text === undefined ? 'does not exist' : 'is encrypted'}.`);
    return [];
  });
}

/** Patches only the kinds that an import needs. A patch that fails is noted. */
export function withPatches(given: Resource[], patches: readonly OverlayPatch[], reader: Reader): Resource[] {
  if (!patches.length) return given;
  const resources: (Resource | undefined)[] = [...given];
  const all = given.flatMap((resource, index) => (kindOf(resource) ? [index] : []));
  // Most patches name their object, and looking it up keeps the time linear.
  const byName = new Map<string, number[]>();
  for (const index of all) {
    const resource = given[index] as Resource;
    for (const name of new Set([nameOf(resource), textAt(resource.first, 'metadata', 'name')])) {
      byName.set(name, [...(byName.get(name) ?? []), index]);
    }
  }

  for (const patch of patches) {
    const change = (value: Json, apply: (resource: Resource) => Resource | undefined): void => {
      const { target } = patch;
      const name = target ? target.name : textAt(value, 'metadata', 'name');
      const candidates = name && (!target || /^[\w-]+$/.test(name)) ? (byName.get(name) ?? []) : all;
      const matches = candidates.length > 0 && target && targetMatcher(target);
      reader.spend(candidates.length);
      for (const index of candidates) {
        const resource = resources[index];
        if (!resource || !(matches ? matches(resource.object, resource.first) : isNamedBy(value, resource))) continue;
        noting(reader, patch, ` to ${titleOf(resource)}`, () => {
          resources[index] = apply(resource);
        });
      }
    };
    noting(reader, patch, '', () => {
      const read = readPatch(patch.text);
      if (read.kind === 'json') {
        change({}, (resource) => withOperations(resource, read.document.value, patch.pointers[0]));
        return;
      }
      for (const [index, { value }] of read.documents.entries()) {
        change(value, (resource) => withMerged(resource, value, patch.pointers[index]));
      }
    });
  }
  return resources.filter((resource) => resource !== undefined);
}

function noting(reader: Reader, { where }: OverlayPatch, object: string, apply: () => void): void {
  try {
    apply();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    reader.note('incomplete', where, `A patch cannot be applied${object}: ${error.message}.`);
  }
}

/** Whether a patch without a target matches an object's kind and namespace. The caller has matched the name. */
function isNamedBy(patch: Json, resource: Resource): boolean {
  const namespaces = [namespaceOf(resource), textAt(resource.first, 'metadata', 'namespace')];
  const wanted = textAt(patch, 'metadata', 'namespace') || 'default';
  return textAt(patch, 'kind') === kindOf(resource) && namespaces.some((own) => (own || 'default') === wanted);
}

function withMerged(resource: Resource, patch: JsonObject, pointer: Pointer | undefined): Resource | undefined {
  const { apiVersion = '', kind = '' } = resource.object;
  const { name, namespace: _, ...metadata } = mapAt(patch, 'metadata');
  const object = strategicMerge(
    resource.object,
    { ...patch, apiVersion, kind, metadata },
    { isQuoted: (_key, value) => readGoPlain(value) !== value, warn: () => undefined },
  );
  const isOwn = name === nameOf(resource) || name === textAt(resource.first, 'metadata', 'name');
  const added: Origin[] = pointer ? [{ pointer, at: [], value: patch, isOwn }] : [];
  return object && { ...resource, object, origins: [...resource.origins, ...added] };
}

function withOperations(resource: Resource, operations: Json[], pointer: Pointer | undefined): Resource {
  const { object, places } = applyJsonPatch(resource.object, operations);
  const added = operations.flatMap((operation, index): Origin[] => {
    const [value, at] = [getKey(operation, 'value'), places[index]?.map(String)];
    if (!pointer || !at || value === undefined) return [];
    return [{ pointer: pointerInto(pointer, [index, 'value']), at, value, isOwn: false }];
  });
  return { ...resource, object, origins: [...resource.origins, ...added] };
}
