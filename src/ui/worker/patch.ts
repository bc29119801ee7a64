import { isObject, type Json, setKey } from '../../data/json.ts';

/** The difference between two pieces of plain data. Undefined if they are equal. */
export type Patch = undefined | { value: unknown } | { members: [key: string, patch: Patch][] };

type Holder = Record<string, unknown>;

export function makePatch(before: unknown, after: unknown): Patch {
  if (Object.is(before, after)) return undefined;
  const keys = commonKeys(before, after);
  if (!keys) return { value: after };
  const members: [string, Patch][] = [];
  for (const key of keys) {
    const patch = makePatch((before as Holder)[key], (after as Holder)[key]);
    if (patch) members.push([key, patch]);
  }
  return members.length ? { members } : undefined;
}

/** Leaves `before` as it is, and shares with it all that did not change. */
export function applyPatch(before: unknown, patch: Patch): unknown {
  if (!patch) return before;
  if ('value' in patch) return patch.value;
  const after = Array.isArray(before) ? [...before] : { ...(before as Holder) };
  for (const [key, member] of patch.members) {
    setKey(after as Record<string, Json>, key, applyPatch((before as Holder)[key], member) as Json);
  }
  return after;
}

/** The keys of two lists or two objects, if they are the same and in the same order. */
function commonKeys(a: unknown, b: unknown): string[] | undefined {
  if (Array.isArray(a) ? !Array.isArray(b) : !isObject(a) || !isObject(b)) return undefined;
  const [keys, others] = [Object.keys(a as Holder), Object.keys(b as Holder)];
  return keys.length === others.length && keys.every((key, index) => key === others[index]) ? keys : undefined;
}
