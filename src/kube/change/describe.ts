/** Turns the outcome of an update into what the user reads: its differences, and why it is refused. */

import { type Json, jsonEqual } from '../../data/json.ts';
import { listSome } from '../../data/list-some.ts';
import { getAt } from '../../data/path.ts';
import { shellQuote } from '../../data/shell.ts';
import type { Manifest } from '../manifest.ts';
import { describeProblem } from '../sentence.ts';
import type { Change, ChangeFinding, Difference } from './change.ts';
import { type Edit, formatSteps, pathIn, patternOf, type Step } from './edits.ts';
import { mask } from './mask.ts';
import { findingOn, titleOf } from './pair.ts';
import type { Refusal } from './refusals.ts';
import { updateRefused } from './rules.ts';
import type { Outcome } from './update.ts';

const VERSION_LABEL = /(^|\.)metadata\.labels\.(helm\.sh\/chart|chart|app\.kubernetes\.io\/version)$/;

/** Helm writes this label into every object, whether or not the chart prints it. */
function isHelmsLabel({ steps, before, after }: Edit): boolean {
  const isOnOneSide = before === undefined || after === undefined;
  return (
    patternOf(steps) === 'metadata.labels.app.kubernetes.io/managed-by' && isOnOneSide && (before ?? after) === 'Helm'
  );
}

function lineOf(manifest: Manifest, { steps }: Edit): number {
  // The server moves `stringData` into `data`.
  const isText =
    manifest.kind === 'Secret' &&
    steps[0] === 'data' &&
    getAt(manifest.object, ['stringData', String(steps[1])]) != null;
  return manifest.lineOf(pathIn(manifest.object, isText ? ['stringData', ...steps.slice(1)] : steps));
}

function masked({ kind }: Manifest, { steps, before, after }: Edit): { before?: Json; after?: Json } {
  const path = steps.map((step) => (typeof step === 'string' ? step : step.index));
  return {
    ...(before !== undefined && { before: mask(kind, path, before) }),
    ...(after !== undefined && { after: mask(kind, path, after, before) }),
  };
}

/** A card shows only the first few differences: the refused ones, then images. Annotations and labels come last. */
function rank({ refused, path }: Difference): number {
  if (refused) return 0;
  if (/(^|\.)metadata\.labels\b/.test(path)) return 4;
  if (/(^|\.)metadata\.annotations\b/.test(path)) return 3;
  return path.endsWith('].image') ? 1 : 2;
}

