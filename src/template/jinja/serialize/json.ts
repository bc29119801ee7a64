/** Python's `json` module. */
import { allocate, descend } from '../meter.ts';
import { findClosingQuote } from '../syntax/escapes.ts';
import { repeat, scan } from '../values/characters.ts';
import { sortedBy } from '../values/compare.ts';
import { parseInteger } from '../values/numbers.ts';
import { entriesOf, itemsOf } from '../values/origin.ts';
import { repr } from '../values/print.ts';
import {
  Dict,
  describeType,
  fail,
  isMapping,
  isSequence,
  List,
  PyObject,
  type Traced,
  type Value,
} from '../values/value.ts';
import { SpanWriter } from './span-writer.ts';

export interface JsonStyle {
  /** One level's indentation; undefined for a single line. */
  indent: string | undefined;
  itemSeparator: string;
  keySeparator: string;
  sortKeys: boolean;
  /** The characters to write as `\uXXXX`, beside those that JSON demands. */
  escaped: RegExp | undefined;
  /** Writes a value that JSON has no form for as a string, or gives undefined to refuse it. */
  fallback?(value: PyObject): string | undefined;
}

function scalarText(value: Value): string {
  if (typeof value === 'object' && value !== null)
    return fail(`${describeType(value)} cannot be written as JSON`, value);
  return typeof value === 'bigint' || (typeof value === 'number' && Number.isFinite(value))
    ? repr(value)
    : String(value);
}

export function writeJson(root: Traced, style: JsonStyle): Traced {
  const writer = new SpanWriter();

  function quote(text: string): string {
    const quoted = JSON.stringify(scan(text));
    return style.escaped
      ? quoted.replace(style.escaped, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      : quoted;
  }

  function writeMembers(
    container: Traced,
    brackets: string,
    members: [Traced | undefined, Traced][],
    depth: number,
  ): void {
    if (!members.length) {
      writer.from(container, () => writer.write(brackets));
      return;
    }
    const lineAt = (level: number): string => (style.indent === undefined ? '' : `\n${repeat(style.indent, level)}`);
    writer.noteShape(container);
    if (style.indent === undefined) writer.from(container, () => writer.write(brackets.charAt(0)));
    else writer.write(brackets.charAt(0));
    for (const [index, [key, item]] of members.entries()) {
      writer.write((index ? style.itemSeparator : '') + lineAt(depth + 1));
      if (key) writer.from(key, () => writer.write(quote(scalarText(key.value)) + style.keySeparator));
      descend(() => writeValue(item, depth + 1));
    }
    writer.write(lineAt(depth) + brackets.charAt(1));
  }

  function writeValue(item: Traced, depth: number): void {
    const { value } = item;
    if (isSequence(value) && value.kind !== 'range') {
      writeMembers(
        item,
        '[]',
        itemsOf(item).map((member) => [undefined, member]),
        depth,
      );
    } else if (isMapping(value)) {
      const entries = entriesOf(item);
      writeMembers(item, '{}', style.sortKeys ? sortedBy(entries, ([key]) => key.value) : entries, depth);
    } else {
      const text = value instanceof PyObject ? style.fallback?.(value) : value;
      writer.from(item, () => writer.write(typeof text === 'string' ? quote(text) : scalarText(value)));
    }
  }

  writeValue(root, 0);
  return writer.result();
}

const WORDS = new Map<string, Value>(
  Object.entries({ true: true, false: false, null: null, NaN: Number.NaN, Infinity, '-Infinity': -Infinity }),
);
const SCALAR = /true|false|null|NaN|-?Infinity|-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;

/** `JSON.parse` would lose the order of keys, large integers, and the difference between `1` and `1.0`. */
export function readJson(text: string): Value {
  let at = 0;
  const refuse = (): never => fail(`the text is not JSON at character ${at + 1}`);

  function take(mark: string): boolean {
    while (at < text.length && ' \t\n\r'.includes(text.charAt(at))) at++;
    const found = text[at] === mark;
    if (found) at++;
    return found;
  }

  function readMembers<T>(close: string, readMember: () => T): T[] {
    const members: T[] = [];
    if (take(close)) return members;
    do members.push(descend(readMember));
    while (take(','));
    return take(close) ? members : refuse();
  }

  function readString(): string {
    const end = findClosingQuote(text, at, '"');
    try {
      const value: string = JSON.parse(text.slice(at - 1, end + 1));
      at = end + 1;
      return value;
    } catch {
      return refuse();
    }
  }

  function readValue(): Value {
    allocate(1);
    if (take('"')) return readString();
    if (take('[')) return List.of(readMembers(']', readValue));
    if (take('{')) {
      return Dict.of(
        readMembers('}', () => [take('"') ? readString() : refuse(), take(':') ? readValue() : refuse()] as const),
      );
    }
    SCALAR.lastIndex = at;
    const [written, fraction, exponent] = SCALAR.exec(text) ?? refuse();
    at += written.length;
    if (WORDS.has(written)) return WORDS.get(written) ?? null;
    return fraction || exponent ? Number(written) : (parseInteger(written) ?? refuse());
  }

  scan(text);
  const value = readValue();
  return /[^ \t\n\r]/.test(text.slice(at)) ? refuse() : value;
}
