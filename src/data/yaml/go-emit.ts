import { isObject, type Json } from '../json.ts';
import { encodeText } from '../text.ts';
import { type Layout, writeFloat, writeString } from './go-emit-scalar.ts';
import { compareGoKeys } from './go-key-order.ts';
import { readGoPlain, type TypedScalar } from './go-scalar.ts';

/**
 * What the emitter needs to know about one node: its scalar value, or its direct children. Integers are `bigint` and
 * floats are `number`.
 */
export type Opened<T> = TypedScalar | { items: readonly T[] } | { entries: [string, T][]; keepsOrder?: boolean };

const FOLDING_WIDTH = 80;
const LONGEST_SIMPLE_KEY = 128;

/** What `Marshal` of sigs.k8s.io/yaml writes, which Helm's `toYaml` and kOps use. It ends with a line break. */
export function emitGoYaml(value: Json): string {
  const open = (node: Json): Opened<Json> => {
    if (typeof node === 'number') return numberThroughJson(node);
    return Array.isArray(node) ? { items: node } : isObject(node) ? { entries: Object.entries(node) } : node;
  };
  let text = '';
  emitLines(value, open, 2, (lines) => {
    text += lines;
  });
  return text;
}

/** sigs.k8s.io/yaml passes data through JSON, after which a whole float is an integer. */
export function numberThroughJson(value: number): TypedScalar {
  return Number.isInteger(value) ? readGoPlain(String(value)) : value;
}

/**
 * Writes any tree as go-yaml does, giving `write` whole lines with the node that they show. Version 2 folds long
 * scalars; version 3, here with an indentation of two, does not, and indents a list below its key.
 */
export function emitLines<T>(
  root: T,
  open: (node: T) => Opened<T>,
  version: 2 | 3,
  write: (lines: string, node: T) => void,
): void {
  const layout = (start: string, indent: number, isKey = false): Layout => ({
    column: start.length,
    indent,
    width: version === 2 && !isKey ? FOLDING_WIDTH : Number.POSITIVE_INFINITY,
    version,
    isKey,
  });
  const endLine = (text: string): string => (/[\n\u2028\u2029]/.test(text.at(-1) ?? '') ? text : `${text}\n`);

  /**
   * `start` is the text that is already on the node's first line. `indent` is the indentation of the lines after that.
   */
  function emitNode(node: T, opened: Opened<T>, start: string, indent: number): void {
    const margin = ' '.repeat(indent);
    if (typeof opened !== 'object' || opened === null) {
      write(endLine(start + writeScalar(opened, layout(start, indent || 2))), node);
    } else if (!hasMembers(opened)) {
      write(`${start}${'items' in opened ? '[]' : '{}'}\n`, node);
    } else if ('items' in opened) {
      for (const [at, item] of opened.items.entries()) {
        emitNode(item, open(item), `${at ? margin : start}- `, indent + 2);
      }
    } else {
      if (!opened.keepsOrder) opened.entries.sort(([a], [b]) => compareGoKeys(a, b, version));
      for (const [at, [key, member]] of opened.entries.entries()) emitEntry(key, member, at ? margin : start, indent);
    }
  }

  function emitEntry(key: string, member: T, start: string, indent: number): void {
    const opened = open(member);
    if (!isSimpleKey(key)) {
      write(endLine(`${start}? ${writeString(key, layout(`${start}? `, indent + 2))}`), member);
      emitNode(member, opened, `${' '.repeat(indent)}: `, indent + 2);
      return;
    }
    const label = `${start}${writeString(key, layout(start, indent, true))}:`;
    if (typeof opened !== 'object' || opened === null || !hasMembers(opened)) {
      emitNode(member, opened, `${label} `, indent + 2);
      return;
    }
    write(`${label}\n`, member);
    const deeper = 'items' in opened && version === 2 ? indent : indent + 2;
    emitNode(member, opened, ' '.repeat(deeper), deeper);
  }

  emitNode(root, open(root), '', 0);
}

function hasMembers(opened: Exclude<Opened<unknown>, TypedScalar>): boolean {
  return ('items' in opened ? opened.items : opened.entries).length > 0;
}

function isSimpleKey(key: string): boolean {
  const isShort = key.length * 3 <= LONGEST_SIMPLE_KEY || encodeText(key).length <= LONGEST_SIMPLE_KEY;
  return isShort && !/[\n\r\x85\u2028\u2029]/.test(key);
}

function writeScalar(value: TypedScalar, layout: Layout): string {
  if (typeof value === 'string') return writeString(value, layout);
  return typeof value === 'number' ? writeFloat(value) : String(value);
}
