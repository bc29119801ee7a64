import { type Builtin, type Builtins, NAMED, plain, REQUIRED, REST, traced } from '../library/signature.ts';
import { capitalize, center, splitText, stripped } from '../library/string-methods.ts';
import { textOf } from '../values/bytes.ts';
import { charactersOf, joinTexts, linesOf, repeat, replaceText, SPACES, scan } from '../values/characters.ts';
import { sizeOf, truth } from '../values/compare.ts';
import { formatPercent } from '../values/format.ts';
import { markedLike } from '../values/markup.ts';
import { asFloat, toFloat } from '../values/numbers.ts';
import { derived } from '../values/origin.ts';
import { shown, str } from '../values/print.ts';
import { rewritten } from '../values/spans.ts';
import { asIndex, asString, Dict, fail, List, tupleOf, type Value } from '../values/value.ts';
import { wrapText } from './wrap.ts';

const TITLE_WORD = new RegExp(`[^-({[<${SPACES}]+`, 'g');
const COMMENT_STYLES = new Map<Value, Record<string, string>>(
  Object.entries<Record<string, string>>({
    plain: { decoration: '# ' },
    erlang: { decoration: '% ' },
    c: { decoration: '// ' },
    cblock: { beginning: '/*', decoration: ' * ', end: ' */' },
    xml: { beginning: '<!--', decoration: ' - ', end: '-->' },
  }),
);

function comment(text: string, option: (name: string) => Value | undefined): string {
  const words = (name: string, fallback: string): string => asString(option(name) ?? fallback);
  const newline = words('newline', '\n');
  const decoration = words('decoration', '');
  const bare = decoration.trimEnd();
  const [beginning, prefix, end] = [words('beginning', ''), words('prefix', bare), words('end', '')];
  const decorated = decoration + replaceText(text, newline, newline + decoration);
  return joinTexts([
    beginning && beginning + newline,
    prefix &&
      repeat(
        prefix === newline ? newline : prefix + newline,
        Math.trunc(toFloat(option('prefix_count') ?? 1n) ?? fail('prefix_count must be a number')),
      ),
    replaceText(decorated, decoration + newline, bare + newline),
    repeat(newline + words('postfix', bare), asIndex(option('postfix_count') ?? 1n)),
    end && newline + end,
  ]);
}

function keepingMarkup(filter: Builtin): Builtin {
  return (input, args, context) => markedLike(input, filter(input, args, context));
}

export const STRING_FILTERS: Builtins = {
  string: traced({}, (input) => ({
    ...(typeof input.value === 'string' ? input : rewritten(input, str(input.value))),
    mark: 'text',
  })),
  lower: keepingMarkup(traced({}, (input) => rewritten(input, scan(str(input.value)).toLowerCase()))),
  upper: keepingMarkup(traced({}, (input) => rewritten(input, scan(str(input.value)).toUpperCase()))),
  capitalize: keepingMarkup(plain({}, (text) => capitalize(str(text)))),
  title: plain({}, (text) =>
    scan(str(text)).replace(TITLE_WORD, (word) => {
      const [first = ''] = word;
      return first.toUpperCase() + word.slice(first.length).toLowerCase();
    }),
  ),
  trim: keepingMarkup(traced({ chars: null }, (input, { chars }) => stripped(input, str(input.value), 'both', chars))),
  center: keepingMarkup(plain({ width: 80n }, (text, { width }) => center(str(text), asIndex(width)))),
  replace: traced({ old: REQUIRED, new: REQUIRED, count: null }, (input, args) => {
    const text = replaceText(
      str(input.value),
      str(args.old.value),
      str(args.new.value),
      asIndex(args.count.value ?? -1n),
    );
    return rewritten(input, text, ...Object.values(args));
  }),
  split: plain({ sep: null, maxsplit: -1n }, (text, { sep, maxsplit }) =>
    List.of(splitText(asString(text), sep, asIndex(maxsplit))),
  ),
  indent: keepingMarkup(
    traced({ width: 4n, first: false, blank: false }, (input, { width, first, blank }) => {
      const margin = typeof width.value === 'string' ? width.value : repeat(' ', asIndex(width.value));
      const lines = linesOf(`${asString(input.value)}\n`).map(([line], index) =>
        (index ? line !== '' || truth(blank.value) : truth(first.value)) ? margin + line : line,
      );
      return rewritten(input, joinTexts(lines, '\n'), width, first, blank);
    }),
  ),
  format: traced({ ...REST, ...NAMED }, (template, _, { extra }) => {
    const { positional, named } = extra;
    if (positional.length && named.size) fail('give either plain or named arguments, not both');
    const values = named.size ? { value: new Dict(named) } : tupleOf(...positional);
    return markedLike(template, derived(formatPercent(template, values), template, values));
  }),
  truncate: keepingMarkup(
    plain({ length: 255n, killwords: false, end: '...', leeway: null }, (input, args) => {
      const [length, leeway] = [asIndex(args.length), asFloat(args.leeway ?? 5n)];
      if (length < sizeOf(args.end) || leeway < 0)
        fail('the length must hold the ending, and the leeway cannot be negative');
      if (sizeOf(input) <= length + leeway) return input;
      const kept = charactersOf(asString(input))
        .slice(0, length - sizeOf(args.end))
        .join('');
      const cut = truth(args.killwords) ? -1 : kept.lastIndexOf(' ');
      return (cut === -1 ? kept : kept.slice(0, cut)) + asString(args.end);
    }),
  ),
  wordcount: plain({}, (text) => BigInt(scan(str(text)).match(/[\p{L}\p{N}_]+/gu)?.length ?? 0)),
  wordwrap: plain({ width: 79n, break_long_words: true, wrapstring: null, break_on_hyphens: true }, (text, args) => {
    const lineEnd = asString(args.wrapstring ?? '\n');
    const wrap = (line: string): string[] =>
      wrapText(line, asIndex(args.width), truth(args.break_long_words), truth(args.break_on_hyphens));
    return joinTexts(
      linesOf(asString(text)).map(([line]) => joinTexts(wrap(line), lineEnd)),
      lineEnd,
    );
  }),
  quote: plain({}, (input) => {
    const text = scan(textOf(input ?? ''));
    return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${replaceText(text, "'", `'"'"'`)}'`;
  }),
  comment: plain({ style: 'plain', ...NAMED }, (text, { style }, { extra }) => {
    const preset = COMMENT_STYLES.get(style) ?? fail(`there is no comment style ${shown(style)}`);
    return comment(asString(text), (name) => extra.named.get(name)?.value ?? preset[name]);
  }),
};
