import { byteLength, compareStrings, sliceBytes, toBytes } from '../../byte-string.ts';
import { badArgument, type Func, type Funcs, func, tracedFunc } from '../func.ts';
import type { Run } from '../run.ts';
import { formatValue, sprintfPieces } from '../text/printf.ts';
import { hex, isPrintable } from '../text/quote.ts';
import { escapeUrl } from '../text/url.ts';
import { allDeps, chosenBy, derive, inherit, type Traced } from '../traced.ts';
import { concatStrings } from '../traced-string.ts';
import { GoList, GoMap, integerOf, isTrue, kindOf, SizedInt, typeOf, type Value } from '../value.ts';
import { deepEqual } from './convert.ts';

const HTML_ESCAPES: Record<string, string> = { '"': '&#34;', "'": '&#39;', '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** The functions of text/template itself. The evaluator implements `and` and `or`, because they short-circuit. */
export const builtinFuncs: Funcs = {
  not: tracedFunc(['any'], (run, item) => derive(!isTrue(item.value), run.outline(item))),
  len: tracedFunc(['any'], (run, item) => derive(BigInt(lengthOf(run, item.value)), run.outline(item))),
  index: tracedFunc(['any', '...any'], (run, item, keys) => {
    if (item.value === null) throw badArgument('index of untyped nil');
    return keys.reduce((holder, key) => indexOnce(run, holder, key), item);
  }),
  slice: tracedFunc(['any', '...any'], (run, item, bounds) =>
    derive(slice(run, item, bounds), run.outline(item), run.wholeOfAll(bounds)),
  ),
  call: func(['any', '...any'], (_run, callee) => {
    throw badArgument(callee === null ? 'call of nil' : `non-function of type ${typeOf(callee)}`);
  }),

  eq: func(['any', '...any'], (_run, first, others) => {
    if (!others.length) throw badArgument('missing argument for comparison');
    return others.some((other) => equal(first, other));
  }),
  ne: func(['any', 'any'], (_run, a, b) => !equal(a, b)),
  lt: func(['any', 'any'], (_run, a, b) => less(a, b)),
  le: func(['any', 'any'], (_run, a, b) => less(a, b) || equal(a, b)),
  gt: func(['any', 'any'], (_run, a, b) => !(less(a, b) || equal(a, b))),
  ge: func(['any', 'any'], (_run, a, b) => !less(a, b)),

  print: tracedFunc(['...any'], (run, items) =>
    concatStrings(
      run,
      items.flatMap((item, index) => {
        const spaced = index > 0 && typeof item.value !== 'string' && typeof items[index - 1]?.value !== 'string';
        return spaced ? [derive(' '), printed(run, item)] : printed(run, item);
      }),
    ),
  ),
  println: func(['...any'], (_run, values) => `${values.map(formatValue).join(' ')}\n`),
  printf: tracedFunc(['string', '...any'], printf),

  html: escaper((text) => text.replace(/["'&<>]/g, (char) => HTML_ESCAPES[char] as string).replaceAll('\0', '\ufffd')),
  js: escaper((text) => text.replace(/[^ -~\x7f]|[\\'"<>&=]/gu, escapeForScript)),
  urlquery: escaper((text) => escapeUrl(text, 'query')),
};

/** Formats an item as `%v` does. A string keeps the trace of each of its pieces. */
export function printed(run: Run, item: Traced): Traced<string> {
  if (typeof item.value === 'string') return item as Traced<string>;
  const flow = run.whole(item);
  return derive(formatValue(item.value), flow);
}

function printf(run: Run, format: Traced<string>, items: Traced[]): Traced<string> {
  const flow = run.wholeOfAll([format, ...items]);
  const values = items.map((item) => item.value);
  const pieces = sprintfPieces(run.budget, format.value, values);
  const text = pieces.map((piece) => piece.text).join('');
  run.budget.spend(text.length);
  if (!text.includes('\n') || pieces.at(-1)?.text.startsWith('%!(EXTRA')) return derive(text, flow);
  const parts = pieces.map(({ text, argument }) => {
    const item = argument === undefined ? undefined : items[argument];
    return !item ? derive(text) : item.value === text ? (item as Traced<string>) : derive(text, run.whole(item));
  });
  return inherit(concatStrings(run, parts), run.outline(format));
}

function escaper(escapeText: (text: string) => string): Func {
  return func(['...any'], (run, values) => {
    const isText = (value: Value | undefined): boolean => value === null || typeof value === 'string';
    const words = values.map(
      (value, index) =>
        (index > 0 && !isText(value) && !isText(values[index - 1]) ? ' ' : '') + formatValue(value ?? '<no value>'),
    );
    const text = words.join('');
    run.budget.allocate(text.length);
    return escapeText(text);
  });
}

function escapeForScript(char: string): string {
  const code = char.codePointAt(0) as number;
  if ('\\\'"'.includes(char)) return `\\${char}`;
  return code > 127 && isPrintable(code) ? char : `\\u${hex(code, 4).toUpperCase()}`;
}

function lengthOf(run: Run, value: Value): number {
  if (value instanceof GoMap) return value.entries.size;
  if (value instanceof GoList) return value.items.length;
  if (value instanceof Uint8Array) return value.length;
  if (typeof value !== 'string')
    throw badArgument(value === null ? 'len of nil pointer' : `len of type ${typeOf(value)}`);
  run.budget.spend(value.length);
  return byteLength(value);
}

function indexOnce(run: Run, holder: Traced, key: Traced): Traced {
  const { value } = holder;
  if (value instanceof GoMap) {
    if (key.value === null) throw badArgument('value is nil; should be of type string');
    if (typeof key.value !== 'string') throw badArgument(`value has type ${typeOf(key.value)}; should be string`);
    return chosenBy(run.lookup(holder as Traced<GoMap>, key.value), run.condition(key));
  }
  if (value === null) throw badArgument('index of nil pointer');
  if (kindOf(value) !== 'slice' && typeof value !== 'string')
    throw badArgument(`can't index item of type ${typeOf(value)}`);
  const outline = run.outline(holder);
  const length = lengthOf(run, value);
  const index = toIndex(key.value, length);
  if (index === length)
    throw badArgument(`reflect: ${typeof value === 'string' ? 'string' : 'slice'} index out of range`);
  if (value instanceof GoList) {
    return chosenBy(chosenBy(inherit(value.items[index] as Traced, holder), value.shape), allDeps(key));
  }
  const byte = (typeof value === 'string' ? toBytes(value) : (value as Uint8Array))[index] as number;
  return derive(new SizedInt(BigInt(byte), 'uint8'), outline, key);
}

function toIndex(value: Value, length: number): number {
  const index = integerOf(value);
  if (index === undefined) {
    throw badArgument(`cannot index slice/array with ${value === null ? 'nil' : `type ${typeOf(value)}`}`);
  }
  if (index < 0 || index > length) throw badArgument(`index out of range: ${index}`);
  return Number(index);
}

function slice(run: Run, item: Traced, bounds: Traced[]): Value {
  const { value } = item;
  if (value === null) throw badArgument('slice of untyped nil');
  if (bounds.length > 3) throw badArgument(`too many slice indexes: ${bounds.length}`);
  if (typeof value === 'string' && bounds.length === 3) throw badArgument('cannot 3-index slice a string');
  if (kindOf(value) !== 'slice' && typeof value !== 'string')
    throw badArgument(`can't slice item of type ${typeOf(value)}`);
  const length = lengthOf(run, value);
  const [start = 0, end = length, capacity = length] = bounds.map((bound) => toIndex(bound.value, length));
  if (start > end) throw badArgument(`invalid slice index: ${start} > ${end}`);
  if (end > capacity) throw badArgument(`invalid slice index: ${end} > ${capacity}`);
  if (value instanceof GoList) return new GoList(run.items(item as Traced<GoList>).slice(start, end), value.type);
  return typeof value === 'string' ? sliceBytes(value, start, end) : (value as Uint8Array).slice(start, end);
}

/** The form in which Go compares a value. All integer types become `bigint`. Maps, lists and structs give undefined. */
function comparable(value: Value): string | number | bigint | boolean | undefined {
  return typeof value === 'object' ? integerOf(value) : value;
}

function incompatible(a: Value, b: Value): Error {
  return badArgument(`incompatible types for comparison: ${typeOf(a)} and ${typeOf(b)}`);
}

function equal(a: Value, b: Value): boolean {
  if (a === null || b === null) {
    const other = a ?? b;
    return other === null || ((other instanceof GoMap || other instanceof GoList) && other.isNil);
  }
  const [left, right] = [comparable(a), comparable(b)];
  if (typeof left !== typeof right) throw incompatible(a, b);
  if (left !== undefined) return left === right;
  const kind = kindOf(a);
  if (kind !== kindOf(b)) {
    throw badArgument(`non-comparable types ${formatValue(a)}: ${typeOf(a)}, ${typeOf(b)}: ${formatValue(b)}`);
  }
  if (equal(a, null) || equal(b, null)) return equal(a, null) === equal(b, null);
  if (kind === 'ptr' || kind === 'struct') return kind === 'ptr' ? a === b : deepEqual(a, b);
  throw badArgument(`non-comparable type ${formatValue(b)}: ${typeOf(b)}`);
}

function less(a: Value, b: Value): boolean {
  const [left, right] = [comparable(a), comparable(b)];
  if (left === undefined || right === undefined) throw badArgument('invalid type for comparison');
  if (typeof left !== typeof right) throw incompatible(a, b);
  if (typeof left === 'boolean') throw badArgument('invalid type for comparison');
  return typeof left === 'string' ? compareStrings(left, right as string) < 0 : left < (right as number | bigint);
}
