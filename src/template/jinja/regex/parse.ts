/** Python's regular expressions, parsed. */
import { allocate, descend } from '../meter.ts';
import { charactersOf, SPACES } from '../values/characters.ts';
import { fail } from '../values/value.ts';

export type Anchor = 'start' | 'end' | 'end-or-last-newline' | 'line-start' | 'line-end' | 'boundary' | 'inside';

export type Node =
  /** `matches` tests one character. */
  | { kind: 'character'; matches: RegExp }
  | { kind: 'anchor'; anchor: Anchor; word: RegExp }
  | { kind: 'sequence' | 'choice'; parts: Node[] }
  | { kind: 'group'; index: number; body: Node }
  | { kind: 'repeat'; body: Node; min: number; max: number; lazy: boolean }
  | { kind: 'atomic'; body: Node }
  | { kind: 'look'; body: Node; behind: boolean; negated: boolean }
  /** `parts` are what to match if the group has matched, and if it has not. */
  | { kind: 'conditional'; index: number; parts: [Node, Node] }
  | { kind: 'reference'; index: number; ignoresCase: boolean };

export interface Pattern {
  root: Node;
  groupCount: number;
  groupNames: ReadonlyMap<string, number>;
}

const CLASSES = { d: '\\p{Nd}', s: SPACES, w: '\\p{L}\\p{N}_' };
const ASCII_CLASSES = { d: '0-9', s: '\\t-\\r ', w: 'A-Za-z0-9_' };
export const CONTROL_ESCAPES = new Map(Object.entries({ a: 7, b: 8, f: 12, n: 10, r: 13, t: 9, v: 11 }));
const ESCAPED_ANCHORS = new Map<string, Anchor>(
  Object.entries({ A: 'start', Z: 'end', z: 'end', b: 'boundary', B: 'inside' } as const),
);

/** `flags` holds Python's letters: `i`, `m`, `s`, `x`, `a`. */
export function parsePattern(source: string, flags: string): Pattern {
  return new PatternParser(source, flags).parse();
}

function literal(code: number): string {
  return `\\u{${code.toString(16)}}`;
}

class PatternParser {
  private readonly source: string;
  private flags: string;
  private at = 0;
  private groupCount = 0;
  /** A condition may name a group that comes later. */
  private highestCondition = 0;
  private readonly closed = new Set<number>();
  private readonly groupNames = new Map<string, number>();

  constructor(source: string, flags: string) {
    this.source = source;
    this.flags = flags;
    allocate(source.length * 16);
  }

  parse(): Pattern {
    for (let global = this.take(/\(\?([aimsux]+)\)/y); global; global = this.take(/\(\?([aimsux]+)\)/y)) {
      this.flags += global[1];
    }
    const root = this.parseChoice();
    if (this.at < this.source.length) this.refuse('a ")" closes nothing');
    if (this.highestCondition > this.groupCount) this.refuse(`it has no group ${this.highestCondition}`);
    return { root, groupCount: this.groupCount, groupNames: this.groupNames };
  }

