import { MatcherInput, RE2JS, RE2JSException } from 're2js';
import { MeteredCache } from '../../metered-cache.ts';
import { badArgument, type Funcs, func } from '../func.ts';
import type { Run } from '../run.ts';
import { quote } from '../text/quote.ts';
import { WatchedText } from '../text/watched-text.ts';
import { asNil, stringList } from '../value.ts';

interface Match {
  start: number;
  end: number;
  groups: string[];
}

const STEPS_PER_COMPILED_INSTRUCTION = 20;
/** The matcher may run every instruction of the pattern on every character. This many such runs make a step. */
const INSTRUCTIONS_PER_STEP = 32;
/** A search that must report where it matched uses a slower engine. */
const CAPTURING_INSTRUCTIONS_PER_STEP = 8;
const SKIPPED_CHARACTERS_PER_STEP = 128;

const compiled = new MeteredCache<RE2JS | string>({ max: 500 });

export const regexFuncs: Funcs = {
  ...regexFamily(
    'regex',
    (pattern, fault) => `regexp: Compile(${pattern.includes('`') ? quote(pattern) : `\`${pattern}\``}): ${fault}`,
  ),
  ...regexFamily('mustRegex', (_pattern, fault) => fault),
  regexMatch: func(['string', 'string'], (run, pattern, text) => {
    const regex = compile(run, pattern, text);
    return typeof regex !== 'string' && regex.test(text);
  }),
  regexQuoteMeta: func(['string'], (_run, text) => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')),
};

/**
 * Declares the regex functions under one prefix. The `regex` and `mustRegex` families differ only in their message for
 * a bad pattern.
 */
function regexFamily(prefix: string, describe: (pattern: string, fault: string) => string): Funcs {
  function valid(run: Run, pattern: string, text: string): RE2JS {
    const regex = compile(run, pattern, text);
    if (typeof regex === 'string') throw badArgument(describe(pattern, regex));
    return regex;
  }

  return {
    [`${prefix}Match`]: func(['string', 'string'], (run, pattern, text) => valid(run, pattern, text).test(text)),
    [`${prefix}Find`]: func(
      ['string', 'string'],
      (run, pattern, text) => findAll(run, valid(run, pattern, text), text, 1)[0]?.groups[0] ?? '',
    ),
    [`${prefix}FindAll`]: func(['string', 'string', 'int'], (run, pattern, text, limit) => {
      const found = findAll(run, valid(run, pattern, text), text, limit).map(({ groups }) => groups[0] as string);
      return found.length ? stringList(found) : asNil(stringList([]));
    }),
    [`${prefix}ReplaceAll`]: func(['string', 'string', 'string'], (run, pattern, text, template) => {
      const regex = valid(run, pattern, text);
      return replaceAll(run, regex, text, (match) => expand(run, regex, template, match));
    }),
    [`${prefix}ReplaceAllLiteral`]: func(['string', 'string', 'string'], (run, pattern, text, replacement) =>
      replaceAll(run, valid(run, pattern, text), text, () => replacement),
    ),
    [`${prefix}Split`]: func(['string', 'string', 'int'], (run, pattern, text, limit) => {
      const regex = valid(run, pattern, text);
      if (!limit) return asNil(stringList([]));
      return stringList(pattern && !text ? [''] : split(findAll(run, regex, text, limit), text, limit));
    }),
  };
}

/** The compiled pattern, or what is wrong with it. Also pays for one search of the text. */
function compile(run: Run, pattern: string, text: string): RE2JS | string {
  const regex = compiled.get(run.budget, pattern, () => {
    run.budget.step(200 + pattern.length * STEPS_PER_COMPILED_INSTRUCTION);
    try {
      const made = RE2JS.compile(pattern);
      run.budget.step(made.programSize() * STEPS_PER_COMPILED_INSTRUCTION);
      return made;
    } catch (error) {
      if (error instanceof RE2JSException) return error.message;
      throw error;
    }
  });
  if (typeof regex !== 'string') run.budget.step(10 + (text.length * regex.programSize()) / INSTRUCTIONS_PER_STEP);
  return regex;
}

/** As in Go, an empty match right after another match does not count. A negative limit means no limit. */
function findAll(run: Run, regex: RE2JS, text: string, limit: number): Match[] {
  const watched = new WatchedText(text);
  const matcher = regex.matcher(MatcherInput.utf16(watched));
  const matches: Match[] = [];
  // A pattern such as `x*y|x` reads far past each of its matches, and the next search reads that part again. So each
  // search pays for what it has read, beyond the one pass that `compile` charges in advance.
  const find = (at: number): boolean => {
    [watched.furthest, watched.skipped] = [at, 0];
    const found = matcher.find(at);
    run.budget.step(((watched.furthest - at) * regex.programSize()) / CAPTURING_INSTRUCTIONS_PER_STEP);
    run.budget.step(watched.skipped / SKIPPED_CHARACTERS_PER_STEP);
    return found;
  };
  for (let at = 0; at <= text.length && matches.length !== limit && find(at); ) {
    const [start, end] = [matcher.start(), matcher.end()];
    run.budget.allocate(4 + matcher.groupCount());
    if (end > start || start !== matches.at(-1)?.end) {
      const groups = Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index) ?? '');
      matches.push({ start, end, groups });
    }
    at = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return matches;
}

function replaceAll(run: Run, regex: RE2JS, text: string, replacementOf: (match: Match) => string): string {
  let result = '';
  let at = 0;
  for (const match of findAll(run, regex, text, -1)) {
    result += text.slice(at, match.start) + replacementOf(match);
    run.budget.checkLength(result.length);
    at = match.end;
  }
  return result + text.slice(at);
}

/** Fills in `$1`, `${1}` and `$name`. A name is as long as it can be, so `$1x` is the group `1x`. */
function expand(run: Run, regex: RE2JS, template: string, { groups }: Match): string {
  run.budget.spend(template.length);
  return template.replace(
    /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu,
    (_all, braced?: string, bare?: string) => {
      const name = braced ?? bare;
      if (name === undefined) return '$';
      const names = regex.namedGroups();
      const index = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : Object.hasOwn(names, name) ? names[name] : undefined;
      const group = groups[index ?? -1] ?? '';
      run.budget.spend(group.length);
      return group;
    },
  );
}

function split(matches: Match[], text: string, limit: number): string[] {
  const parts: string[] = [];
  let [from, lastStart] = [0, 0];
  for (const { start, end } of matches) {
    if (parts.length === limit - 1) break;
    if (end) parts.push(text.slice(from, start));
    [from, lastStart] = [end, start];
  }
  return lastStart === text.length ? parts : [...parts, text.slice(from)];
}
