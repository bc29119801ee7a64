/** The words for a change, which the command and the app share. */
import { isObject, type Json } from '../../data/json.ts';
import { type Change, type Difference, GRAVITIES, type Gravity, gravityOf } from './change.ts';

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

/** As YAML's flow style, in which only a text that could be misread has quotes. */
function toFlow(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(toFlow).join(', ')}]`;
  if (isObject(value))
    return `{${Object.entries(value)
      .map(([key, item]) => `${key}: ${toFlow(item)}`)
      .join(', ')}}`;
  const isPlain =
    typeof value === 'string' && /^[!-~]+$|^\(hidden.*\)$/.test(value) && !/^(true|false|null|\d+)$/.test(value);
  return isPlain ? value : JSON.stringify(value);
}

const ROW_LENGTH = 100;

/** A value on one line, cut to a length that a row can show. */
export function formatValue(value: Json, most: number = ROW_LENGTH): string {
  // The start of a digest is enough to tell it from another.
  const text = toFlow(value).replace(/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, '$1…');
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** Whether a text is edited that a row cannot show, such as a file in a ConfigMap, so that the changed lines have to. */
export function isTextEdit({ before, after }: Difference): boolean {
  const isLong = (text: string): boolean => text.length > ROW_LENGTH || text.includes('\n');
  return typeof before === 'string' && typeof after === 'string' && (isLong(before) || isLong(after));
}
