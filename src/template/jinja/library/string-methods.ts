import { allocate, spend } from '../meter.ts';
import { Bytes, encode } from '../values/bytes.ts';
import {
  charactersOf,
  hasSurrogates,
  joinTexts,
  lengthOf,
  linesOf,
  repeat,
  replaceText,
  SPACES,
  scan,
  splitAt,
  strip,
  strippedRange,
} from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { deepDeps, entriesOf, itemsOf, shallowDeps, under } from '../values/origin.ts';
import { shown, str } from '../values/print.ts';
import { concatTexts, rewritten, sliceText } from '../values/spans.ts';
import { asIndex, asString, fail, List, type Traced, type Value } from '../values/value.ts';
import { sliceBounds } from './access.ts';
import { type Builtin, type Builtins, NAMED, plain, REQUIRED, REST, traced } from './signature.ts';
import { formatFields } from './string-format.ts';

/** Letters that have a third form beside their upper and lower case. */
const TITLE_DIGRAPHS = 'ǅǈǋǲ';
const SPACE_RUN = new RegExp(`[${SPACES}]+`, 'g');

function reversed(text: string): string {
  return charactersOf(text).reverse().join('');
}

export function splitText(text: string, separator: Value, limit: number): string[] {
  if (separator !== null) return splitAt(text, asString(separator) || fail('the separator is empty'), limit);
  const rest = strip(scan(text), 'start');
  const parts: string[] = [];
  let from = 0;
  for (const gap of rest.matchAll(SPACE_RUN)) {
    if (parts.length === limit) break;
    allocate(1);
    parts.push(rest.slice(from, gap.index));
    from = gap.index + gap[0].length;
  }
  return from < rest.length ? [...parts, rest.slice(from)] : parts;
}

export function stripped(input: Traced, text: string, ends: 'both' | 'start' | 'end', characters: Traced): Traced {
  const range = strippedRange(text, ends, characters.value === null ? undefined : asString(characters.value));
  return under(sliceText(input, text, ...range), deepDeps(characters));
}

export function capitalize(text: string): string {
  const [first = ''] = scan(text);
  const digraph = [...TITLE_DIGRAPHS].find((one) => one.toLowerCase() === first.toLowerCase());
  const [capital = '', ...others] = digraph ?? first.toUpperCase();
  return capital + others.join('').toLowerCase() + text.slice(first.length).toLowerCase();
}

export function center(text: string, width: number, fill = ' '): string {
  const missing = Math.max(0, width - lengthOf(text));
  const before = Math.floor(missing / 2) + (missing & width & 1);
  return repeat(fill, before) + text + repeat(fill, missing - before);
}

export function joinItems(items: readonly Traced[], separator: Traced): Traced {
  return concatTexts(items.flatMap((item, index) => (index ? [separator, item] : [item])));
}

export function isLower(text: string): boolean {
  return /\p{Lowercase}/u.test(scan(text)) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
}

export function isUpper(text: string): boolean {
  return /\p{Uppercase}/u.test(scan(text)) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
}

function title(text: string): string {
  return scan(text).replace(/\p{Cased}+/gu, capitalize);
}

function expandTabs(text: string, size: number): string {
  let column = 0;
  const pieces = charactersOf(text).map((character) => {
    const piece = character === '\t' ? repeat(' ', size > 0 ? size - (column % size) : 0) : character;
    column = character === '\n' || character === '\r' ? 0 : column + (character === '\t' ? piece.length : 1);
    return piece;
  });
  return joinTexts(pieces);
}

function mapping(change: (text: string) => string): Builtin {
  return traced({}, (input) => rewritten(input, change(scan(asString(input.value)))));
}

function predicate(holds: (text: string) => boolean): Builtin {
  return plain({}, (text) => holds(scan(asString(text))));
}

/** Whether the text has characters, and none that `outsider` matches. */
function madeWithout(outsider: RegExp): Builtin {
  return predicate((text) => text !== '' && !outsider.test(text));
}

function stripping(ends: 'both' | 'start' | 'end'): Builtin {
  return traced({ characters: null }, (input, { characters }) =>
    stripped(input, asString(input.value), ends, characters),
  );
}

/** A method that looks at `text[start:end]`, which is undefined where `start` lies past `end`. */
function within(look: (part: string | undefined, wanted: Value, offset: number) => Value): Builtin {
  return plain({ wanted: REQUIRED, start: null, end: null }, (input, { wanted, start, end }) => {
    const text = asString(input);
    const characters = hasSurrogates(text) ? charactersOf(text) : text;
    const [from, to] = sliceBounds(characters.length, start, end);
    if (from > to || (start !== null && asIndex(start) > characters.length)) return look(undefined, wanted, from);
    const part = characters.slice(from, to);
    return look(typeof part === 'string' ? part : part.join(''), wanted, from);
  });
}

function finding(search: 'indexOf' | 'lastIndexOf', required: boolean): Builtin {
  return within((part, wanted, offset) => {
    const needle = asString(wanted);
    if (search === 'lastIndexOf') spend((part?.length ?? 0) * Math.min(needle.length, 32));
    const index = part?.[search](needle) ?? -1;
    if (part !== undefined && index !== -1) return BigInt(offset + lengthOf(part.slice(0, index)));
    return required ? fail(`${shown(wanted)} is not in the string`) : -1n;
  });
}

function affixed(test: 'startsWith' | 'endsWith'): Builtin {
  return within((part, wanted) => {
    const choices = wanted instanceof List && wanted.kind === 'tuple' ? wanted.values() : [wanted];
    return choices.some((choice) => {
      const affix = asString(choice);
      return part?.[test](affix) ?? false;
    });
  });
}

