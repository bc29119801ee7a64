/** What the server accepts, and hurts all the same. */
import { getKey } from '../../data/json.ts';
import { listSome } from '../../data/list-some.ts';
import { getAt } from '../../data/path.ts';
import { findKind } from '../api/table.ts';
import { Cursor } from '../cursor.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { isLive } from './applied.ts';
import type { Change, ChangeFinding } from './change.ts';
import type { Applied } from './compare.ts';
import { asList } from './defaults.ts';
import { pathIn, patternOf } from './edits.ts';
import { findingOn, groupBy, isHook, type Member, type Pair, rootOf, titleOf } from './pair.ts';
import { widerRights } from './permissions.ts';
import { STORAGE } from './refusals.ts';
import { isGone, whyItStays } from './removal.ts';
import * as rules from './rules.ts';
import { staleConfig } from './stale-config.ts';

/** `created` are the new objects of the same type, one of which may be this one under another name. */
type Warn = (pair: Pair, created: readonly Pair[]) => ChangeFinding[];

const LOSSES = new Map([
  ['CustomResourceDefinition', 'every object of its kind, in every namespace'],
  ['Namespace', 'everything in it'],
  ['PersistentVolume', 'its data, unless its reclaim policy is Retain'],
  ['PersistentVolumeClaim', 'its data, unless its volume is retained'],
]);

const dataLoss: Warn = ({ identity, before, change }) => {
  if (change.action !== 'delete') return [];
  const deletesClaims = rootOf(before).at('spec.persistentVolumeClaimRetentionPolicy.whenDeleted').text === 'Delete';
  const loss = deletesClaims ? 'its claims and their data' : LOSSES.get(identity.type);
  return loss ? [findingOn(change, rules.dataDeleted, `${titleOf(change)} is deleted, and with it ${loss}.`)] : [];
};

/** Past this many objects that stay for one reason, one finding names them all. */
const MAX_LEFT_SINGLY = 2;

function leftBehind(pairs: readonly Pair[], { minor }: Applied): ChangeFinding[] {
  const byReason = groupBy(pairs, ({ before, after }) => before && !after && whyItStays(before, minor));
  return [...byReason].flatMap(([reason, left]) => {
    const fix = left.every(({ before }) => before && isGone(before.manifest, minor))
      ? 'There is nothing to do.'
      : undefined;
    const say = (change: Change | undefined, subject: string): ChangeFinding =>
      findingOn(change, rules.leftBehind, `${subject} leaves the manifests but ${reason}.`, fix);
    const changes = left.map(({ change }) => change);
    return changes.length > MAX_LEFT_SINGLY
      ? say(undefined, `Each of ${listSome(changes.map(titleOf), MAX_LEFT_SINGLY)}`)
      : changes.map((change) => say(change, titleOf(change)));
  });
}

const deferredRestart: Warn = ({ outcome, change }) => {
  if (!change.restarts) return [];
  const spec = new Cursor(outcome?.next).at('spec');
  const say = (rest: string, fix?: string): ChangeFinding[] => [
    findingOn(change, rules.restartDeferred, `${titleOf(change)} ${rest}.`, fix),
  ];
  if (spec.at('updateStrategy.type').text === 'OnDelete')
    return say('has the update strategy OnDelete, so its pods keep the old template until they are deleted');
  if (spec.at('paused').value === true)
    return say('is paused, so its pods keep the old template', 'Resume it with kubectl rollout resume.');
  const partition = spec.at('updateStrategy.rollingUpdate.partition').number;
  return partition > 0
    ? say(
        `has the partition ${partition}, so its pods below that number keep the old template`,
        'Lower it to 0 in the end.',
      )
    : [];
};

const renamedStatefulSet: Warn = ({ identity, before, change }, created) => {
  if (identity.type !== 'StatefulSet' || change.action !== 'delete') return [];
  if (!rootOf(before).at('spec.volumeClaimTemplates').filled) return [];
  if (!created.length) return [];
  const names = created.map((successor) => successor.change.name);
  const message = `${titleOf(change)} is replaced by ${listSome(names)}, whose pods start with new, empty claims.`;
  return [findingOn(change, rules.statefulSetRenamed, message)];
};

