import { listSome } from '../../data/list-some.ts';
import { Cursor } from '../cursor.ts';
import type { ChangeFinding } from './change.ts';
import { findingOn, groupBy, type Member, type Pair, rootOf, titleOf } from './pair.ts';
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

function widenedRole({ before, after, change }: Pair, { oldRoles }: Surroundings): string | undefined {
  if (!after) return undefined;
  // A new role is measured against the old ones that reach as far, so that a new name alone is no finding.
  const peers = (): Pair[] => [...new Set(['/', `/${change.namespace}`])].flatMap((scope) => oldRoles.get(scope) ?? []);
  const olds = (before ? [before] : peers().map((peer) => peer.before)).map((old) => old?.manifest.object);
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

function roleOf(binding: Member | undefined): string {
  return `${rootOf(binding).at('roleRef.kind').text} ${rootOf(binding).at('roleRef.name').text}`;
}

/** Accounts of one name in two namespaces are two subjects. */
function subjectsOf(binding: Member | undefined, home: string): string[] {
  return rootOf(binding)
    .all('subjects.*')
    .map((subject) => {
      const [kind, name] = [subject.at('kind').text, subject.at('name').text];
      return kind === 'ServiceAccount'
        ? `${kind} ${name} in ${subject.at('namespace').text || home}`
        : `${kind} ${name}`;
    });
}

/** That a subject has a role in a namespace, or everywhere if that is empty. */
function holding(namespace: string, role: string, subject: string): string {
  return JSON.stringify([namespace, role, subject]);
}

function widenedBinding({ before, after, change }: Pair, { created, held }: Surroundings): string | undefined {
  const role = roleOf(after);
  // A role that is new speaks for itself.
  if (!before && created.has(role)) return undefined;
  const added = subjectsOf(after, change.namespace).filter((subject) =>
    ['', change.namespace].every((namespace) => !held.has(holding(namespace, role, subject))),
  );
  return added.length ? `newly grants ${role} to ${listSome(added)}` : undefined;
}

/** What a changed role or binding is measured against. */
interface Surroundings {
  /** By a slash and their namespace. */
  oldRoles: ReadonlyMap<string, Pair[]>;
  /** The titles of the new objects. */
  created: ReadonlySet<string>;
  /** Each `holding` of the old bindings. */
  held: ReadonlySet<string>;
}

function surroundingsOf(pairs: readonly Pair[]): Surroundings {
  const holdings = ({ before, change: { namespace } }: Pair): string[] =>
    subjectsOf(before, namespace).map((subject) => holding(namespace, roleOf(before), subject));
  return {
    oldRoles: groupBy(pairs, ({ before, change }) => before && change.kind.endsWith('Role') && `/${change.namespace}`),
    created: new Set(pairs.filter(({ change }) => change.action === 'create').map(({ change }) => titleOf(change))),
    held: new Set(pairs.flatMap(holdings)),
  };
}

export function widerRights(all: readonly Pair[]): ChangeFinding[] {
  const pairs = all.filter(({ identity }) => /^(Cluster)?Role(Binding)?$/.test(identity.type));
  let surroundings: Surroundings | undefined;
  return pairs.flatMap((pair) => {
    const { after, change } = pair;
    const difference = change.differences.find(({ path }) => !path.startsWith('metadata'));
    if (!after || change.isUnseen || (change.action !== 'create' && !difference)) return [];
    surroundings ??= surroundingsOf(pairs);
    const widened = (change.kind.endsWith('Binding') ? widenedBinding : widenedRole)(pair, surroundings);
    if (!widened) return [];
    return [{ ...findingOn(change, widerPermissions, `${titleOf(change)} ${widened}.`), line: difference?.line }];
  });
}
