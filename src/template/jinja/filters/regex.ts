import { type Builtin, type Builtins, NAMED, plain, REQUIRED, REST, traced } from '../library/signature.ts';
import { compileRegex } from '../regex/regex.ts';
import { textOf } from '../values/bytes.ts';
import { scan } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { shown } from '../values/print.ts';
import { rewritten } from '../values/spans.ts';
import { asIndex, asString, fail, List, type Value } from '../values/value.ts';

const FLAGS = { ignorecase: false, multiline: false };

function regexOf(pattern: Value, ignorecase: Value, multiline: Value): ReturnType<typeof compileRegex> {
  return compileRegex(asString(pattern), (truth(ignorecase) ? 'i' : '') + (truth(multiline) ? 'm' : ''));
}

export const REGEX_FILTERS: Builtins = {
  regex_replace: traced({ pattern: '', replacement: '', ...FLAGS, count: 0n, mandatory_count: 0n }, (input, args) => {
    const regex = regexOf(args.pattern.value, args.ignorecase.value, args.multiline.value);
    const [text, count] = regex.replace(
      textOf(input.value),
      asString(args.replacement.value),
      asIndex(args.count.value) || Infinity,
    );
    const wanted = asIndex(args.mandatory_count.value);
    if (wanted && wanted !== count) fail(`the pattern must match ${wanted} times, and matches ${count} times`);
    return rewritten(input, text, ...Object.values(args));
  }),
  regex_findall: plain(
    { regex: REQUIRED, multiline: false, ignorecase: false },
    (text, { regex, ignorecase, multiline }) => {
      const matches = regexOf(regex, ignorecase, multiline).findAll(textOf(text));
      return List.of(
        matches.map(({ groups }) =>
          groups.length > 2
            ? List.of(
                groups.slice(1).map((group) => group ?? ''),
                'tuple',
              )
            : (groups.at(-1) ?? ''),
        ),
      );
    },
  ),
  regex_search: plain({ regex: REQUIRED, ...REST, ...FLAGS, ...NAMED }, (text, args, { extra }) => {
    const names = extra.positional.map(({ value }) => {
      const [, name, number] = /^\\(?:g<(\S+)>|(\d+))/.exec(asString(value)) ?? [];
      return name ?? number ?? fail(`${shown(value)} does not name a group`);
    });
    const regex = regexOf(args.regex, args.ignorecase, args.multiline);
    const groups = regex.find(textOf(text))?.groups;
    if (!groups) return null;
    return names.length ? List.of(names.map((name) => groups[regex.groupIndex(name)] ?? null)) : (groups[0] ?? null);
  }),
  regex_escape: plain({ re_type: 'python' }, (text, { re_type }) => {
    if (re_type !== 'python' && re_type !== 'posix_basic') fail('re_type must be "python" or "posix_basic"');
    return scan(textOf(text)).replace(
      re_type === 'python' ? /[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g : /[\].[^$*\\]/g,
      '\\$&',
    );
  }),
};

function matching(mode: 'match' | 'search'): Builtin {
  return plain({ pattern: '', ...FLAGS }, (text, { pattern, ignorecase, multiline }) =>
    Boolean(regexOf(pattern, ignorecase, multiline).find(textOf(text), mode)),
  );
}

export const REGEX_TESTS: Builtins = {
  match: matching('match'),
  search: matching('search'),
  regex: plain(
    { pattern: '', ...FLAGS, match_type: 'search' },
    (text, { pattern, ignorecase, multiline, match_type: mode }) => {
      if (mode !== 'search' && mode !== 'match' && mode !== 'fullmatch')
        return fail('match_type must be search, match or fullmatch');
      return Boolean(regexOf(pattern, ignorecase, multiline).find(textOf(text), mode));
    },
  ),
};