function padding(pad: (text: string, width: number, fill: string) => string): Builtin {
  return plain({ width: REQUIRED, fill: ' ' }, (text, { width, fill }) => {
    if (lengthOf(asString(fill)) !== 1) fail('the fill must be one character');
    return pad(asString(text), asIndex(width), asString(fill));
  });
}

function partitioning(search: 'indexOf' | 'lastIndexOf'): Builtin {
  return plain({ separator: REQUIRED }, (input, args) => {
    const text = scan(asString(input));
    const separator = asString(args.separator) || fail('the separator is empty');
    const index = text[search](separator);
    if (index === -1) return List.of(search === 'indexOf' ? [text, '', ''] : ['', '', text], 'tuple');
    return List.of([text.slice(0, index), separator, text.slice(index + separator.length)], 'tuple');
  });
}

export const STRING_METHODS: Builtins = {
  lower: mapping((text) => text.toLowerCase()),
  upper: mapping((text) => text.toUpperCase()),
  casefold: mapping((text) => text.toUpperCase().toLowerCase()),
  capitalize: mapping(capitalize),
  title: mapping(title),
  swapcase: mapping((text) =>
    text.replace(/\p{Cased}/gu, (one) => (isLower(one) ? one.toUpperCase() : isUpper(one) ? one.toLowerCase() : one)),
  ),
  strip: stripping('both'),
  lstrip: stripping('start'),
  rstrip: stripping('end'),
  split: plain({ sep: null, maxsplit: -1n }, (text, { sep, maxsplit }) =>
    List.of(splitText(asString(text), sep, asIndex(maxsplit))),
  ),
  rsplit: plain({ sep: null, maxsplit: -1n }, (text, { sep, maxsplit }) => {
    const parts = splitText(reversed(asString(text)), sep === null ? sep : reversed(asString(sep)), asIndex(maxsplit));
    return List.of(parts.map(reversed).reverse());
  }),
  splitlines: plain({ keepends: false }, (text, { keepends }) =>
    List.of(linesOf(asString(text)).map(([line, end]) => (truth(keepends) ? line + end : line))),
  ),
  partition: partitioning('indexOf'),
  rpartition: partitioning('lastIndexOf'),
  join: traced({ items: REQUIRED }, (separator, { items }) => {
    const parts = itemsOf(items);
    for (const part of parts) asString(part.value);
    return under(joinItems(parts, separator), shallowDeps(items));
  }),
  replace: traced({ old: REQUIRED, new: REQUIRED, count: -1n }, (input, args) => {
    const text = replaceText(
      asString(input.value),
      asString(args.old.value),
      asString(args.new.value),
      asIndex(args.count.value),
    );
    return rewritten(input, text, args.old, args.new, args.count);
  }),
  format: traced({ ...REST, ...NAMED }, (input, _, { extra }) => formatFields(input, extra)),
  startswith: affixed('startsWith'),
  endswith: affixed('endsWith'),
  removeprefix: plain({ prefix: REQUIRED }, (text, { prefix }) =>
    asString(text).slice(asString(text).startsWith(asString(prefix)) ? asString(prefix).length : 0),
  ),
  removesuffix: plain({ suffix: REQUIRED }, (text, { suffix }) =>
    asString(text).endsWith(asString(suffix)) && suffix !== ''
      ? asString(text).slice(0, -asString(suffix).length)
      : text,
  ),
  find: finding('indexOf', false),
  rfind: finding('lastIndexOf', false),
  index: finding('indexOf', true),
  rindex: finding('lastIndexOf', true),
  count: within((part, wanted) => {
    const needle = asString(wanted);
    if (part === undefined) return 0n;
    return BigInt(needle === '' ? lengthOf(part) + 1 : splitAt(part, needle).length - 1);
  }),
  center: padding(center),
  ljust: padding((text, width, fill) => text + repeat(fill, width - lengthOf(text))),
  rjust: padding((text, width, fill) => repeat(fill, width - lengthOf(text)) + text),
  zfill: plain({ width: REQUIRED }, (input, { width }) => {
    const text = asString(input);
    const signs = Number(/^[-+]/.test(text));
    return text.slice(0, signs) + repeat('0', asIndex(width) - lengthOf(text)) + text.slice(signs);
  }),
  format_map: traced({ mapping: REQUIRED }, (input, { mapping: fields }) => {
    const named = new Map(entriesOf(fields).map(([key, item]) => [str(key.value), item]));
    return formatFields(input, { positional: [], named });
  }),
  expandtabs: plain({ tabsize: 8n }, (text, { tabsize }) => expandTabs(asString(text), asIndex(tabsize))),
  encode: plain({ encoding: 'utf-8', errors: 'strict' }, (text, { encoding, errors }) =>
    Bytes.of(encode(asString(text), encoding, errors)),
  ),
  isprintable: predicate((text) => !/(?! )[\p{C}\p{Z}]/u.test(text)),
  isalpha: madeWithout(/\P{L}/u),
  isalnum: madeWithout(/[^\p{L}\p{N}]/u),
  isdecimal: madeWithout(/\P{Nd}/u),
  isdigit: madeWithout(/[^\p{Nd}²³¹⁰⁴-⁹₀-₉]/u),
  isnumeric: madeWithout(/\P{N}/u),
  isspace: madeWithout(new RegExp(`[^${SPACES}]`)),
  isascii: predicate((text) => !/\P{ASCII}/u.test(text)),
  isidentifier: predicate((text) => /^[\p{XID_Start}_]/u.test(text) && !/\P{XID_Continue}/u.test(text)),
  islower: predicate(isLower),
  isupper: predicate(isUpper),
  istitle: predicate(
    (text) => /\p{Cased}/u.test(text) && !/(?<!\p{Cased})\p{Lowercase}|\p{Cased}[\p{Uppercase}\p{Lt}]/u.test(text),
  ),
};
