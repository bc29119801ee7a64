import { getKey, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { type Leaf, leavesOf, PathSet } from '../../data/path-set.ts';
import { nameOf } from '../../fields/secrets/names.ts';
import { findCredentials, NO_FORM } from '../../fields/secrets/paths.ts';
import { joinSpans, type Span } from '../../fields/secrets/spans.ts';
import { HOSTVARS } from '../../formats/ansible/host-variables.ts';
import { isDistinctive, KnownCredentials } from './copies.ts';
import { PLACEHOLDER } from './left-out.ts';
import { PrintedSecrets } from './printed.ts';
import type { Survey } from './survey.ts';
import { ACTION, suspectedSecrets } from './suspected.ts';

/**
 * How secret a value is.
 * - `credential`: it is one, or holds one. It stays out of links, tracked files and lasting storage.
 * - `entry`: it makes up an entry of a Secret, and nothing else tells. It stays out of links and tracked files.
 * - `setting`: it is part of a file of configuration that is printed into a Secret. It stays out of links.
 */
export type Secrecy = 'credential' | 'entry' | 'setting';

/** A text or a number among the values. */
export interface Secret extends Leaf {
  secrecy: Secrecy;
  /** The credentials within the text, where it is more than those. */
  spans?: Span[];
}

type Evidence = Omit<Survey, 'usesSeed'>;

const BARE_REFERENCE = /^\{\{\s*[A-Za-z_][\w.]*\s*\}\}$/;
/** Keys such as `secret` and `authSecret`, which may hold either a secret or the name of a Secret. */
const MAY_NAME_SECRET = /(?<!\b(?:client|jwt|cookie|shared|signing|session|hmac|api|app|consumer) )\bsecrets?$/;
const SECRET_LIKE_NAME = /^[a-z][a-z\d]*(?:[-.][a-z][a-z\d]*)*-(?:secrets?|tls|certs?|creds|credentials|auth)$/;

/**
 * The secrets among the values of one layer, or of all. A value that is secret for several reasons is listed for each.
 * `context` holds the values of all layers, since a variable of one may name a variable of another.
 */
export function findSecrets(survey: Evidence, values: JsonObject, context: JsonObject = {}): Secret[] {
  const { installation, loaded } = survey;
  const marked = new PathSet(installation.secrets);
  const markedItself = new Set(installation.secrets.map(formatPath));
  const cleared = new PathSet(installation.notSecrets);
  const leaves = leavesOf(values, 'list-items').filter(
    (leaf) => canBeSecret(leaf) && (!cleared.covers(leaf.path) || markedItself.has(formatPath(leaf.path))),
  );
  if (!leaves.length) return [];
  const hasVariables = !loaded || loaded.addon.traits.hasVariables;
  // A default may refer to a variable that the user sets.
  const variables = hasVariables ? { ...loaded?.addon.defaults, ...context, ...values } : values;
  const named = new Map(
    findCredentials(loaded?.fields.form ?? NO_FORM, variables).map((found) => [formatPath(found.path), found]),
  );
  const printed = new PrintedSecrets(survey.traces);
  const secrecyInSecret = secretTest(survey, printed);

  const secrets = leaves.flatMap((leaf): Secret[] => {
    if (marked.covers(leaf.path)) return [{ ...leaf, secrecy: 'credential' }];
    const secrecy = secrecyInSecret(leaf);
    const found = named.size ? named.get(formatPath(leaf.path)) : undefined;
    const isCredential = found && (found.spans || secrecy || !namesSecret(leaf, survey));
    return [
      ...(isCredential ? [{ ...leaf, ...found, secrecy: 'credential' } as const] : []),
      ...(secrecy ? [{ ...leaf, secrecy }] : []),
    ];
  });
  const all = hasVariables ? withVariables(secrets, leaves, variables, printed, survey) : secrets;
  return [...all, ...copiesOf(all, leaves)];
}

/** The texts of a secret's credentials. */
export function credentialsOf({ value, spans }: Secret): string[] {
  return spans?.map(({ start, end }) => String(value).slice(start, end)) ?? [String(value)];
}

/** One secret for each value, as secret as the gravest of its reasons. */
export function mergeSecrets(secrets: readonly Secret[]): Secret[] {
  const byPath = new Map<string, Secret>();
  for (const secret of secrets) {
    const name = formatPath(secret.path);
    const other = byPath.get(name) ?? secret;
    const both = [other.secrecy, secret.secrecy];
    const secrecy = both.includes('credential') ? 'credential' : both.includes('entry') ? 'entry' : 'setting';
    const spans = other.spans && secret.spans && joinSpans([...other.spans, ...secret.spans]);
    byPath.set(name, { ...secret, secrecy, spans });
  }
  return [...byPath.values()];
}

/**
 * Makes a test for whether a value ends up in a Secret, and how secret that makes it. For a value that the render did
 * not read, it goes by the text of the templates.
 */
function secretTest(
  { installation, loaded, reads, tracedValues }: Evidence,
  printed: PrintedSecrets,
): (leaf: Leaf) => Secrecy | undefined {
  const leftOut = new Set(installation.leftOut.map(({ path }) => formatPath(path)));
  return ({ path, value }) => {
    if (loaded?.fields.harmless.covers(path)) return undefined;
    if (printed.set.covers(path)) return printed.secrecyOf(String(getAt(tracedValues, path) || value));
    if (leftOut.size && leftOut.has(formatPath(path))) return 'entry';
    if (!loaded || reads?.overlaps(path)) return undefined;
    const suspected = suspectedSecrets(loaded.addon);
    if (!suspected.covers(path)) return undefined;
    return suspected.covers(path.slice(0, -2)) ? 'setting' : 'entry';
  };
}

function namesSecret({ path, value }: Leaf, { traces }: Evidence): boolean {
  const key = String(path.findLast((step) => typeof step === 'string'));
  if (typeof value !== 'string' || !MAY_NAME_SECRET.test(nameOf(key))) return false;
  return traces.some((trace) => trace.printsName(value)) || (key !== key.toUpperCase() && SECRET_LIKE_NAME.test(value));
}

/** Adds the variables that a secret refers to, and those that are secret on another host. */
function withVariables(
  secrets: Secret[],
  leaves: Leaf[],
  variables: JsonObject,
  printed: PrintedSecrets,
  { loaded }: Evidence,
): Secret[] {
  const related = (['credential', 'entry', 'setting'] as const).flatMap((secrecy) => {
    const own = secrets.filter((secret) => secret.secrecy === secrecy && !secret.spans);
    const names = referredVariables(
      own.map(({ value }) => value),
      variables,
    );
    const onAnyHost = new PathSet(
      [...own.map(({ path }) => path), ...(secrecy === 'setting' ? printed.paths : [])].map(withoutHost),
    );
    const isRelated = (path: Path): boolean =>
      names.has(String(path[0])) || (onAnyHost.covers(path) && !loaded?.fields.harmless.covers(path));
    return leaves.filter(({ path }) => isRelated(withoutHost(path))).map((leaf) => ({ ...leaf, secrecy }));
  });
  return [...secrets, ...related].filter(({ value }) => !BARE_REFERENCE.test(String(value)));
}

/** The same text under another key or within another text, such as a password that two services share. */
function copiesOf(secrets: Secret[], leaves: Leaf[]): Secret[] {
  const known = new KnownCredentials();
  for (const secret of secrets) {
    if (secret.secrecy === 'credential') for (const text of credentialsOf(secret)) known.add(text);
  }
  const entries = new Set(secrets.filter(({ secrecy }) => secrecy === 'entry').map(({ value }) => value));
  return leaves.flatMap((leaf): Secret[] => {
    const spans = known.spansIn(String(leaf.value));
    if (spans.length) return [{ ...leaf, secrecy: 'credential', spans }];
    return entries.has(leaf.value) && isDistinctive(String(leaf.value)) ? [{ ...leaf, secrecy: 'entry' }] : [];
  });
}

function withoutHost(path: Path): Path {
  return path[0] === HOSTVARS && path.length > 2 ? path.slice(2) : path;
}

function canBeSecret({ value }: Leaf): boolean {
  return typeof value === 'number' || (typeof value === 'string' && value.replace(PLACEHOLDER, '') !== '');
}

/** The Ansible variables that the expressions in these values name, directly or through other variables. */
function referredVariables(values: Json[], variables: JsonObject): Set<string> {
  const names = new Set<string>();
  const pending = [...values];
  while (pending.length) {
    const expressions = JSON.stringify(pending.pop()).match(ACTION) ?? [];
    for (const name of expressions.join(' ').match(/[A-Za-z_]\w*/g) ?? []) {
      const value = getKey(variables, name);
      if (value === undefined || names.has(name)) continue;
      names.add(name);
      pending.push(value);
    }
  }
  return names;
}
