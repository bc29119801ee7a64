import { isObject, type Json } from '../../json.ts';
import { isMergeKey, resolveAlias } from '../construct.ts';
import { readGoPlain } from '../go-scalar.ts';
import { readPythonPlain } from '../python-scalar.ts';
import type { YamlNode } from '../tree.ts';

const PLAIN_START = /^(?:[\p{L}\d/_$(]|--?[\p{L}\d]|\.[\p{L}/])/u;
const BREAKS_PLAIN = /: | #|[: ]$|[\t\n]/;
const BREAKS_FLOW = /[,[\]{}?:]/;
/** Matches strings that some YAML reader would take for a date or a number, and that therefore need quotes. */
const LOOKS_TYPED = /^(?:\d{4}-\d\d?-\d\d?(?:$|[Tt ])|-?(?:0[xob]|\d[\d_:]*(?:\.[\d_]*)?(?:e[-+]?[\d_]+)?$))/i;
/** What YAML 1.1 or 1.2 forbids or reads as a line break. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;

function writeString(text: string, inFlow: boolean): string {
  const plain =
    PLAIN_START.test(text) &&
    !BREAKS_PLAIN.test(text) &&
    !(inFlow && BREAKS_FLOW.test(text)) &&
    !LOOKS_TYPED.test(text) &&
    text.search(NEEDS_ESCAPE) === -1 &&
    readGoPlain(text) === text &&
    readPythonPlain(text) === text;
  return plain ? text : quote(text);
}

function quote(text: string): string {
  return JSON.stringify(text).replace(NEEDS_ESCAPE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/**
 * Writes a one-line string in the same kind of quotes as an existing node. Undefined if the node has no quotes, or if
 * they cannot hold the string.
 */
export function writeQuotedLike(source: string, node: YamlNode, value: Json): string | undefined {
  const mark = node.kind === 'scalar' && node.style === 'quoted' ? source[node.start] : undefined;
  if (typeof value !== 'string' || value.includes('\n')) return undefined;
  if (mark === '"') return quote(value);
  return mark === "'" && value.search(NEEDS_ESCAPE) === -1 ? `'${value.replaceAll("'", "''")}'` : undefined;
}

function writeNumber(value: number): string {
  if (Number.isNaN(value)) return '.nan';
  if (!Number.isFinite(value)) return value > 0 ? '.inf' : '-.inf';
  // PyYAML reads an exponent only if the number has a decimal point.
  return String(value).replace(/^(-?\d+)e/, '$1.0e');
}

/** A value on one line, which go-yaml, PyYAML and YAML 1.2 all read back the same. */
export function writeInline(value: Json, inFlow = false): string {
  if (typeof value === 'string') return writeString(value, inFlow);
  if (typeof value === 'number') return writeNumber(value);
  if (Array.isArray(value)) return `[${value.map((item) => writeInline(item, true)).join(', ')}]`;
  if (!isObject(value)) return String(value);
  const pairs = Object.entries(value).map(([key, item]) => `${writeString(key, true)}: ${writeInline(item, true)}`);
  return `{${pairs.join(', ')}}`;
}

/** A value in block style: what follows its key on the same line, and the lines below, not yet indented. */
export interface Block {
  head: string;
  lines: string[];
}

export function writeBlock(value: Json, step: string): Block {
  if (typeof value === 'string' && fitsLiteral(value)) {
    return { head: value.endsWith('\n') ? '|' : '|-', lines: value.replace(/\n$/, '').split('\n') };
  }
  let lines: string[] = [];
  if (Array.isArray(value)) {
    lines = value.flatMap((item) => itemLines(writeBlock(item, step)));
  } else if (isObject(value)) {
    lines = Object.entries(value).flatMap(([key, item]) => entryLines(key, writeBlock(item, step), step));
  }
  return { head: lines.length ? '' : writeInline(value), lines };
}

/**
 * Whether a string can be a literal block. One whose first or last line is blank must be quoted, because the lines
 * around the block would change its value.
 */
function fitsLiteral(text: string): boolean {
  return text.includes('\n') && /^\S/.test(text) && !/\s\n$|[ \t]$/.test(text) && text.search(NEEDS_ESCAPE) === -1;
}

export function entryLines(key: string, { head, lines }: Block, step: string): string[] {
  return [`${writeString(key, false)}:${head && ` ${head}`}`, ...indentLines(lines, step)];
}

export function itemLines({ head, lines }: Block): string[] {
  const [first, ...rest] = head ? [head, ...lines] : lines;
  return [`- ${first}`, ...indentLines(rest, '  ')];
}

export function indentLines(lines: string[], indent: string): string[] {
  return lines.map((line) => line && indent + line);
}

/** A copy of a node on one line, without anchors or aliases. Scalars keep their spelling, so `1.0` stays a float. */
export function writeCopy(written: YamlNode): string {
  const node = resolveAlias(written);
  if (node.kind === 'list') return `[${node.items.map(writeCopy).join(', ')}]`;
  if (node.kind === 'map') {
    return `{${node.entries.map(({ key, value }) => `${writeCopy(key)}: ${writeCopy(value)}`).join(', ')}}`;
  }
  const typed =
    node.style === 'plain' && (readGoPlain(node.text) !== node.text || readPythonPlain(node.text) !== node.text);
  const text = typed || isMergeKey(node) ? node.text || 'null' : writeString(node.text, true);
  return node.tag ? `${node.tag} ${text}` : text;
}
