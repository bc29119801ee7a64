import { InputError } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, overlaps, type Path } from '../../data/path.ts';
import { withoutValue, withValue } from '../../data/update.ts';
import { readGoPlain } from '../../data/yaml/go-scalar.ts';
import { writtenNodes } from '../../data/yaml/text/members.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { entriesOf } from '../nodes.ts';
import { applyJsonPatch } from './json-patch.ts';
import type { Patch, Revision, StepProblem } from './kustomization.ts';
import { PatchError } from './patch-error.ts';
import { type PatchDocument, readPatch } from './read-patch.ts';
import { patchFailed, patchNoEffect, patchSideEffect, patchUnmatched } from './rules.ts';
import { type MergeContext, strategicMerge } from './strategic-merge.ts';
import { idOf, type ResourceId, targetMatcher } from './target.ts';

/** An object on its way through the steps. */
export interface Subject {
  /** As it was rendered. A patch may still name it so after another has renamed it. */
  readonly first: JsonObject;
  readonly object: JsonObject;
  /** Its YAML, which tells which values are in quotes. */
  readonly text: string | undefined;
}

export type Problem = Omit<StepProblem, 'step'>;

/** What one step comes to. Its revisions are in order, and an object may have several. */
export interface Outcome {
  revisions: (Omit<Revision, 'step'> & { subject: Subject })[];
  problems: Problem[];
  /** The objects that a JSON patch was for. kustomize writes those anew, with no quotes that they do not need. */
  rewritten?: Subject[];
}

/** A patch that fails for one object is applied to none. */
export function applyPatch(subjects: readonly Subject[], patch: Patch): Outcome {
  const outcome: Outcome = { revisions: [], problems: [] };
  try {
    const read = readPatch(patch.text);
    if (read.kind === 'json') applyOperations(subjects, read.document, patch, outcome);
    else applyMerges(subjects, read.documents, patch, outcome);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `The patch cannot be applied: ${error.message}.`;
    const fix = (error instanceof PatchError && error.fix) || patchFailed.fix;
    return { revisions: [], problems: [{ rule: patchFailed, message, fix, line: error.place.line }] };
  }
  if (!outcome.revisions.length && !outcome.problems.length) {
    outcome.problems.push({ rule: patchNoEffect, message: 'The patch changes nothing.', fix: patchNoEffect.fix });
  }
  return outcome;
}

function titleOf(object: JsonObject): string {
  const { kind, name } = idOf(object);
  return `${kind} ${name}`;
}

/** Gives a `PatchError` its line, and the name of the object. */
function locating<T>(document: PatchDocument<Json>, object: JsonObject, apply: () => T): T {
  try {
    return apply();
  } catch (error) {
    if (error instanceof PatchError) {
      error.place.line = document.lineOf(error.at);
      error.message = `in ${titleOf(object)}, ${error.message}`;
    }
    throw error;
  }
}

function select(subjects: readonly Subject[], { target = {} }: Patch, { problems }: Outcome): Subject[] {
  const matches = targetMatcher(target);
  const selected = subjects.filter(({ object, first }) => matches(object, first));
  if (selected.length) return selected;
  const written = Object.entries(target).map(([key, value]) => `${key}: ${value}`);
  const message = `The patch is for no object: none has ${written.join(', ') || 'been rendered'}.`;
  problems.push({ rule: patchUnmatched, message, fix: adviceOnMiss(subjects, target) });
  return [];
}