  private refuse(problem: string): never {
    return fail(`the regular expression is wrong near character ${Math.max(this.at, 1)}: ${problem}`);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private takeCharacter(): string {
    return this.take(/./suy)?.[0] ?? this.refuse('it ends too early');
  }

  private character(source: string): Node {
    return { kind: 'character', matches: new RegExp(source, this.flags.includes('i') ? 'iu' : 'u') };
  }

  private get classes(): Record<string, string> {
    return this.flags.includes('a') ? ASCII_CLASSES : CLASSES;
  }

  private anchor(anchor: Anchor): Node {
    return { kind: 'anchor', anchor, word: new RegExp(`[${this.classes.w}]`, 'u') };
  }

  private parseChoice(): Node {
    const parts = [this.parseSequence()];
    while (this.take(/\|/y)) parts.push(this.parseSequence());
    return { kind: 'choice', parts };
  }

  private parseSequence(): Node {
    const parts: Node[] = [];
    let repeatable = false;
    while (this.at < this.source.length && !'|)'.includes(this.source.charAt(this.at))) {
      if (this.take(/\(\?#[^)]*\)/y) || (this.flags.includes('x') && this.take(/\s+|#.*/y))) continue;
      const count = this.take(/(?:([*+?])|\{(\d+)\}|\{(\d*),(\d*)\})([?+]?)/y);
      if (count && !repeatable) this.refuse('there is nothing to repeat');
      parts.push(count ? this.repeated(parts.pop() as Node, count) : this.parseAtom());
      repeatable = !count && parts.at(-1)?.kind !== 'anchor';
    }
    return { kind: 'sequence', parts };
  }

  private repeated(body: Node, [, sign, exact, low, high, mode]: RegExpExecArray): Node {
    const min = sign ? Number(sign === '+') : Number(exact ?? low);
    const max = sign === '?' ? 1 : Number(exact ?? (high || Infinity));
    if (min > max) this.refuse('the least count is larger than the greatest');
    const repeat: Node = { kind: 'repeat', body, min, max, lazy: mode === '?' };
    return mode === '+' ? { kind: 'atomic', body: repeat } : repeat;
  }

  private parseAtom(): Node {
    const character = this.takeCharacter();
    const multiline = this.flags.includes('m');
    if (character === '(') return descend(() => this.parseGroup());
    if (character === '[') return this.parseClass();
    if (character === '.') return this.character(this.flags.includes('s') ? '[^]' : '[^\\n]');
    if (character === '^') return this.anchor(multiline ? 'line-start' : 'start');
    if (character === '$') return this.anchor(multiline ? 'line-end' : 'end-or-last-newline');
    if (character !== '\\') return this.character(literal(character.codePointAt(0) ?? 0));
    const anchor = ESCAPED_ANCHORS.get(this.take(/[AZzbB]/y)?.[0] ?? '');
    if (anchor) return this.anchor(anchor);
    const reference = this.take(/(?![0-7]{3})[1-9]\d?/y);
    if (reference) return this.reference(Number(reference[0]));
    const escaped = this.parseEscape();
    return this.character(typeof escaped === 'number' ? literal(escaped) : escaped);
  }

  private reference(index: number | undefined): Node {
    if (index === undefined || !this.closed.has(index)) this.refuse('it refers to a group that is not there');
    return { kind: 'reference', index, ignoresCase: this.flags.includes('i') };
  }

  /** After a backslash: a code point, or a class in JavaScript's syntax. */
  private parseEscape(): number | string {
    const [, octal, hex] =
      this.take(/([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y) ?? [];
    if (octal ?? hex) return octal ? Number.parseInt(octal, 8) : Number.parseInt(hex?.slice(1) ?? '', 16);
    const letter = this.takeCharacter();
    if (/[dswDSW]/.test(letter)) return `[${/[DSW]/.test(letter) ? '^' : ''}${this.classes[letter.toLowerCase()]}]`;
    const code = CONTROL_ESCAPES.get(letter);
    if (code === undefined && /[a-zA-Z\d]/.test(letter)) this.refuse(`"\\${letter}" is not an escape`);
    return code ?? letter.codePointAt(0) ?? 0;
  }

  private parseClass(): Node {
    const negated = this.take(/\^/y);
    const parseMember = (): number | string =>
      this.take(/\\/y) ? this.parseEscape() : (this.takeCharacter().codePointAt(0) ?? 0);
    const classes = new Set<string>();
    let ranges = '';
    do {
      const first = parseMember();
      if (this.take(/-(?!\])/y)) {
        const last = parseMember();
        if (typeof first !== 'number' || typeof last !== 'number' || last < first)
          this.refuse('a range is not in order');
        ranges += `${literal(first)}-${literal(last)}`;
      } else if (typeof first === 'number') ranges += literal(first);
      else classes.add(first);
    } while (!this.take(/\]/y));
    const union = [`[${ranges}]`, ...classes].join('|');
    return this.character(negated ? `^(?!${union})` : union);
  }

  private parseConditional(group: string): Node {
    const index = /^\d+$/.test(group) ? Number(group) : this.groupNames.get(group);
    if (!index) this.refuse(`it has no group ${group}`);
    this.highestCondition = Math.max(this.highestCondition, index);
    const matched = this.parseSequence();
    const otherwise: Node = this.take(/\|/y) ? this.parseSequence() : { kind: 'sequence', parts: [] };
    if (!this.take(/\)/y)) this.refuse('a condition takes at most two branches, and then a ")"');
    return { kind: 'conditional', index, parts: [matched, otherwise] };
  }

  private parseGroup(): Node {
    const reference = this.take(/\?P=(\w+)\)/y);
    if (reference) return this.reference(this.groupNames.get(reference[1] ?? ''));
    const condition = this.take(/\?\((\w+)\)/y);
    if (condition) return this.parseConditional(condition[1] ?? '');
    const opening = this.take(/\?(?:(<?[=!]|>)|P<([^\W\d]\w*)>|([aimsux]*)(?:-([imsx]+))?:)|(?!\?)/y);
    const [whole, mark, name, on = '', off = ''] = opening ?? this.refuse('there is no such kind of "(?"');
    const index = whole === '' || name ? ++this.groupCount : undefined;
    if (name && this.groupNames.has(name)) this.refuse(`two groups are named "${name}"`);
    if (name) this.groupNames.set(name, this.groupCount);
    const outer = this.flags;
    this.flags = charactersOf(outer + on)
      .filter((flag) => !off.includes(flag))
      .join('');
    const body = this.parseChoice();
    this.flags = outer;
    if (!this.take(/\)/y)) this.refuse('a "(" is not closed');
    if (mark === '>') return { kind: 'atomic', body };
    if (mark) return { kind: 'look', body, behind: mark.startsWith('<'), negated: mark.endsWith('!') };
    if (index === undefined) return body;
    this.closed.add(index);
    return { kind: 'group', index, body };
  }
}

/** The least and the greatest number of characters that a node can match. */
export function widthOf(node: Node): [number, number] {
  allocate(1);
  switch (node.kind) {
    case 'character':
      return [1, 1];
    case 'anchor':
    case 'look':
      return [0, 0];
    case 'reference':
      return [0, Infinity];
    case 'group':
    case 'atomic':
      return widthOf(node.body);
    case 'repeat': {
      const [min, max] = widthOf(node.body);
      return [min * node.min, max * node.max || 0];
    }
    case 'sequence':
      return node.parts.map(widthOf).reduce(([a, b], [min, max]) => [a + min, b + max], [0, 0]);
    case 'choice':
    case 'conditional':
      return node.parts.map(widthOf).reduce(([a, b], [min, max]) => [Math.min(a, min), Math.max(b, max)]);
  }
}
