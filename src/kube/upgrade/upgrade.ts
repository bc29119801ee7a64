import type { Finding } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { LIMITS } from '../../data/limits.ts';
import { formatPath, startsWith } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { toJson, valuesRoot } from '../../data/yaml/values.ts';
import { findKind } from '../api/table.ts';
import { Cursor } from '../cursor.ts';
import { rewrite } from '../edit/rewrite.ts';
import type { Manifest } from '../manifest.ts';
import { locate } from '../nodes.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { toFinding } from '../rule.ts';
import { upgradeAnnotations } from './annotations.ts';
import { upgradeApiVersion, upgradeMentions } from './api-versions.ts';
import { upgradeNodeLabels } from './node-labels.ts';
import { Misshapen, type Note, Plan } from './plan.ts';
import { upgradeIncomplete } from './rules.ts';
import { matchLines } from './source-lines.ts';

interface Upgraded {
  text: string;
  /** For each line of `text`, the line of the original that it stems from. Both count from 1. */
  sourceLines: number[];
  /** Notes on what was changed. Their line numbers refer to `text`. */
  notes: Finding[];
}

/** A document with none of these words has nothing outdated, and is not parsed. */
const MAY_BE_OUTDATED = /alpha|beta|master|extensions/;

/** For kinds that have no pod, the field that selects nodes. */
const SCHEDULING = new Map([
  ['PersistentVolume', (root: Cursor) => root.at('spec')],
  ['RuntimeClass', (root: Cursor) => root.at('scheduling')],
  ['StorageClass', (root: Cursor) => root],
]);

/** Brings manifests up to date for Kubernetes 1.`minor`. Every other byte stays, and so does what cannot be read. */
export function upgradeManifests(text: string, minor: number): Upgraded {
  const upgraded: Upgraded = { text: '', sourceLines: [], notes: [] };
  let line = 1;
  for (const piece of text.split(/((?<![^\n\uFEFF])---[^\n]*\n?)/)) {
    const { text: result, notes } = MAY_BE_OUTDATED.test(piece)
      ? upgradeDocument(piece, minor)
      : { text: piece, notes: [] };
    const before = linesOf(piece);
    const offset = upgraded.sourceLines.length;
    for (const note of notes) upgraded.notes.push({ ...note, outputLine: offset + (note.outputLine ?? 1) });
    for (const index of result === piece ? before.keys() : matchLines(before, linesOf(result))) {
      upgraded.sourceLines.push(line + index);
    }
    upgraded.text += result;
    line += before.length;
  }
  return upgraded;
}

/** Whether `upgradeManifests` has anything to change in an object. */
export function canUpgrade({ object }: Manifest, minor: number): boolean {
  return planUpgrade(object, minor).edits.length > 0;
}

function linesOf(text: string): string[] {
  return /^\uFEFF?$/.test(text) ? [] : text.replace(/\n$/, '').split('\n');
}

function objectsIn(root: Cursor): Cursor[] {
  const items = root.at('items');
  return root.at('kind').text.endsWith('List') && Array.isArray(items.value) ? items.items.flatMap(objectsIn) : [root];
}

function planObject(plan: Plan, written: Cursor): void {
  upgradeApiVersion(plan, written);
  const root = plan.current(written);
  upgradeMentions(plan, root);
  const pod = podTemplateOf(root);
  if (pod) upgradeAnnotations(plan, pod, root.at('metadata.namespace').text);
  const builtIn = findKind(root.at('apiVersion').text, root.at('kind').text);
  const scheduling = pod?.at('spec') ?? SCHEDULING.get(builtIn?.kind ?? '')?.(root);
  if (scheduling) upgradeNodeLabels(plan, plan.current(scheduling));
}

function planUpgrade(document: Json, minor: number): Plan {
  const plan = new Plan(document, minor);
  try {
    for (const object of objectsIn(new Cursor(document))) planObject(plan, object);
    return plan;
  } catch (error) {
    if (!(error instanceof Misshapen)) throw error;
    const nothing = new Plan(document, minor);
    const message = `it is not upgraded, since ${formatPath(error.path)} holds the wrong type of value`;
    nothing.notes.push({ rule: upgradeIncomplete, path: error.path, message, fix: 'Correct that value.' });
    return nothing;
  }
}

function readDocument(text: string): Json | undefined {
  try {
    const root = valuesRoot(text);
    return root && toJson(root, 'go', LIMITS.outputBytes);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function upgradeDocument(text: string, minor: number): { text: string; notes: Finding[] } {
  const document = readDocument(text);
  if (document === undefined) return { text, notes: [] };
  const plan = planUpgrade(document, minor);
  const result = plan.edits.length ? rewrite(text, plan.edits, plan.document) : text;
  if (result !== undefined) return { text: result, notes: describe(plan.notes, result, plan.document) };
  const message = 'it is not upgraded, since its text is too long or too involved to edit in place';
  return { text, notes: describe([{ rule: upgradeIncomplete, path: [], message }], text, document) };
}

function describe(notes: Note[], text: string, document: Json): Finding[] {
  if (!notes.length) return [];
  const tree = valuesRoot(text) as YamlNode;
  const lines = new LineIndex(text);
  const root = new Cursor(document);
  const objects = objectsIn(root);
  return notes.map(({ rule, path, message, fix }) => {
    const object = objects.find((candidate) => startsWith(path, candidate.path)) ?? root;
    const title = `${object.at('kind').text} ${object.at('metadata.name').text}`.trim();
    return toFinding(rule, `${title}: ${message}.`, lines.lineAt(locate(tree, path).offset), fix);
  });
}