/** Names the object that was probably meant, and what keeps the patch from it. */
function adviceOnMiss(subjects: readonly Subject[], wanted: Partial<ResourceId>): string {
  const ofKind = subjects.map(({ object }) => idOf(object)).filter(({ kind }) => kind === wanted.kind);
  const named = ofKind.find(({ name }) => name === wanted.name);
  if (named && wanted.apiVersion !== undefined && wanted.apiVersion !== named.apiVersion) {
    return `Write "apiVersion: ${named.apiVersion}", as that object does.`;
  }
  if (named && wanted.namespace !== undefined && wanted.namespace !== named.namespace) {
    return /^(default)?$/.test(named.namespace)
      ? 'Leave the namespace out, as that object does.'
      : `Write "namespace: ${named.namespace}", as that object does.`;
  }
  if (!ofKind.length) {
    const kinds = subjects.map(({ object }) => idOf(object).kind);
    const meant = kinds.find((kind) => kind.toLowerCase() === wanted.kind?.toLowerCase());
    return meant ? `Write "kind: ${meant}". Case matters.` : patchUnmatched.fix;
  }
  if (named) return patchUnmatched.fix;
  const names = ofKind.slice(0, 5).map(({ name }) => name);
  return `The addon has ${wanted.kind} ${names.join(', ')}${ofKind.length > names.length ? ' and more' : ''}.`;
}

function applyOperations(
  subjects: readonly Subject[],
  document: PatchDocument<Json[]>,
  patch: Patch,
  outcome: Outcome,
): void {
  if (!patch.target)
    throw new PatchError('a JSON patch needs a target', [], 'Add a target, such as {kind: Deployment}.');
  outcome.rewritten = select(subjects, patch, outcome);
  for (const subject of outcome.rewritten) {
    const { object, places } = locating(document, subject.object, () => applyJsonPatch(subject.object, document.value));
    if (jsonEqual(object, subject.object)) continue;
    const lineOf = (path: Path): number => {
      const index = places.findLastIndex((place) => place && overlaps(place, path));
      const place = places[index];
      if (!place) return document.lineOf([Math.max(places.findLastIndex(Boolean), 0)]);
      return document.lineOf(path.length < place.length ? [index] : [index, 'value', ...path.slice(place.length)]);
    };
    outcome.revisions.push({ subject, object: withTextAnnotations(object, subject.object), lineOf });
  }
}

function applyMerges(
  subjects: readonly Subject[],
  documents: PatchDocument<JsonObject>[],
  patch: Patch,
  outcome: Outcome,
): void {
  const [, second] = documents;
  if (patch.target && second) {
    throw new InputError('a patch with a target holds one document only', { line: second.lineOf([]) });
  }
  const current = new Map<Subject, JsonObject | undefined>(subjects.map((subject) => [subject, subject.object]));
  for (const document of documents) {
    const chosen = patch.target ? select(subjects, patch, outcome) : selectNamed(subjects, document, outcome);
    for (const subject of chosen) {
      const before = current.get(subject);
      if (!before) continue;
      const object = locating(document, before, () => mergeInto(before, subject, document, patch, outcome));
      if (jsonEqual(object, before)) continue;
      current.set(subject, object);
      outcome.revisions.push({
        subject,
        object,
        lineOf: (path) => document.lineOf(pathInPatch(document.value, object ?? before, path)),
      });
    }
  }
}

/** A patch without a target is for the object that it names itself. */
function selectNamed(
  subjects: readonly Subject[],
  document: PatchDocument<JsonObject>,
  { problems }: Outcome,
): Subject[] {
  const id = idOf(document.value);
  const isNamed = (object: JsonObject): boolean => jsonEqual({ ...idOf(object) }, { ...id });
  const selected = subjects.filter(({ object, first }) => isNamed(object) || isNamed(first));
  if (!selected.length) {
    const isElsewhere = subjects.some(({ object }) => titleOf(object) === titleOf(document.value));
    const reason = isElsewhere ? 'has another apiVersion or namespace' : 'is not among the manifests';
    const message = `The patch is for no object: ${titleOf(document.value)} ${reason}.`;
    const line = document.lineOf(['metadata', 'name']);
    problems.push({ rule: patchUnmatched, message, fix: adviceOnMiss(subjects, id), line });
  }
  return selected;
}

