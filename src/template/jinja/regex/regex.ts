/**
 * Python's `re`. RE2 runs a search in linear time wherever it gives Python's answer: on ASCII text, for a pattern
 * without lookaround, backreferences or a loop that can match nothing. The rest backtracks on the budget.
 */
import { RE2JS, RE2JSException } from 're2js';
import { MeteredCache } from '../../metered-cache.ts';
import { allocate, currentBudget, spend, step } from '../meter.ts';
import { joinTexts, scan } from '../values/characters.ts';
import { fail } from '../values/value.ts';
import { Backtracker, characterAt, type Offsets } from './backtrack.ts';
import { type Anchor, CONTROL_ESCAPES, type Node, type Pattern, parsePattern, widthOf } from './parse.ts';

/** The limit on the text's length times the pattern's instructions for one RE2 search, which cannot be interrupted. */
const MAX_LINEAR_WORK = 200_000;
const MAX_CACHED_LENGTH = 500;
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const RE2_ANCHORS: Record<Anchor, string> = {
  start: '\\A',
  end: '\\z',
  'end-or-last-newline': '\\z',
  'line-start': '(?m:^)',
  'line-end': '(?m:$)',
  boundary: '\\b',
  inside: '\\B',
};

/** The text of each group, the whole match first; null for a group that took no part. */
interface Match {
  start: number;
  end: number;
  groups: (string | null)[];
}

/** The same pattern for ASCII text, in RE2's syntax. */
function toRe2(node: Node): string | undefined {
  switch (node.kind) {
    case 'character': {
      const members = ASCII.flatMap((one, code) => (node.matches.test(one) ? `\\x{${code.toString(16)}}` : []));
      return `[${members.join('') || '\\x{80}'}]`;
    }
    case 'anchor':
      return RE2_ANCHORS[node.anchor];
    case 'sequence':
    case 'choice': {
      const parts = node.parts.map(toRe2);
      return parts.includes(undefined) ? undefined : `(?:${parts.join(node.kind === 'choice' ? '|' : '')})`;
    }
    case 'group': {
      const body = toRe2(node.body);
      return body && `(${body})`;
    }
    case 'repeat': {
      const body = widthOf(node.body)[0] > 0 && node.max > 0 ? toRe2(node.body) : undefined;
      return body && `${body}{${node.min},${node.max === Infinity ? '' : node.max}}${node.lazy ? '?' : ''}`;
    }
    default:
      return undefined;
  }
}

