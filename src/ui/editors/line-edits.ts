import { diffArrays } from 'diff';

/** Past this many differing lines, one replacement is cheaper than finding the rest. */
const MAX_DIFFERENCES = 200;

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** The edits between two texts that come in pieces of whole lines. Only the pieces that differ are read. */
export function pieceEdits(before: readonly string[], after: readonly string[]): TextEdit[] {
  if (before.length !== after.length) return lineEdits(before.join(''), after.join(''));
  let offset = 0;
  return before.flatMap((piece, index) => {
    const base = offset;
    offset += piece.length;
    const edits = piece === after[index] ? [] : lineEdits(piece, after[index] as string);
    return edits.map(({ start, end, text }) => ({ start: base + start, end: base + end, text }));
  });
}

/** Replacements, by offsets in `before`, that give `after` and leave the unchanged lines alone. */
function lineEdits(before: string, after: string): TextEdit[] {
  const head = commonHead(before, after);
  const tail = commonTail(before.slice(head), after.slice(head));
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const changes = diffArrays(splitLines(removed), splitLines(added), { maxEditLength: MAX_DIFFERENCES });
  if (!changes) return [{ start: head, end: head + removed.length, text: added }];

  const edits: TextEdit[] = [];
  let offset = head;
  for (const change of changes) {
    const text = change.value.join('');
    const start = offset;
    if (!change.added) offset += text.length;
    if (!change.added && !change.removed) continue;
    const last = edits.at(-1);
    const edit = last?.end === start ? last : { start, end: start, text: '' };
    if (edit !== last) edits.push(edit);
    edit.end = offset;
    if (change.added) edit.text += text;
  }
  return edits;
}

function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** A binary search for the longest range from 0 that passes. Comparing slices is far quicker than a character loop. */
function longest(limit: number, passes: (from: number, to: number) => boolean): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The length of the whole lines that both texts start with. */
function commonHead(a: string, b: string): number {
  const length = longest(Math.min(a.length, b.length), (from, to) => a.slice(from, to) === b.slice(from, to));
  return length && a.lastIndexOf('\n', length - 1) + 1;
}

/** The length of the whole lines that both texts end with. */
function commonTail(a: string, b: string): number {
  const end = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const length = longest(Math.min(a.length, b.length), (from, to) => end(a, from, to) === end(b, from, to));
  const newline = a.indexOf('\n', a.length - length);
  return newline === -1 ? 0 : a.length - newline - 1;
}