export function describeEdits(existing: Manifest, manifest: Manifest, { edits, refusals }: Outcome): Difference[] {
  const refused = refusals.map(({ edit }) => formatSteps(edit.steps));
  const holds = (outer: string, inner: string): boolean =>
    inner.startsWith(outer) && /^($|[.[])/.test(inner.slice(outer.length));
  const differences = edits.map((edit) => {
    const path = formatSteps(edit.steps);
    return {
      path,
      ...masked(manifest, edit),
      line: lineOf(manifest, edit),
      oldLine: lineOf(existing, edit),
      refused: refused.some((other) => holds(path, other) || holds(other, path)),
      isVersionLabel: VERSION_LABEL.test(patternOf(edit.steps)) || isHelmsLabel(edit),
    };
  });
  return differences.sort((a, b) => rank(a) - rank(b));
}

const OUTAGE = 'Its pods stop until the new ones are ready.';
const LOST_GRANT = 'Its subjects lack their rights in between.';

/** What it costs to delete an object and create it again. */
const COSTS = new Map([
  ['ClusterRoleBinding', LOST_GRANT],
  ['CustomResourceDefinition', 'That deletes every object of its kind.'],
  ['DaemonSet', OUTAGE],
  ['Deployment', OUTAGE],
  ['Job', 'The Job then runs again.'],
  ['PersistentVolume', 'That waits until its claim is gone, and may delete its data.'],
  ['PersistentVolumeClaim', 'That deletes its data, unless its volume is retained.'],
  ['Pod', 'The pod stops in between.'],
  ['ReplicaSet', OUTAGE],
  ['RoleBinding', LOST_GRANT],
  ['Service', 'It gets new addresses, and connections to the old ones break.'],
  ['StatefulSet', `${OUTAGE} Its claims stay, unless its retention policy deletes them.`],
  ...['ConfigMap', 'Secret'].map((kind): [string, string] => [
    kind,
    'Running pods keep the old content until they restart.',
  ]),
  ...['CSIDriver', 'IngressClass', 'PriorityClass', 'RuntimeClass', 'StorageClass'].map((kind): [string, string] => [
    kind,
    'What already uses it stays as it is.',
  ]),
]);

function adviseOn({ id, namespace, name }: Change, refusals: readonly Refusal[]): string {
  const type = id.slice(0, id.indexOf('/'));
  // A new StatefulSet with the same selector adopts the running pods.
  const orphans = type === 'StatefulSet' && refusals.every(({ edit }) => edit.steps[1] !== 'selector');
  const words = [
    'kubectl',
    'delete',
    type.toLowerCase(),
    name,
    ...(namespace ? ['-n', namespace] : []),
    ...(orphans ? ['--cascade=orphan'] : []),
  ];
  const cost = orphans
    ? 'Its pods keep running, and its existing claims keep their size and class.'
    : (COSTS.get(type) ?? 'Whatever depends on it goes without it in between.');
  return `Keep the old value, or replace the object: run ${words.map(shellQuote).join(' ')} before you apply. ${cost}`;
}

/** Many places within one field, such as the labels of a selector, go by that field. */
function nameFields(places: Step[][]): string {
  const [first = []] = places;
  const depth = first.findIndex((step, at) => places.some((steps) => !jsonEqual(steps[at] as Json, step as Json)));
  const shared = depth < 0 ? first : first.slice(0, depth);
  const names = shared.length > 1 || depth < 0 ? [shared] : places.map((steps) => steps.slice(0, 2));
  return listSome([...new Set(names.map(formatSteps))], 2) || 'the object';
}

/** One finding for each reason. An error that the manifest has by itself is left to the checks. */
export function describeRefusals(
  change: Change,
  manifest: Manifest,
  { refusals, errors }: Outcome,
  isServerSide?: boolean,
): ChangeFinding[] {
  const findings = [...new Set(refusals.map(({ reason }) => reason))].map((reason): ChangeFinding => {
    const alike = refusals.filter((refusal) => refusal.reason === reason);
    const { edit, fix } = alike[0] as Refusal;
    const { before, after } = masked(manifest, edit);
    const isSingle =
      alike.length === 1 &&
      manifest.kind !== 'Secret' &&
      [before, after].every((value) => value !== undefined && typeof value !== 'object');
    const values = isSingle ? { before: before ?? null, after: after ?? null } : undefined;
    const fields = nameFields(alike.map((refusal) => refusal.edit.steps));
    const message = `${titleOf(change)}: the update is refused, because ${fields} ${reason.replace(/\.$/, '')}.`;
    return {
      ...findingOn(change, updateRefused, message, fix ?? adviseOn(change, refusals)),
      line: lineOf(manifest, edit),
      values,
    };
  });
  const leftovers = errors
    .filter(({ isOwn }) => !isOwn && !refusals.length)
    .map(({ problem }) => {
      const message = `${describeProblem(manifest, problem)} The update is refused, because the object keeps that from before.`;
      // A server-side apply removes only what it wrote itself, even where the manifest says null.
      const way = isServerSide
        ? 'Apply once from the client, with --server-side=false'
        : 'Set the field to null in the manifest';
      const fix = `${way}. ${adviseOn(change, [])}`.replace('. Keep', ', keep');
      return { ...findingOn(change, updateRefused, message, fix), line: manifest.lineOf(problem.at.path) };
    });
  return [...findings, ...leftovers];
}
