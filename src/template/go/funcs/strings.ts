import { byteLength, compareStrings, fromBytes, isAscii, sliceBytes, toBytes } from '../../byte-string.ts';
import { type Deps, joinDeps } from '../../trace.ts';
import { badArgument, type Func, type Funcs, func, tracedFunc } from '../func.ts';
import type { Run } from '../run.ts';
import { connectWords, isSpace, lower, pascalCase, swapCase, title, untitle, upper } from '../text/case.ts';
import { formatValue } from '../text/printf.ts';
import { isPlainText, quote } from '../text/quote.ts';
import { allDeps, chosenBy, derive, inherit, type Traced, traced } from '../traced.ts';
import { concatStrings, prefixString, replaceTraced, sliceString } from '../traced-string.ts';
import { GoList, mapOf, stringList, type Value } from '../value.ts';
import { printed } from './builtins.ts';
import { toText } from './convert.ts';

const trimAll = tracedFunc(['string', 'string'], (run, cutset, text) => {
  const chars = new Set(cutset.value);
  return chosenBy(
    trim(run, text, (char) => chars.has(char)),
    run.condition(cutset),
  );
});

export const stringFuncs: Funcs = {
  hello: func([], () => 'Hello!'),
  toString: tracedFunc(['any'], asText),
  quote: func(['...any'], (run, values) =>
    present(values)
      .map((value) => quoteWithin(run, toText(value)))
      .join(' '),
  ),
  squote: func(['...any'], (_run, values) =>
    present(values)
      .map((value) => `'${formatValue(value)}'`)
      .join(' '),
  ),
  cat: tracedFunc(['...any'], (run, items) => {
    const words = items.filter(({ value }) => value !== null).map((item) => printed(run, item));
    const skipped = run.wholeOfAll(items.filter(({ value }) => value === null));
    return inherit(joinStrings(run, words, traced(' ')), skipped);
  }),

  indent: tracedFunc(['int', 'string'], (run, width, text) => indent(run, '', width, text)),
  nindent: tracedFunc(['int', 'string'], (run, width, text) => indent(run, '\n', width, text)),
  trim: tracedFunc(['string'], (run, text) => trim(run, text, isSpace)),
  trimAll,
  trimall: trimAll,
  trimPrefix: tracedFunc(['string', 'string'], (run, prefix, text) => {
    const start = text.value.startsWith(prefix.value) ? prefix.value.length : 0;
    return chosenBy(cut(run, text, start, text.value.length), run.condition(prefix));
  }),
  trimSuffix: tracedFunc(['string', 'string'], (run, suffix, text) => {
    const end = text.value.length - (text.value.endsWith(suffix.value) ? suffix.value.length : 0);
    return chosenBy(cut(run, text, 0, end), run.condition(suffix));
  }),
  replace: tracedFunc(['string', 'string', 'string'], (run, search, replacement, text) => {
    const given = run.wholeOfAll([search, replacement]);
    if (search.value) return inherit(replaceTraced(run, text, search.value, replacement.value), given);
    run.budget.spend((text.value.length + 1) * (replacement.value.length + 32));
    return derive(['', ...text.value, ''].join(replacement.value), given, run.outline(text));
  }),
  repeat: func(['int', 'string'], (run, count, text) => repeat(run, text, count)),
  trunc: func(['int', 'string'], (_run, count, text) =>
    count < 0 ? sliceBytes(text, count) : sliceBytes(text, 0, count),
  ),
  substr: func(['int', 'int', 'string'], (_run, start, end, text) => substring(start, end, text)),

  contains: func(['string', 'string'], (_run, part, text) => text.includes(part)),
  hasPrefix: func(['string', 'string'], (_run, prefix, text) => text.startsWith(prefix)),
  hasSuffix: func(['string', 'string'], (_run, suffix, text) => text.endsWith(suffix)),
  plural: func(['string', 'string', 'int'], (_run, one, many, count) => (count === 1 ? one : many)),

  upper: byCharacter(upper, { cheapInAscii: true }),
  lower: byCharacter(lower, { cheapInAscii: true }),
  title: byCharacter(title),
  untitle: byCharacter(untitle),
  swapcase: byCharacter(swapCase),
  camelcase: byCharacter(pascalCase),
  snakecase: byCharacter((text) => connectWords(text, '_')),
  kebabcase: byCharacter((text) => connectWords(text, '-')),
  // In Sprig, the next two functions treat each byte as a character, and so garble text that is not ASCII.
  nospace: byCharacter((text) => {
    const chars = bytesAsCharacters(text);
    return chars.some(isSpace) ? chars.filter((char) => !isSpace(char)).join('') : text;
  }),
  initials: byCharacter((text) =>
    bytesAsCharacters(text)
      .filter((char, index, all) => !isSpace(char) && isSpace(all[index - 1] ?? ' '))
      .join(''),
  ),

  abbrev: func(['int', 'string'], (_run, width, text) => (width < 4 ? text : abbreviate(text, 0, width))),
  abbrevboth: func(['int', 'int', 'string'], (_run, offset, width, text) =>
    width < (offset > 0 ? 7 : 4) ? text : abbreviate(text, offset, width),
  ),
  wrap: func(['int', 'string'], (run, width, text) => wrap(run, text, width, '\n', false)),
  wrapWith: func(['int', 'string', 'string'], (run, width, lineEnd, text) =>
    wrap(run, text, width, lineEnd || '\n', true),
  ),

  splitList: func(['string', 'string'], (run, separator, text) => stringList(split(run, text, separator, -1))),
  split: func(['string', 'string'], (run, separator, text) => numbered(split(run, text, separator, -1))),
  splitn: func(['string', 'int', 'string'], (run, separator, count, text) =>
    numbered(split(run, text, separator, count)),
  ),
  join: tracedFunc(['string', 'any'], (run, separator, list) =>
    chosenBy(joinStrings(run, textsOf(run, list), separator), sizeOf(run, list)),
  ),
  toStrings: tracedFunc(['any'], (run, list) => textList(run, list, textsOf(run, list))),
  sortAlpha: tracedFunc(['any'], (run, list) => {
    const texts = list.value instanceof GoList ? textsOf(run, list) : [asText(run, list)];
    run.budget.step(texts.length * Math.log2(texts.length + 1));
    texts.sort((a, b) => compareStrings(a.value, b.value));
    // Go sorts a []string in place.
    if (list.value instanceof GoList && list.value.type === '[]string' && run.owns(list.value))
      list.value.items = texts;
    return textList(run, list, texts);
  }),
};

