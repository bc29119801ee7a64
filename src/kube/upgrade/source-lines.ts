import { diffArrays } from 'diff';

/** Beyond this many changed lines the comparison is slow, and every line counts as new. */
const MAX_CHANGES = 2000;

/**
 * For each line of `after`, the index of the line of `before` that it stems from: itself, the line that it replaced,
 * the line that it is a copy of, or else the line above it.
 */
export function matchLines(before: string[], after: string[]): number[] {
  const [old, now] = [before, after].map((lines) => lines.map((line) => line.trim())) as [string[], string[]];
  const changes = diffArrays(old, now, { maxEditLength: MAX_CHANGES }) ?? [{ value: now, added: true, removed: false }];
  const copies = new Map(old.map((line, index) => [line, index]));
  const sources: number[] = [];
  let next = 0;
  let replaced = 0;
  for (const { value, added, removed } of changes) {
    for (const [index, line] of removed ? [] : value.entries()) {
      if (!added) sources.push(next + index);
      else if (index < replaced) sources.push(next - replaced + index);
      else sources.push(copies.get(line) ?? sources.at(-1) ?? 0);
    }
    if (!added) next += value.length;
    replaced = removed ? value.length : 0;
  }
  return sources;
}