/** The fields and annotations with which cloud providers choose another load balancer or another address. */
const ADDRESS_FIELD =
  /^spec\.loadBalancerIP$|^metadata\.annotations\..*(load-?balancer-?(internal|scheme|type|name|ips?|ipv[46]|eip-allocations)|address-pool|pip-name)$/i;

const newAddress: Warn = ({ identity, before, after, outcome, change }, created) => {
  const isBalanced = (member: Member | undefined): boolean => rootOf(member).at('spec.type').text === 'LoadBalancer';
  if (identity.type !== 'Service' || !isBalanced(before) || !/^(update|delete)$/.test(change.action)) return [];
  const [address] = rootOf(before).all('status.loadBalancer.ingress.*.ip|hostname');
  const old = `its load balancer${address ? ` at ${address.text}` : ''}`;
  const successor = after ? undefined : created.find((other) => isBalanced(other.after));
  const cause = outcome?.edits.find(({ steps }) => ADDRESS_FIELD.test(patternOf(steps)));
  const effect = successor
    ? `is replaced by ${successor.change.name}, so ${old} goes and the new one has another address`
    : !isBalanced(after)
      ? `${after ? 'changes its type' : 'is deleted'}, so ${old} goes and the address is given up`
      : cause && `changes ${cause.steps.at(-1)}, so ${old} is likely to get another address`;
  return effect ? [findingOn(change, rules.addressChanges, `${titleOf(change)} ${effect}.`)] : [];
};

const uncertainClaim: Warn = ({ identity, before, outcome, change }) => {
  if (identity.type !== 'PersistentVolumeClaim' || change.action !== 'update' || !before) return [];
  return (outcome?.edits ?? []).flatMap(({ steps }) => {
    const field = patternOf(steps);
    const doubt =
      field === STORAGE
        ? 'can grow only if its StorageClass has allowVolumeExpansion'
        : field === 'spec.storageClassName' &&
          !isLive(before.manifest.object) &&
          'gets a storageClassName, which is refused if the cluster gave it another class by default';
    return doubt ? [findingOn(change, rules.updateUncertain, `${titleOf(change)} ${doubt}.`)] : [];
  });
};

const uncheckedTransition: Warn = ({ outcome, change }) =>
  [...new Set(change.action === 'update' ? outcome?.unchecked?.map(({ reason }) => reason) : [])].map((reason) =>
    findingOn(change, rules.updateUncertain, `${titleOf(change)} ${reason}.`),
  );

/** A client-side patch names a port by its number alone, so it confuses one for TCP with one for UDP. */
const sharedPort: Warn = ({ before, outcome, change }) => {
  if (!outcome || change.action !== 'update' || change.isHook || before?.isServerSide) return [];
  const numbers = outcome.edits.flatMap((edit) => {
    const [list, item] = edit.steps.slice(-2);
    const comesOrGoes = edit.before === undefined || edit.after === undefined;
    if (list !== 'ports' || typeof item !== 'object' || !item.key || !comesOrGoes) return [];
    const [name, number] = item.key;
    const other = edit.before === undefined ? outcome.old : outcome.next;
    const ports = asList(getAt(other, pathIn(other, edit.steps.slice(0, -1))));
    return ports.some((port) => getKey(port, name) === number) ? String(number) : [];
  });
  const message = `${titleOf(change)} gains or loses a protocol on port ${listSome(numbers)}. Helm 3 and kubectl apply tell ports apart by their number alone, so they may skip this change or make it to the wrong one.`;
  const fix = 'Look at its ports after the apply, or apply it with --server-side.';
  return numbers.length ? [findingOn(change, rules.updateUncertain, message, fix)] : [];
};

