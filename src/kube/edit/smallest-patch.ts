import { compileJSONPointer } from 'immutable-json-patch';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { writeBlock } from '../../data/yaml/text/write.ts';
import { itemShape } from '../change/shape.ts';
import { namingKeyOf } from './align.ts';
import type { PatchTarget } from './kustomization.ts';
import { kustomize } from './kustomize.ts';
import { knownField, knownShape, mergeKeysOf } from './merge-schema.ts';
import { readPatch } from './read-patch.ts';
import { idOf, targetMatcher } from './target.ts';

/** A patch that sets one place to the value that it has, for the user to edit. */
export interface DraftPatch {
  text: string;
  target: PatchTarget;
  /** The line of that value. */
  line: number;
}

export function formatPatch(patch: Json): string {
  return `${writeBlock(patch, '  ').lines.join('\n')}\n`;
}

/** The shortest target that is for this object and for none of the others. */
export function targetFor(object: JsonObject, all: readonly JsonObject[]): PatchTarget {
  const { apiVersion, kind, name, namespace } = idOf(object);
  const plain = { kind, name: name.replace(/[\\^$*+?()[\]{}|]/g, '\\$&') };
  const exact = { kind, name: plain.name.replaceAll('.', '\\.'), ...(namespace && { namespace }) };
  const isUnique = (target: PatchTarget): boolean => {
    const matches = targetMatcher(target);
    return all.filter((other) => matches(other, other)).length === 1;
  };
  return [plain, exact].find(isUnique) ?? { group: apiVersion.replace(/\/.*|^v1$/, ''), ...exact };
}

/**
 * A strategic merge patch where that changes the one place and nothing else. Where it would also reorder a list, or has
 * to repeat one, it is a JSON patch, which first tests each item that it names by number.
 */
export function smallestPatch(object: JsonObject, path: Path, all: readonly JsonObject[]): DraftPatch {
  const target = targetFor(object, all);
  const value = getAt(object, path) ?? null;
  // A map is merged, so the patch need not repeat what it holds.
  const [start, probe, probed]: [Json, Json, Json] = isObject(value)
    ? [{}, { probe: 'x' }, { ...value, probe: 'x' }]
    : Array.isArray(value)
      ? [value, value, value]
      : [value, `${value}x`, `${value}x`];
  const [merge, trial] = [start, probe].map((each) => mergePatchFor(object, path, each));
  const [tried] = trial ? kustomize([object], { patches: [{ text: formatPatch(trial), target }] }).objects : [];
  const isExact = merge && value !== null && jsonEqual(tried, withValue(object, path, probed));
  const operations = [...testsFor(object, path), { op: 'replace', path: pointerTo(path), value }];
  const text = formatPatch(isExact ? merge : operations);
  const read = readPatch(text);
  const line =
    read.kind === 'json'
      ? read.document.lineOf([operations.length - 1, 'value'])
      : (read.documents[0]?.lineOf(path.map((step) => (typeof step === 'number' ? 0 : step))) ?? 1);
  return { text, target, line };
}

export function pointerTo(path: Path): string {
  return compileJSONPointer(path.map(String));
}

/** Undefined where the path leads into a list that is not merged. */
function mergePatchFor(object: JsonObject, path: Path, value: Json): Json | undefined {
  const { apiVersion, kind, name } = idOf(object);
  let patch: Json = { apiVersion, kind, metadata: { name } };
  let shape = knownShape(object);
  const at: (string | number)[] = [];
  for (const [depth, step] of path.entries()) {
    at.push(typeof step === 'number' ? 0 : step);
    if (typeof step === 'string') {
      shape = knownField(shape, step);
      continue;
    }
    const keys = mergeKeysOf(shape);
    if (!shape || !keys?.length || depth === path.length - 1) return undefined;
    const item = getAt(object, path.slice(0, depth + 1));
    for (const key of keys) {
      const part = getKey(item, key);
      if (part !== undefined) patch = withValue(patch, [...at, key], part);
    }
    shape = itemShape(shape);
  }
  return withValue(patch, at, Array.isArray(value) && mergeKeysOf(shape) ? [] : value);
}

/** Another version of the addon may have other items at these numbers. The patch then fails, and changes no wrong one. */
function testsFor(object: JsonObject, path: Path): Json[] {
  return path.flatMap((step, depth) => {
    if (typeof step !== 'number') return [];
    const at = path.slice(0, depth + 1);
    const item = getAt(object, at) ?? null;
    const key = namingKeyOf(item);
    if (key) return [{ op: 'test', path: pointerTo([...at, key]), value: getKey(item, key) ?? null }];
    return typeof item === 'object' ? [] : [{ op: 'test', path: pointerTo(at), value: item }];
  });
}