function mergeInto(
  object: JsonObject,
  { text }: Subject,
  document: PatchDocument<JsonObject>,
  { target, options }: Patch,
  { problems }: Outcome,
): JsonObject | undefined {
  const warn: MergeContext['warn'] = (message, at, fix = patchSideEffect.fix) => {
    problems.push({
      rule: patchSideEffect,
      message: `In ${titleOf(object)}, ${message}.`,
      fix,
      line: document.lineOf(at),
    });
  };
  const patch = target ? asTargeted(document.value, object, warn) : document.value;
  const merged = strategicMerge(object, patch, {
    isQuoted: (key, value) => readGoPlain(value) !== value || isWrittenAsText(text ?? '', key, value),
    warn,
  });
  if (!merged) return undefined;
  const fixed: Path[] = [
    ...(options?.allowKindChange ? [] : [['kind']]),
    ...(options?.allowNameChange ? [] : [['metadata', 'name']]),
    ['metadata', 'namespace'],
  ];
  const restored = fixed.reduce((rest: Json, path) => {
    const value = getAt(object, path);
    if (value !== undefined) return withValue(rest, path, value);
    return getAt(rest, path) === undefined ? rest : withoutValue(rest, path);
  }, merged);
  return withTextAnnotations(restored as JsonObject, object);
}

/** Whether a YAML text has this value of this key in quotes, or as a block. */
function isWrittenAsText(text: string, key: string, value: string): boolean {
  const nodes = parseYaml(text).flatMap((root) => [...writtenNodes(root)]);
  return nodes.some((node) => {
    const written = node.kind === 'map' ? entriesOf(node).get(key)?.value : undefined;
    return written?.kind === 'scalar' && written.style !== 'plain' && written.text === value;
  });
}

/** What kustomize makes of a patch with a target before it merges it: each label and annotation becomes text, even null. */
function asTargeted(patch: JsonObject, { apiVersion = '' }: JsonObject, warn: MergeContext['warn']): JsonObject {
  let result: Json = { ...patch, apiVersion };
  for (const map of ['labels', 'annotations']) {
    const pairs = getKey(patch.metadata, map);
    if (pairs === null) warn(`kustomize passes over "${map}: null" in a patch with a target`, ['metadata', map]);
    if (pairs === null) result = withoutValue(result, ['metadata', map]);
    for (const [key, value] of Object.entries(isObject(pairs) ? pairs : {})) {
      const at = ['metadata', map, key];
      const fix = 'To remove it, leave the target out, or use a JSON patch.';
      if (value === null) warn(`kustomize sets ${key} to the text "null", since the patch has a target`, at, fix);
      result = withValue(result, at, value !== null && typeof value === 'object' ? '' : String(value));
    }
  }
  return result as JsonObject;
}

/** kustomize writes every annotation as text, so a patch need not quote a number there. */
function withTextAnnotations(object: JsonObject, before: JsonObject): JsonObject {
  const at = ['metadata', 'annotations'];
  const annotations = getAt(object, at);
  return Object.entries(isObject(annotations) ? annotations : {}).reduce((rest, [key, value]) => {
    const isNew = /number|boolean/.test(typeof value) && getAt(before, [...at, key]) !== value;
    return isNew ? (withValue(rest, [...at, key], String(value)) as JsonObject) : rest;
  }, object);
}

/** Where a strategic merge patch speaks of a place in the merged object. Its item is the one with most in common. */
function pathInPatch(patch: Json | undefined, merged: Json | undefined, [step, ...rest]: Path): Path {
  if (step === undefined || patch === undefined) return [];
  const inner = getAt(merged, [step]);
  let own = step;
  if (Array.isArray(patch) && !jsonEqual(patch, merged)) {
    const likeness = patch.map((item) =>
      isObject(item)
        ? Object.keys(item).filter((key) => jsonEqual(item[key], getKey(inner, key))).length
        : Number(item === inner),
    );
    own = likeness.reduce((best, count, index) => (count > (likeness[best] ?? 0) ? index : best), 0);
  }
  return [own, ...pathInPatch(getAt(patch, [own]), inner, rest)];
}