function compileLinear(root: Node): RE2JS | undefined {
  const source = toRe2(root);
  try {
    if (source) step(1000 + source.length * 8);
    return source ? RE2JS.compile(source) : undefined;
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

const compiled = new MeteredCache<Regex>({ max: 200 });

export function compileRegex(source: string, flags: string): Regex {
  const compile = (): Regex => new Regex(source, flags);
  // A long pattern, or one with a count such as `{1000}`, takes too much memory to keep.
  if (scan(source).length > MAX_CACHED_LENGTH || /\d{3}/.test(source)) return compile();
  return compiled.get(currentBudget(), `${flags}/${source}`, compile);
}

class Regex {
  readonly pattern: Pattern;
  private readonly backtracker: Backtracker;
  private readonly linear: RE2JS | undefined;

  constructor(source: string, flags: string) {
    this.pattern = parsePattern(source, flags);
    this.backtracker = new Backtracker(this.pattern);
    this.linear = source.length <= MAX_CACHED_LENGTH ? compileLinear(this.pattern.root) : undefined;
  }

  /** Python's `search`, `match` and `fullmatch`. */
  find(text: string, mode: 'search' | 'match' | 'fullmatch' = 'search'): Match | undefined {
    const linear = this.linearFor(text);
    if (mode === 'search') return toMatch(text, this.search(text, 0, linear));
    if (!linear) return toMatch(text, this.backtracker.matchAt(text, 0, mode === 'match' ? 0 : text.length));
    return toMatch(
      text,
      this.runLinear(linear, text, (matcher) => (mode === 'match' ? matcher.lookingAt() : matcher.matches())),
    );
  }

  /** After an empty match, the next one may start at the same place only if it is not empty. */
  findAll(text: string, limit = Infinity): Match[] {
    const linear = this.linearFor(text);
    const matches: Match[] = [];
    while (matches.length < limit) {
      const { start, end } = matches.at(-1) ?? { start: -1, end: 0 };
      const longer = start === end ? this.backtracker.matchAt(text, end, end + 1) : undefined;
      const from = start === end ? end + (characterAt(text, end).length || 1) : end;
      const match = toMatch(text, longer ?? this.search(text, from, linear));
      if (!match) break;
      matches.push(match);
    }
    return matches;
  }

  /** The text with its first `limit` matches replaced, and how many there were. */
  replace(text: string, replacement: string, limit: number): [string, number] {
    const template = this.parseReplacement(replacement);
    const matches = this.findAll(text, limit);
    allocate(matches.length * (template.length + 1));
    const pieces = matches.flatMap(({ start, groups }, index) => [
      text.slice(matches[index - 1]?.end ?? 0, start),
      ...template.map((part) => (typeof part === 'string' ? part : (groups[part] ?? ''))),
    ]);
    return [joinTexts([...pieces, text.slice(matches.at(-1)?.end ?? 0)]), matches.length];
  }

  groupIndex(name: string): number {
    const index = /^\d+$/.test(name) ? Number(name) : this.pattern.groupNames.get(name);
    return index !== undefined && index <= this.pattern.groupCount
      ? index
      : fail(`the regular expression has no group ${name}`);
  }

  private parseReplacement(replacement: string): (string | number)[] {
    allocate(replacement.length);
    const pieces = replacement.matchAll(/\\(?:g<(\w+)>|(0[0-7]{0,2}|[0-3][0-7]{2})|([1-9]\d?)|(.?))|[^\\]+/gs);
    return Array.from(pieces, ([whole, name, octal, number, letter]) => {
      if (name ?? number) return this.groupIndex(name ?? number ?? '');
      if (letter === undefined && !octal) return whole;
      const code = octal ? Number.parseInt(octal, 8) : CONTROL_ESCAPES.get(letter ?? '');
      if (code !== undefined) return String.fromCharCode(code);
      return /^[a-zA-Z]?$/.test(letter ?? '')
        ? fail(`"${whole}" is not an escape in a replacement`)
        : letter === '\\'
          ? letter
          : whole;
    });
  }

  /**
   * The RE2 version of the pattern, if it may be used on this text. A text that ends in a line break is ruled out,
   * because Python's `$` matches before that and RE2's does not.
   */
  private linearFor(text: string): RE2JS | undefined {
    spend(text.length);
    const { linear } = this;
    const fits = linear && text.length * linear.programSize() <= MAX_LINEAR_WORK && !text.endsWith('\n');
    return fits && !/\P{ASCII}/u.test(text) ? linear : undefined;
  }

  private search(text: string, from: number, linear: RE2JS | undefined): Offsets | undefined {
    if (from > text.length) return undefined;
    if (linear) return this.runLinear(linear, text, (matcher) => matcher.find(from));
    for (let at = from; at <= text.length; at += characterAt(text, at).length || 1) {
      const offsets = this.backtracker.matchAt(text, at, 0);
      if (offsets) return offsets;
    }
    return undefined;
  }

  private runLinear(
    linear: RE2JS,
    text: string,
    find: (matcher: ReturnType<RE2JS['matcher']>) => boolean,
  ): Offsets | undefined {
    step(16 + (text.length * linear.programSize()) / 16);
    const matcher = linear.matcher(text);
    if (!find(matcher)) return undefined;
    return Array.from({ length: this.pattern.groupCount + 1 }, (_, group) => [
      matcher.start(group),
      matcher.end(group),
    ]).flat();
  }
}

function toMatch(text: string, offsets: Offsets | undefined): Match | undefined {
  if (!offsets) return undefined;
  allocate(2 + offsets.length);
  const [start = 0, end = 0] = offsets;
  const groups = Array.from({ length: offsets.length / 2 }, (_, group) =>
    offsets[2 * group + 1] === -1 ? null : text.slice(offsets[2 * group], offsets[2 * group + 1]),
  );
  return { start, end, groups };
}