function present(values: Value[]): Value[] {
  return values.filter((value) => value !== null);
}

function quoteWithin(run: Run, text: string): string {
  run.budget.step(isPlainText(text) ? text.length / 8 : text.length * 2);
  return quote(text);
}

function byCharacter(convert: (text: string) => string, { cheapInAscii = false } = {}): Func {
  return func(['string'], (run, text) => {
    run.budget.allocate(cheapInAscii && isAscii(text) ? 0 : 4 + text.length);
    return convert(text);
  });
}

function bytesAsCharacters(text: string): string[] {
  return Array.from(toBytes(text), (byte) => String.fromCharCode(byte));
}

function asText(run: Run, item: Traced): Traced<string> {
  return item.value instanceof Uint8Array ? derive(toText(item.value), run.whole(item)) : printed(run, item);
}

/** The items of a list as strings, with nils left out. Any other value is treated as a list of one item. */
function textsOf(run: Run, list: Traced): Traced<string>[] {
  const items = list.value instanceof GoList ? run.items(list as Traced<GoList>) : [list];
  return items.filter(({ value }) => value !== null).map((item) => asText(run, item));
}

function textList(run: Run, source: Traced, texts: Traced<string>[]): Traced {
  return traced(Object.assign(new GoList(texts, '[]string'), { shape: sizeOf(run, source) }));
}

/** The values that decide how many strings `textsOf` returns: the size of the list, and the nils that it leaves out. */
function sizeOf(run: Run, list: Traced): Deps {
  const nils = list.value instanceof GoList ? list.value.items.filter(({ value }) => value === null) : [];
  return joinDeps(run.condition(list), allDeps(run.wholeOfAll(nils)));
}

function joinStrings(run: Run, texts: Traced<string>[], separator: Traced<string>): Traced<string> {
  return concatStrings(
    run,
    texts.flatMap((text, index) => (index ? [separator, text] : text)),
  );
}

