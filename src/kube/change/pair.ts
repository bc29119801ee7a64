import type { JsonObject } from '../../data/json.ts';
import { Cursor } from '../cursor.ts';
import { hookOf } from '../hooks.ts';
import type { Identity } from '../identity.ts';
import type { Manifest } from '../manifest.ts';
import type { Rule } from '../rule.ts';
import type { Change, ChangeFinding } from './change.ts';
import type { Outcome } from './update.ts';

/** An object of an addon. */
export interface Member {
  manifest: Manifest;
  /** Whether it comes from the `crds/` folder of a chart. */
  isCrdFile?: boolean;
}

/** An object of the baseline. Its manifest is what a template printed, or what a server did. */
export interface Existing extends Member {
  /** The manifest that Helm applied last, beside an object that a server printed. */
  applied?: Manifest;
  /** Whether it belongs to the addon, so that it goes when the addon no longer has it. */
  isOwned: boolean;
  /** Whether it is updated by server-side apply, where the dump shows that. */
  isServerSide?: boolean;
}

/** One object before and after. At least one of the two is there. */
export interface Pair {
  identity: Identity;
  before: Existing | undefined;
  after: Member | undefined;
  /** Where both are there and may differ. */
  outcome: Outcome | undefined;
  change: Change;
}

/** The pairs by a key. One without a key is in no group. */
export function groupBy(
  pairs: readonly Pair[],
  keyOf: (pair: Pair) => string | false | undefined,
): Map<string, Pair[]> {
  const groups = new Map<string, Pair[]>();
  for (const pair of pairs) {
    const key = keyOf(pair);
    if (key && !groups.get(key)?.push(pair)) groups.set(key, [pair]);
  }
  return groups;
}

export function rootOf(member: Member | undefined): Cursor {
  return new Cursor(member?.manifest.object);
}

export function titleOf({ kind, name }: Pick<Change, 'kind' | 'name'>): string {
  return `${kind} ${name}`;
}

/** A finding on one object, or on all of them. */
export function findingOn(
  change: Change | undefined,
  rule: Rule,
  message: string,
  fix: string = rule.fix,
): ChangeFinding {
  return { severity: rule.severity, rule: rule.id, message, fix, ...(change && { object: change.id }) };
}

export function annotationOf(object: JsonObject | undefined, key: string): string {
  return new Cursor(object).at('metadata.annotations').key(key).text;
}

/** Whether a file, as a `# Source:` line names it, lies in the `crds/` folder of a chart or of a subchart. */
export function isInCrds(file: string): boolean {
  return /^[^/]+\/(charts\/[^/]+\/)*crds\//.test(file);
}

export function isHook(manifest: Manifest): boolean {
  return hookOf(manifest) !== undefined;
}
