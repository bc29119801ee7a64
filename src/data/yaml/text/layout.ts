import type { YamlList, YamlMap, YamlNode } from '../tree.ts';

export type Collection = YamlList | YamlMap;

/** Where an entry of a map, or an item of a list, is written. */
export interface Slot {
  /** The offset of the entry's key, or of the item's dash. */
  start: number;
  /** The offset just after the colon or the dash. */
  open: number;
  /** The end of its value, before any comment and line break. */
  end: number;
  value: YamlNode;
}

const TRIVIA = /(?:[\s,]|#.*)*/y;
const COLON = /(?:(?:\s|#.*)*:)?/y;
const PROPERTIES = /(?:[ \t]*[&!][^\s,\]}]*)*/y;
const BLOCK_HEADER = /(?:\s|#.*|[&!]\S*)*[|>][-+\d]*/y;
const REST_OF_LINE = /[^\r\n]*/y;

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return start === 0 && text.startsWith('\ufeff') ? 1 : start;
}

export function lineEnd(text: string, offset: number): number {
  return skip(REST_OF_LINE, text, offset);
}

/** Spaces up to the column of an offset. */
export function indentAt(text: string, offset: number): string {
  return ' '.repeat(offset - lineStart(text, offset));
}

export function slotsOf(text: string, node: Collection): Slot[] {
  const entries: { key?: YamlNode; value: YamlNode }[] =
    node.kind === 'map' ? node.entries : node.items.map((value) => ({ value }));
  let end = node.start + Number(isBracketed(text, node));
  return entries.map(({ key, value }) => {
    const start = skip(TRIVIA, text, end);
    const open = key ? skip(COLON, text, endOf(text, key, start)) : start + Number(!node.flow);
    end = endOf(text, value, open);
    return { start, open, end, value };
  });
}

/** False for the lone pair in `[a: 1]`, which is a flow map without braces. */
function isBracketed(text: string, node: Collection): boolean {
  return node.flow && text[node.start] === (node.kind === 'map' ? '{' : '[');
}

/**
 * The offset at which a node's text really ends. The parser's own ranges leave out closing brackets and empty values,
 * and include blank lines after a block scalar.
 */
export function endOf(text: string, node: YamlNode, open: number): number {
  if (node.kind === 'alias') return node.end;
  if (node.kind !== 'scalar') {
    const end = slotsOf(text, node).at(-1)?.end ?? node.start + 1;
    return isBracketed(text, node) ? skip(TRIVIA, text, end) + 1 : end;
  }
  if (node.style !== 'block') return node.start === node.end ? skip(PROPERTIES, text, open) : node.end;
  const keepsBlankLines = /(^|\n)\n$/.test(node.text);
  const written = text.slice(node.start, node.end);
  const body = keepsBlankLines ? written.replace(/\r?\n$/, '') : written.trimEnd();
  return body || keepsBlankLines ? lineEnd(text, node.start + body.length) : skip(BLOCK_HEADER, text, open);
}

/** The anchor of a slot's value, such as `&name`, or an empty string. */
export function anchorOf(text: string, slot: Slot): string {
  return /&[^\s,\]}]+/.exec(text.slice(slot.open, skip(PROPERTIES, text, slot.open)))?.[0] ?? '';
}

/** The comment on the line that opens a value of several lines, with the spaces before it. */
export function openingComment(text: string, slot: Slot): string {
  const line = text.slice(slot.open, Math.min(lineEnd(text, slot.open), slot.end));
  return /^(?:[ \t]+[&!|>[{][^\s"']*)*([ \t]+#.*)$/.exec(line)?.[1] ?? '';
}
