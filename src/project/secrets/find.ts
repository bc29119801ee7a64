import { getKey, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import { type Leaf, leavesOf, PathSet, uniquePaths } from '../../data/path-set.ts';
import type { Form } from '../../fields/field.ts';
import { secretPaths } from '../../fields/secrets.ts';
import { HOSTVARS } from '../../formats/ansible/hosts.ts';
import type { LoadedAddon } from '../../sources/library.ts';
import { ACTION, suspectedSecrets } from './suspected.ts';

/** A shorter text turns up elsewhere by chance. */
export const MIN_RECOGNISABLE_LENGTH = 6;
const MAX_SEPARATE_SECRETS = 10;
const NO_FORM: Form = { groups: [], presets: [] };
const BARE_REFERENCE = /^\{\{\s*[A-Za-z_][\w.]*\s*\}\}$/;

interface SecretEvidence {
  /** Absent when the addon's files are; then only names tell. */
  loaded: LoadedAddon | undefined;
  overrides: JsonObject;
  /** Values that were found in a Secret's data, now or earlier. */
  traced: readonly Path[];
  /** Absent when the render failed. */
  reads: PathSet | undefined;
}

/** The overrides that are secret. Most are single values. */
export function findSecrets({ loaded, overrides, traced, reads }: SecretEvidence): Path[] {
  const leaves = leavesOf(overrides, 'list-items').filter(canBeSecret);
  if (!leaves.length) return [];
  const hasVariables = !loaded || loaded.addon.traits.hasVariables;
  // A default may refer to a variable that the user sets.
  const variables = hasVariables ? { ...loaded?.addon.defaults, ...overrides } : overrides;
  const named = new PathSet(namedSecrets(loaded, variables));
  const printed = new PathSet(traced);
  const isSuspected = (path: Path): boolean =>
    loaded !== undefined && !reads?.overlaps(path) && suspectedSecrets(loaded.addon).covers(path);
  const isInSecret = (path: Path): boolean =>
    (printed.covers(path) || isSuspected(path)) && !loaded?.fields.harmless.covers(path);
  let secrets = leaves.filter(({ path }) => named.covers(path) || isInSecret(path));

  if (hasVariables) {
    const names = referredVariables(
      secrets.map(({ value }) => value),
      variables,
    );
    // What is secret for one host is so for the others.
    const onAnyHost = new PathSet([...secrets.map(({ path }) => path), ...traced].map(withoutHost));
    const isOfSecret = (path: Path): boolean => onAnyHost.covers(path) && !loaded?.fields.harmless.covers(path);
    const related = leaves.filter(
      ({ path }) => names.has(String(withoutHost(path)[0])) || isOfSecret(withoutHost(path)),
    );
    secrets = [...secrets, ...related].filter(({ value }) => !BARE_REFERENCE.test(String(value)));
  }

  // The same text under another key, such as a password that two services share.
  const texts = new Set(
    secrets.map(({ value }) => String(value)).filter((text) => text.length >= MIN_RECOGNISABLE_LENGTH),
  );
  const copies = leaves.filter(({ value }) => texts.has(String(value)));
  const paths = uniquePaths([...secrets, ...copies].map(({ path }) => path));
  return uniquePaths(gatherDocuments(paths, printed).map(withoutTrailingIndexes));
}

function withoutHost(path: Path): Path {
  return path[0] === HOSTVARS && path.length > 2 ? path.slice(2) : path;
}

/** A whole configuration that is printed into a Secret is one secret, rather than hundreds to enter one by one. */
function gatherDocuments(paths: readonly Path[], printed: PathSet): Path[] {
  const holderOf = (path: Path): Path =>
    path.slice(0, path.findIndex((_, at) => printed.covers(path.slice(0, at + 1))) + 1 || undefined);
  const counts = new Map<string, number>();
  for (const name of paths.map((path) => formatPath(holderOf(path)))) counts.set(name, (counts.get(name) ?? 0) + 1);
  return paths.map((path) =>
    (counts.get(formatPath(holderOf(path))) ?? 0) > MAX_SEPARATE_SECRETS ? holderOf(path) : path,
  );
}

export function namedSecrets(loaded: LoadedAddon | undefined, values: JsonObject): Path[] {
  return secretPaths(loaded?.fields.form ?? NO_FORM, values);
}

function canBeSecret({ value }: Leaf): boolean {
  return typeof value === 'number' || (typeof value === 'string' && value !== '');
}

/** Leaving out one item would shift the others. */
function withoutTrailingIndexes(path: Path): Path {
  return path.slice(0, path.findLastIndex((step) => typeof step === 'string') + 1);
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
