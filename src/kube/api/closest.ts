import { distance } from 'fastest-levenshtein';

/**
 * After this many faults in one object we stop suggesting names. Nobody reads that many, and finding them is most of
 * the work.
 */
export const MAX_ADVISED_FAULTS = 100;

/** The name that was probably meant: one that differs in case, or by a few letters. */
export function closestName(written: string, names: Iterable<string>): string | undefined {
  if (written.length > 100) return undefined;
  let best: string | undefined;
  let limit = Math.min(3, Math.floor(written.length / 3));
  for (const name of names) {
    const gap = distance(written.toLowerCase(), name.toLowerCase());
    if (gap <= limit) [best, limit] = [name, gap - 1];
  }
  return best;
}

export function didYouMean(written: string, names: Iterable<string>): string | undefined {
  const name = closestName(written, names);
  return name && `Did you mean "${name}"?`;
}
