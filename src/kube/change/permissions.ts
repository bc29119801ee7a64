import { listSome } from '../../data/list-some.ts';
import { Cursor } from '../cursor.ts';
import type { ChangeFinding } from './change.ts';
import { findingOn, type Member, type Pair, rootOf, titleOf } from './pair.ts';
import { widerPermissions } from './rules.ts';

/** A rule can name millions of combinations. Past this many, the rest of a role goes unread. */
const MAX_GRANTS = 20_000;

/** One verb on one resource or address. An empty `name` stands for every object. */
interface Grant {
  verb: string;
  group: string;
  resource: string;
  name: string;
}

function* grantsOf(rule: Cursor): Generator<Grant> {
  const names = rule.at('resourceNames').filled ? rule.at('resourceNames').texts : [''];
  for (const verb of rule.at('verbs').texts) {
    for (const resource of rule.at('nonResourceURLs').texts) yield { verb, group: '', resource, name: '' };
    for (const group of rule.at('apiGroups').texts) {
      for (const resource of rule.at('resources').texts)
        for (const name of names) yield { verb, group, resource, name };
    }
  }
}

function allows(rule: Cursor, { verb, group, resource, name }: Grant): boolean {
  const has = (field: string, wanted: string): boolean =>
    rule.at(field).texts.some((text) => text === '*' || text === wanted);
  if (!has('verbs', verb)) return false;
  if (/^\//.test(resource) || rule.at('nonResourceURLs').filled) {
    return rule
      .at('nonResourceURLs')
      .texts.some((url) => (url.endsWith('*') ? resource.startsWith(url.slice(0, -1)) : url === resource));
  }
  const names = rule.at('resourceNames').texts;
  return has('apiGroups', group) && has('resources', resource) && (!names.length || names.includes(name));
}

/** Such as `get, list on secrets`, for what the rules grant and the old ones do not. */
function newRights(rules: Cursor[], oldRules: Cursor[]): string[] {
  const verbs = new Map<string, Set<string>>();
  let count = 0;
  for (const rule of rules) {
    for (const grant of grantsOf(rule)) {
      if (++count > MAX_GRANTS) break;
      if (oldRules.some((old) => allows(old, grant))) continue;
      const subject = `${grant.resource}${grant.group && `.${grant.group}`}${grant.name && ` (${grant.name})`}`;
      verbs.set(subject, (verbs.get(subject) ?? new Set<string>()).add(grant.verb));
    }
  }
  return [...verbs].map(([subject, set]) => `${[...set].join('/')} on ${subject}`);
}

/** The rights of each role as they were last worked out, so that an edit elsewhere does not repeat the work. */
const RIGHTS = new WeakMap<object, { olds: unknown[]; rights: string[] }>();

function widenedRole({ before, after, change }: Pair, pairs: readonly Pair[]): string | undefined {
  if (!after) return undefined;
  // A new role is measured against the old ones that reach as far, so that a new name alone is no finding.
  const peers = pairs.filter(
    (other) =>
      other.change.kind === 'ClusterRole' ||
      (other.change.kind === 'Role' && other.change.namespace === change.namespace),
  );
  const olds = (before ? [before] : peers.map((peer) => peer.before)).map((old) => old?.manifest.object);
  let known = RIGHTS.get(after.manifest);
  if (known?.olds.length !== olds.length || olds.some((old, at) => old !== known?.olds[at])) {
    known = {
      olds,
      rights: newRights(
        rootOf(after).all('rules.*'),
        olds.flatMap((old) => new Cursor(old).all('rules.*')),
      ),
    };
    RIGHTS.set(after.manifest, known);
  }
  return known.rights.length ? `newly allows ${listSome(known.rights)}` : undefined;
}

function widenedBinding({ before, after, change }: Pair, pairs: readonly Pair[]): string | undefined {
  const roleOf = (member: Member | undefined): string =>
    `${rootOf(member).at('roleRef.kind').text} ${rootOf(member).at('roleRef.name').text}`;
  const subjectsOf = (member: Member | undefined): string[] =>
    rootOf(member)
      .all('subjects.*')
      .map((subject) => `${subject.at('kind').text} ${subject.at('name').text}`);
  const role = roleOf(after);
  // A role that is new speaks for itself.
  if (!before && pairs.some((other) => other.change.action === 'create' && titleOf(other.change) === role))
    return undefined;
  const holders = pairs
    .filter(
      (other) =>
        other.before &&
        [change.kind, 'ClusterRoleBinding'].includes(other.change.kind) &&
        roleOf(other.before) === role,
    )
    .flatMap((other) => subjectsOf(other.before));
  const added = subjectsOf(after).filter((subject) => !holders.includes(subject));
  return added.length ? `newly grants ${role} to ${listSome(added)}` : undefined;
}

export function widerRights(all: readonly Pair[]): ChangeFinding[] {
  const pairs = all.filter(({ identity }) => /^(Cluster)?Role(Binding)?$/.test(identity.type));
  return pairs.flatMap((pair) => {
    const { after, change } = pair;
    const difference = change.differences.find(({ path }) => !path.startsWith('metadata'));
    if (!after || change.isUnseen || (change.action !== 'create' && !difference)) return [];
    const widened = change.kind.endsWith('Binding') ? widenedBinding(pair, pairs) : widenedRole(pair, pairs);
    if (!widened) return [];
    return [{ ...findingOn(change, widerPermissions, `${titleOf(change)} ${widened}.`), line: difference?.line }];
  });
}
