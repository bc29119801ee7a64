import type { CheckContext } from '../check.ts';
import { Cursor } from '../cursor.ts';
import { type Identity, identityOf, objectId, typeOf } from '../identity.ts';
import type { Manifest } from '../manifest.ts';
import { findReferences } from '../relations/references.ts';
import { isLive } from './applied.ts';
import type { Change, ChangeFinding } from './change.ts';
import { describeEdits, describeRefusals } from './describe.ts';
import { type Existing, isHook, type Member, type Pair } from './pair.ts';
import { whyItStays } from './removal.ts';
import { applyUpdate, type Circumstances, type Outcome } from './update.ts';
import { findWarnings } from './warnings.ts';

/** What the cluster holds before the change. */
export interface Baseline {
  objects: readonly Existing[];
  /** Where an object without a namespace is. */
  namespace: string;
  /** Whether the baseline would show this object if the cluster had it. */
  covers(member: Member): boolean;
}

export interface Applied extends CheckContext {
  objects: readonly Member[];
  namespace: string;
  /** Whether Helm applies the objects, so that its hooks and its policies count. */
  isRelease: boolean;
  /** Whether that is Helm 4, which applies on the server unless the release was installed otherwise. */
  isHelm4?: boolean;
}

export interface Comparison {
  /** One for each object: those of the target in its order, then those that it no longer has. */
  pairs: Pair[];
  findings: ChangeFinding[];
}

const RESTARTING = new Set(['Deployment', 'DaemonSet', 'StatefulSet']);

/** What applying the target does to a cluster that holds the baseline. Manifests that it has seen cost little. */
export function compare(baseline: Baseline, target: Applied): Comparison {
  const definitions = baseline.objects
    .map(({ manifest }) => manifest)
    .filter(({ kind }) => kind === 'CustomResourceDefinition');
  // The new definition of a kind comes first, since it is applied before the objects of that kind.
  const crds = [...target.crds, ...definitions];
  const before = place(baseline.objects, baseline.namespace, crds);
  const after = place(target.objects, target.namespace, crds);
  const autoscaled = new Set([...before.values(), ...after.values()].flatMap(scaledBy));
  const findings: ChangeFinding[] = [];
  const pairs: Pair[] = [];

  for (const [id, { identity, member }] of after) {
    const { manifest } = member;
    const existing = before.get(id)?.member;
    const change = newChange(identity, manifest);
    if (isHook(manifest)) change.isHook = true;
    const circumstances = {
      minor: target.minor,
      crds,
      applied: existing?.applied,
      isAutoscaled: autoscaled.has(id),
      isServerSide: existing?.isServerSide,
    };
    const judged = existing && judge(existing.manifest, manifest, circumstances, change);
    if (judged) findings.push(...judged.findings);
    pairs.push({
      identity,
      before: existing,
      after: member,
      outcome: judged?.outcome,
      change: judged?.change ?? created(change, member, baseline),
    });
  }
  for (const [id, { identity, member }] of before) {
    if (after.has(id) || !member.isOwned) continue;
    const action = whyItStays(member, target.minor) ? 'unchanged' : 'delete';
    const change: Change = { ...newChange(identity, member.manifest), action };
    pairs.push({ identity, before: member, after: undefined, outcome: undefined, change });
  }
  return { pairs, findings: [...findings, ...findWarnings(pairs, target)] };
}

/** Helm keeps no track of a hook or a file of crds/, so a baseline that lacks one does not make it new. */
function created(change: Change, member: Member, baseline: Baseline): Change {
  if (baseline.covers(member)) return { ...change, action: 'create' };
  return { ...change, action: change.isHook || member.isCrdFile ? 'unchanged' : 'create', isUnseen: true };
}

interface Located<T> {
  identity: Identity;
  member: T;
}

/** Of two manifests for one object, the later counts. Objects with only a `generateName` are numbered. */
function place<T extends Member>(
  members: readonly T[],
  home: string,
  crds: readonly Manifest[],
): Map<string, Located<T>> {
  let nameless = 0;
  return new Map(
    members.map((member) => {
      const identity = identityOf(member.manifest, home, crds);
      identity.name ||= `${new Cursor(member.manifest.object).at('metadata.generateName').text}(${++nameless})`;
      return [objectId(identity), { identity, member }];
    }),
  );
}

function scaledBy({ identity, member: { manifest } }: Located<Member>): string[] {
  if (manifest.kind !== 'HorizontalPodAutoscaler' && manifest.kind !== 'ScaledObject') return [];
  return findReferences(typeOf(manifest.apiVersion, manifest.kind), new Cursor(manifest.object), undefined).map(
    ({ type, at }) => objectId({ type, namespace: identity.namespace, name: at.text }),
  );
}

function newChange(identity: Identity, { kind }: Manifest): Change {
  const { namespace, name } = identity;
  return { id: objectId(identity), kind, namespace, name, action: 'unchanged', restarts: false, differences: [] };
}

interface Judged {
  outcome: Outcome | undefined;
  change: Change;
  findings: ChangeFinding[];
}

/** The last verdict on each manifest, with all that it depends on. */
const JUDGED = new WeakMap<Manifest, WeakMap<Manifest, { inputs: unknown[]; judged: Judged }>>();

function judge(existing: Manifest, manifest: Manifest, circumstances: Circumstances, unchanged: Change): Judged {
  const { minor, crds, applied, isAutoscaled, isServerSide } = circumstances;
  const inputs = [unchanged.id, minor, applied, isAutoscaled, isServerSide, ...crds];
  const byManifest = JUDGED.get(existing) ?? new WeakMap();
  JUDGED.set(existing, byManifest);
  const known = byManifest.get(manifest);
  if (known?.inputs.length === inputs.length && inputs.every((input, at) => input === known.inputs[at]))
    return known.judged;
  const isSame = existing.text === manifest.text && !isLive(existing.object);
  const judged = isSame
    ? { outcome: undefined, change: unchanged, findings: [] }
    : describe(applyUpdate(existing, manifest, circumstances), existing, manifest, unchanged, isServerSide);
  byManifest.set(manifest, { inputs, judged });
  return judged;
}

function describe(
  result: Outcome,
  existing: Manifest,
  manifest: Manifest,
  unchanged: Change,
  isServerSide?: boolean,
): Judged {
  // A hook is deleted and created again, so nothing is held against it.
  const outcome = unchanged.isHook ? { ...result, refusals: [], errors: [] } : result;
  const { edits, refusals, errors } = outcome;
  const action = refusals.length || errors.length ? 'refused' : edits.length ? 'update' : 'unchanged';
  const restarts =
    action === 'update' &&
    RESTARTING.has(typeOf(manifest.apiVersion, manifest.kind)) &&
    edits.some(({ steps }) => steps[0] === 'spec' && steps[1] === 'template');
  const change: Change = { ...unchanged, action, restarts, differences: describeEdits(existing, manifest, outcome) };
  return { outcome, change, findings: describeRefusals(change, manifest, outcome, isServerSide) };
}