const ignoredRemoval: Warn = ({ identity, before, after, outcome, change }) => {
  if (!outcome || change.isHook) return [];
  const [written, wanted, next] = [
    new Cursor((before?.applied ?? before?.manifest)?.object),
    rootOf(after),
    new Cursor(outcome.next),
  ];
  const say = (what: string, fix: string): ChangeFinding[] => [
    findingOn(change, rules.removalIgnored, `${titleOf(change)} keeps ${what}, although the manifest drops it.`, fix),
  ];
  const account = podTemplateOf(next)?.at('spec.serviceAccountName').text;
  if (
    account &&
    identity.type !== 'Pod' &&
    !podTemplateOf(wanted)
      ?.all('spec.serviceAccountName|serviceAccount')
      .some((at) => at.filled)
  ) {
    return say(`the ServiceAccount ${account}`, 'Set serviceAccountName to default.');
  }
  if (identity.type === 'Service' && next.at('spec.clusterIP').text === 'None' && !wanted.at('spec.clusterIP').filled) {
    return say('clusterIP: None', 'Delete the Service before you apply, so that it gets an address.');
  }
  const keys = written.all('stringData.*').map(({ name }) => name);
  const kept = keys.filter(
    (key) => next.at('data').key(key).exists && !wanted.all('data|stringData').some((map) => map.key(key).exists),
  );
  return identity.type === 'Secret' && kept.length ? say(`the key ${listSome(kept)}`, rules.removalIgnored.fix) : [];
};

/** Where no dump tells how the release is applied, the verdict is that of a client-side apply. */
function leftoverStrategies(pairs: readonly Pair[], { isHelm4 }: Applied): ChangeFinding[] {
  return pairs.flatMap(({ identity, before, outcome, change }) => {
    if (!isHelm4 || identity.type !== 'Deployment' || change.action !== 'update') return [];
    const [old, next] = [outcome?.old, outcome?.next].map((object) => new Cursor(object).at('spec.strategy.type').text);
    if (!before || before.isServerSide !== undefined || old === next || next !== 'Recreate') return [];
    // What the old manifest itself wrote is removed by any apply.
    if (!isLive(before.manifest.object) && rootOf(before).at('spec.strategy.rollingUpdate').filled) return [];
    const message = `${titleOf(change)} changes its strategy to Recreate, which is refused if Helm 4 installed the release, because a server-side apply keeps the default rollingUpdate.`;
    return [findingOn(change, rules.updateUncertain, message, 'Upgrade once with --server-side=false.')];
  });
}

function changedCrdFiles(pairs: readonly Pair[]): ChangeFinding[] {
  const changes = pairs
    .filter(({ after, change }) => after?.isCrdFile && change.action !== 'unchanged' && !change.isUnseen)
    .map(({ change }) => change);
  if (!changes.length) return [];
  const message = `The chart's crds/ folder changes (${listSome(changes.map(({ name }) => name))}), and helm upgrade does not apply it.`;
  return [findingOn(changes[0], rules.crdNotUpgraded, message)];
}

function removedApis(pairs: readonly Pair[], { minor, isRelease }: Applied): ChangeFinding[] {
  return pairs.flatMap(({ before, change }) => {
    const manifest = before?.applied ?? before?.manifest;
    if (!isRelease || !manifest || before?.isCrdFile || isHook(manifest)) return [];
    const entry = findKind(manifest.apiVersion, manifest.kind);
    if (!entry?.until || minor <= entry.until) return [];
    const message = `The old release has ${titleOf(change)} as ${entry.apiVersion}, which Kubernetes 1.${minor} no longer serves, so helm upgrade fails.`;
    return [findingOn(change, rules.releaseApiRemoved, message)];
  });
}

const WARNINGS = [
  dataLoss,
  renamedStatefulSet,
  newAddress,
  uncertainClaim,
  uncheckedTransition,
  sharedPort,
  ignoredRemoval,
  deferredRestart,
];

export function findWarnings(pairs: readonly Pair[], target: Applied): ChangeFinding[] {
  const created = groupBy(pairs, ({ identity, change }) => change.action === 'create' && identity.type);
  const touched = pairs.filter(({ before, after, outcome }) => before && (outcome || !after));
  return [
    ...touched.flatMap((pair) => WARNINGS.flatMap((warn) => warn(pair, created.get(pair.identity.type) ?? []))),
    ...leftBehind(touched, target),
    ...removedApis(pairs, target),
    ...leftoverStrategies(touched, target),
    ...changedCrdFiles(pairs),
    ...staleConfig(pairs),
    ...widerRights(pairs),
  ];
}
