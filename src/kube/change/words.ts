/** The words for a change, which the command and the app share. */
import type { Json } from '../../data/json.ts';
import { type Change, GRAVITIES, type Gravity, gravityOf } from './change.ts';

/** What stands before the name of an object. */
export const LABELS: Record<Gravity, string> = {
  refused: 'refused',
  deleted: 'deleted',
  restarts: 'restarts',
  updated: 'updated',
  created: 'created',
  unseen: 'not in the dump',
  relabelled: 'version label',
  unchanged: 'unchanged',
};

export interface Tally {
  gravity: Gravity;
  count: number;
  /** What follows the count, such as `refused`. */
  words: string;
}

/** The groups that have objects, the gravest first. */
export function tally(changes: readonly Change[]): Tally[] {
  const gravities = changes.map(gravityOf);
  return GRAVITIES.flatMap((gravity) => {
    const count = gravities.filter((other) => other === gravity).length;
    const words =
      gravity === 'relabelled' ? 'only relabelled' : gravity === 'restarts' && count > 1 ? 'restart' : LABELS[gravity];
    return count ? [{ gravity, count, words }] : [];
  });
}

/** Such as `1 refused, 2 restart, 14 updated`. */
export function summarize(changes: readonly Change[]): string {
  return (
    tally(changes)
      .map(({ count, words }) => `${count} ${words}`)
      .join(', ') || 'no objects'
  );
}

/** A value on one line, cut to a length that a row can show. */
export function formatValue(value: Json, most = 80): string {
  const isPlain =
    typeof value === 'string' && /^[!-~]+$|^\(hidden.*\)$/.test(value) && !/^(true|false|null|\d+)$/.test(value);
  const text = isPlain ? value : JSON.stringify(value);
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** Whether a row cannot show a value, so that the changed lines have to. */
export function isLong(value: Json | undefined): boolean {
  return (
    value !== undefined && (formatValue(value).endsWith('…') || (typeof value === 'string' && value.includes('\n')))
  );
}
