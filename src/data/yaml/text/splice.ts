import type { Json } from '../../json.ts';
import type { YamlNode } from '../tree.ts';
import {
  anchorOf,
  type Collection,
  endOf,
  indentAt,
  lineEnd,
  lineStart,
  openingComment,
  type Slot,
  slotsOf,
} from './layout.ts';
import { type Block, entryLines, indentLines, itemLines, writeBlock, writeInline, writeQuotedLike } from './write.ts';

/** How a text is written, so that what is added looks like the rest. */
export interface Style {
  newline: string;
  step: string;
  /**
   * Write values on one line and comments without indentation, so that neighbouring lines cannot change their meaning.
   */
  cautious: boolean;
}

export function styleOf(text: string, cautious: boolean): Style {
  const step = /^[^\s#].*:[ \t]*\r?\n( +)[^\s#-]/m.exec(text)?.[1] ?? '  ';
  return { newline: /\r?\n/.exec(text)?.[0] ?? '\n', step, cautious };
}

export function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}

function blockOf(value: Json, style: Style): Block {
  return style.cautious ? { head: writeInline(value), lines: [] } : writeBlock(value, style.step);
}

/** Joins lines into a text that can be appended to the end of an existing line. */
function below(lines: string[], indent: string, style: Style): string {
  return indentLines(lines, indent)
    .map((line) => style.newline + line)
    .join('');
}

/** Writes the first values into a text that has only comments, `null` or `{}`. */
export function fillEmpty(text: string, root: YamlNode | undefined, values: Json, style: Style): string {
  const rest = root ? splice(text, root.start, endOf(text, root, root.start), '') : text;
  const lead = /^\ufeff?\s*$/.test(rest) && root ? '' : rest;
  const separator = /(^\ufeff?|\n)$/.test(lead) ? '' : style.newline;
  return lead + separator + writeBlock(values, style.step).lines.join(style.newline) + style.newline;
}

/** Replaces one member's value. Its anchor, its kind of quotes and the comment on its line stay. */
export function replaceValue(text: string, parent: Collection, index: number, value: Json, style: Style): string {
  const slot = slotsOf(text, parent)[index] as Slot;
  const quoted = writeQuotedLike(text, slot.value, value);
  if (quoted) return splice(text, slot.value.start, slot.value.end, quoted);
  const anchor = anchorOf(text, slot);
  const gap = /^[ \t]+(?=[^\s#])/.exec(text.slice(slot.open, slot.end))?.[0] ?? ' ';
  if (parent.flow) {
    const lead = parent.kind === 'list' ? '' : text[slot.open - 1] === ':' ? gap : ': ';
    return splice(text, slot.open, slot.end, `${lead}${anchor && `${anchor} `}${writeInline(value, true)}`);
  }
  const wasFlow = 'flow' in slot.value && slot.value.flow && slotsOf(text, slot.value).length > 0;
  const block = blockOf(value, { ...style, cautious: style.cautious || wasFlow });
  const end = lineEnd(text, slot.end);
  const comment = openingComment(text, slot) + text.slice(slot.end, end);
  const indent = indentAt(text, slot.start);
  if (parent.kind === 'list' && !anchor) {
    const [first, ...rest] = itemLines(block);
    return splice(text, slot.start, end, first + comment + below(rest, indent, style));
  }
  const head = [anchor, block.head].filter(Boolean).join(' ');
  return splice(text, slot.open, end, (head && gap + head) + comment + below(block.lines, indent + style.step, style));
}

/** Adds an entry to the end of a map or, when there is no key, an item to the end of a list. */
export function append(text: string, parent: Collection, key: string | undefined, value: Json, style: Style): string {
  if (parent.flow) {
    const lead = key === undefined ? '' : `${writeInline(key, true)}: `;
    return appendLines(text, parent, [lead + writeInline(value, true)], style);
  }
  const block = blockOf(value, style);
  return appendLines(text, parent, key === undefined ? itemLines(block) : entryLines(key, block, style.step), style);
}

export function appendLines(text: string, parent: Collection, lines: string[], style: Style): string {
  const last = slotsOf(text, parent).at(-1);
  if (!last) return splice(text, parent.start + 1, parent.start + 1, lines.join(', '));
  if (parent.flow) return splice(text, last.end, last.end, `, ${lines.join(', ')}`);
  const end = lineEnd(text, last.end);
  return splice(text, end, end, below(lines, indentAt(text, last.start), style));
}

/** Replaces one entry of a map with several others, each written on one line. */
export function replaceEntry(text: string, parent: Collection, index: number, entries: string[], style: Style): string {
  const slot = slotsOf(text, parent)[index] as Slot;
  return splice(
    text,
    slot.start,
    slot.end,
    entries.join(parent.flow ? ', ' : style.newline + indentAt(text, slot.start)),
  );
}

/** Removes one member. The comments in and around it stay, on lines of their own. */
export function remove(text: string, parent: Collection, index: number, style: Style): string {
  const slots = slotsOf(text, parent);
  const slot = slots[index] as Slot;
  const start = lineStart(text, slot.start);
  const end = lineEnd(text, slot.end);
  const indent = text.slice(start, slot.start);
  const tail = parent.flow ? text.slice(slot.end, end).replace(/^\s*,/, '') : text.slice(slot.end, end);
  if (indent.trim() === '' && /^\s*(#|$)/.test(tail)) {
    const comments = [...commentsIn(text, slot), tail.trim()].filter(Boolean);
    const lines = comments.map((comment) => (style.cautious ? '' : indent) + comment + style.newline);
    const breakEnd = end + (/^\r?\n/.exec(text.slice(end, end + 2))?.[0].length ?? 0);
    return splice(text, start, breakEnd, lines.join(''));
  }
  const next = slots[index + 1];
  const between = text.slice(slot.end, next?.start ?? slot.end);
  // The first key of a list item shares its line with the dash.
  if (next) return splice(text, slot.start, next.start, between.includes('#') ? between.replace(/^[\s,]*/, '') : '');
  const previous = slots[index - 1];
  const from = previous && !text.slice(previous.end, slot.start).includes('#') ? previous.end : slot.start;
  return splice(text, from, previous ? slot.end : end - tail.length, '');
}

/** The comments between the scalars of a slot. */
function commentsIn(text: string, slot: Slot): string[] {
  const { value } = slot;
  if (value.kind !== 'map' && value.kind !== 'list') return [openingComment(text, slot).trim()];
  const between = (from: number, to: number): string[] => text.slice(from, to).match(/(?<=^|\s)#.*/g) ?? [];
  let cursor = slot.open;
  const comments = slotsOf(text, value).flatMap((inner) => {
    const before = between(cursor, inner.start);
    cursor = inner.end;
    return [...before, ...commentsIn(text, inner)];
  });
  return [...comments, ...between(cursor, slot.end)];
}