function repeat(run: Run, text: string, count: number): string {
  if (count < 0) throw badArgument('strings: negative Repeat count');
  run.budget.spend(text.length * count);
  return text.repeat(count);
}

/** Sprig pads blank lines too. */
function indent(run: Run, lead: string, width: Traced<number>, text: Traced<string>): Traced<string> {
  const margin = repeat(run, ' ', width.value);
  return chosenBy(prefixString(run, lead + margin, replaceTraced(run, text, '\n', `\n${margin}`)), allDeps(width));
}

function cut(run: Run, text: Traced<string>, start: number, end: number): Traced<string> {
  run.budget.spend(text.value.length);
  run.budget.step(text.pieces?.spans.length ?? 0);
  return sliceString(text, start, end);
}

function trim(run: Run, text: Traced<string>, isCut: (char: string) => boolean): Traced<string> {
  const { value } = text;
  let [start, end] = [0, value.length];
  while (start < end) {
    const char = String.fromCodePoint(value.codePointAt(start) as number);
    if (!isCut(char)) break;
    start += char.length;
  }
  while (end > start) {
    const width = (value.codePointAt(end - 2) ?? 0) > 0xffff ? 2 : 1;
    if (!isCut(value.slice(end - width, end))) break;
    end -= width;
  }
  run.budget.step((value.length - end + start) / 4);
  return cut(run, text, start, end);
}

function substring(start: number, end: number, text: string): string {
  const length = byteLength(text);
  const outOfRange = (bounds: string): Error => badArgument(`runtime error: slice bounds out of range ${bounds}`);
  if (start < 0 && end < 0) throw outOfRange(`[:${end}]`);
  if (start < 0 && end > length) throw outOfRange(`[:${end}] with length ${length}`);
  const stop = end < 0 || end > length ? length : end;
  if (start > stop) throw outOfRange(`[${start}:${stop}]`);
  return sliceBytes(text, Math.max(start, 0), stop);
}

/** Shortens a text to at most `width` bytes, dots included, keeping the byte at `offset` visible. */
function abbreviate(text: string, offset: number, width: number): string {
  const length = byteLength(text);
  if (length <= width) return text;
  const room = width - 3;
  const start = Math.min(offset, length - room);
  if (start <= 4) return `${sliceBytes(text, 0, room)}...`;
  return `...${abbreviate(sliceBytes(text, start), 0, room)}`;
}

function wrap(run: Run, text: string, limit: number, lineEnd: string, breakWords: boolean): string {
  const width = Math.max(limit, 1);
  run.budget.spend(text.length * 32 + (text.length / width) * 2 * lineEnd.length);
  const bytes = toBytes(text);
  const lines: Uint8Array[] = [];
  let at = 0;
  while (bytes.length - at > width) {
    if (bytes[at] === 32) {
      at++;
      continue;
    }
    const fitting = bytes.subarray(at, at + width + 1).lastIndexOf(32);
    const space = fitting !== -1 ? at + fitting : breakWords ? -1 : bytes.indexOf(32, at + width);
    if (space === -1 && !breakWords) break;
    lines.push(bytes.subarray(at, space === -1 ? at + width : space));
    at = space === -1 ? at + width : space + 1;
  }
  return [...lines, bytes.subarray(at)].map(fromBytes).join(lineEnd);
}

/** Go's `strings.SplitN`: the last of `count` parts holds the rest. */
function split(run: Run, text: string, separator: string, count: number): string[] {
  let separators = separator ? 0 : text.length;
  for (
    let at = separator ? text.indexOf(separator) : -1;
    at !== -1;
    at = text.indexOf(separator, at + separator.length)
  ) {
    separators++;
  }
  run.budget.allocate(separators);
  const parts = separator || isAscii(text) ? text.split(separator) : [...text];
  if (count < 0 || parts.length <= count) return parts;
  return count ? [...parts.slice(0, count - 1), parts.slice(count - 1).join(separator)] : [];
}

function numbered(parts: string[]): Value {
  return mapOf(
    parts.map((part, index) => [`_${index}`, part]),
    'map[string]string',
  );
}
