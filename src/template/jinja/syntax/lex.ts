import { LineIndex } from '../../../data/text.ts';
import { type Span, TemplateError } from '../../errors.ts';
import { allocate, spend } from '../meter.ts';
import { isSpace, SPACES, strippedRange } from '../values/characters.ts';
import { parseInteger } from '../values/numbers.ts';
import type { Literal } from './ast.ts';
import { decodeEscapes, findClosingQuote } from './escapes.ts';
import type { Settings, Source } from './settings.ts';

export interface Token {
  kind: 'text' | 'output-start' | 'output-end' | 'tag-start' | 'tag-end' | 'name' | 'literal' | 'mark' | 'end';
  /** As written; for `text`, what is left after whitespace control. */
  text: string;
  value?: Literal;
  span: Span;
}

const SPACE_RUN = new RegExp(`[${SPACES}]*`, 'y');
const REST_OF_LINE = /[^\n]*/y;
const END_OF_STATEMENT = /\s*(?:\n|$)/y;
const FLOAT = /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?[eE][-+]?\d+(?:_\d+)*|\.\d+(?:_\d+)*)/y;
const INTEGER = /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy;
const NAME = /[\p{XID_Start}_]\p{XID_Continue}*/uy;
const MARK = /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y;
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

export function lex(source: Source): Token[] {
  return new Lexer(source).run();
}

function quoted(text: string): string {
  return text.replace(/[^\w]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

interface Patterns {
  /**
   * Matches the start of any tag. The named group that matches gives the tag's kind, and a whitespace sign (`-` or `+`)
   * may follow.
   */
  opening: RegExp;
  rawStart: RegExp;
  rawEnd: RegExp;
}

const patternCache = new WeakMap<Settings, Patterns>();

function patternsFor(settings: Settings): Patterns {
  const cached = patternCache.get(settings);
  if (cached) return cached;
  const starts = [
    ['output', '', settings.variable_start_string],
    ['line', '(?<![^\\n])[ \\t\\v]*', settings.line_statement_prefix],
    ['remark', '(?<![^\\S\\n])[^\\S\\n]*', settings.line_comment_prefix],
    ['comment', '', settings.comment_start_string],
    ['tag', '', settings.block_start_string],
  ] as const;
  const openings = starts
    .filter(([, , mark]) => mark !== '')
    .sort((a, b) => b[2].length - a[2].length)
    .map(([kind, indentation, mark]) => `(?<${kind}>${indentation}${quoted(mark)})`);
  const [start, end] = [settings.block_start_string, settings.block_end_string].map(quoted);
  const patterns = {
    opening: new RegExp(`(?:${openings.join('|')})(?<sign>[-+]?)`, 'g'),
    rawStart: new RegExp(`\\s*raw\\s*(?:-${end}\\s*|${end})`, 'y'),
    rawEnd: new RegExp(`${start}([-+]?)\\s*endraw\\s*([-+]?)${end}`, 'g'),
  };
  patternCache.set(settings, patterns);
  return patterns;
}

class Lexer {
  private readonly source: Source;
  private readonly settings: Settings;
  private readonly text: string;
  private readonly lines: LineIndex;
  private readonly tokens: Token[] = [];
  private at = 0;

  constructor(source: Source) {
    spend(source.text.length);
    const text = source.text.replace(/\r\n?/g, '\n');
    this.source = source;
    this.settings = source.settings;
    this.text = text.endsWith('\n') && !source.settings.keep_trailing_newline ? text.slice(0, -1) : text;
    this.lines = new LineIndex(this.text);
  }

  run(): Token[] {
    const { settings } = this;
    const { opening, rawStart, rawEnd } = patternsFor(settings);
    for (let found = this.find(opening); found; found = this.find(opening)) {
      const { output, line, remark, comment, sign } = found.groups ?? {};
      this.lexText(found.index, sign, !output);
      this.at = found.index + found[0].length;
      if (output) {
        this.lexTag(found.index, 'output', output, settings.variable_end_string);
      } else if (line) {
        this.lexLineStatement(found.index);
      } else if (remark) {
        this.match(REST_OF_LINE);
      } else if (comment) {
        const end = this.text.indexOf(settings.comment_end_string, this.at);
        if (end === -1) this.refuse(`the comment is not closed with "${settings.comment_end_string}"`, found.index);
        this.closeTag(end + settings.comment_end_string.length, end > this.at ? this.text[end - 1] : '', true);
      } else if (this.match(rawStart)) {
        const end = this.find(rawEnd) ?? this.refuse('"raw" is not closed with "endraw"', found.index);
        this.lexText(end.index, end[1], true);
        this.closeTag(end.index + end[0].length, end[2], true);
      } else {
        this.lexTag(found.index, 'tag', settings.block_start_string, settings.block_end_string);
      }
    }
    this.lexText(this.text.length, '', false);
    this.push('end', '', this.text.length);
    return this.tokens;
  }

  private spanAt(offset: number): Span {
    const { line, column } = this.lines.positionAt(offset);
    return { file: this.source.file, line: line + this.source.line - 1, column };
  }

  private refuse(message: string, offset: number): never {
    throw new TemplateError('syntax', message, this.spanAt(offset));
  }

  private push(kind: Token['kind'], text: string, offset: number, value: Literal = null): void {
    allocate(4);
    this.tokens.push({ kind, text, value, span: this.spanAt(offset) });
  }

  private find(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private match(pattern: RegExp): string | undefined {
    const found = this.find(pattern)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  /** The text up to a tag whose opening carries `sign`. */
  private lexText(end: number, sign: string | undefined, isBlock: boolean): void {
    let stop = end;
    if (sign === '-') {
      stop = this.at + strippedRange(this.text.slice(this.at, end), 'end')[1];
    } else if (sign !== '+' && isBlock && this.settings.lstrip_blocks) {
      while (stop > this.at && this.text[stop - 1] !== '\n' && isSpace(this.text.charAt(stop - 1))) stop--;
      if (stop > 0 && this.text[stop - 1] !== '\n') stop = end;
    }
    if (stop > this.at) this.push('text', this.withNewlines(this.text.slice(this.at, stop)), this.at);
  }

  private withNewlines(text: string): string {
    const newline = this.settings.newline_sequence;
    if (newline === '\n') return text;
    spend(text.length * newline.length);
    return text.split('\n').join(newline);
  }

  private closeTag(end: number, sign: string | undefined, isBlock: boolean): void {
    this.at = end;
    if (sign === '-') this.match(SPACE_RUN);
    else if (sign !== '+' && isBlock && this.settings.trim_blocks && this.text[end] === '\n') this.at++;
  }

  private lexTag(offset: number, kind: 'output' | 'tag', start: string, end: string): void {
    this.push(`${kind}-start`, start, offset);
    const open: string[] = [];
    for (this.match(SPACE_RUN); this.at < this.text.length; this.match(SPACE_RUN)) {
      const next = this.text[this.at];
      const sign = next === '-' || (next === '+' && kind === 'tag') ? next : '';
      if (!open.length && this.text.startsWith(end, this.at + sign.length)) {
        this.push(`${kind}-end`, end, this.at);
        this.closeTag(this.at + sign.length + end.length, sign, kind === 'tag');
        return;
      }
      if (next === '"' || next === "'") this.lexString(next, kind === 'output' && this.settings.plainBackslashes);
      else this.lexWord(open);
    }
    this.refuse(`"${start}" is not closed with "${end}"`, offset);
  }

  /** A line statement ends with its line, unless a bracket is still open. It also consumes the blank lines after it. */
  private lexLineStatement(offset: number): void {
    this.push('tag-start', this.settings.line_statement_prefix, offset);
    const open: string[] = [];
    while (open.length || this.match(END_OF_STATEMENT) === undefined) {
      this.match(SPACE_RUN);
      const next = this.text[this.at] ?? this.refuse(`expected "${open.at(-1)}" before the end`, offset);
      if (next === '"' || next === "'") this.lexString(next, false);
      else this.lexWord(open);
    }
    this.push('tag-end', 'the end of the line', this.at);
  }

  private lexString(quote: string, plainBackslashes: boolean): void {
    const start = this.at;
    const end = findClosingQuote(this.text, start + 1, quote);
    if (end === -1) this.refuse('the string has no closing quote', start);
    const written = this.withNewlines(this.text.slice(start + 1, end));
    if (plainBackslashes && written.includes(quote)) {
      this.refuse('in a variable, a backslash cannot escape a quote: use the other kind of quotes', start);
    }
    const value = plainBackslashes ? written : decodeEscapes(written);
    if (value === undefined) this.refuse('the string has an incomplete escape after a backslash', start);
    this.at = end + 1;
    this.push('literal', this.text.slice(start, this.at), start, value);
  }

  private lexWord(open: string[]): void {
    const start = this.at;
    const name = this.match(NAME);
    if (name) {
      this.push('name', name, start);
      return;
    }
    const float = this.match(FLOAT);
    const number = float ?? this.match(INTEGER);
    if (number) {
      const value = float ? Number(float.replaceAll('_', '')) : parseInteger(number, 0);
      this.push('literal', number, start, value ?? this.refuse('the number has too many digits', start));
      return;
    }
    const mark = this.match(MARK) ?? this.refuse(`"${this.text[start]}" cannot stand in an expression`, start);
    const closer = CLOSERS.get(mark);
    if (closer) open.push(closer);
    else if (')]}'.includes(mark)) {
      const wanted = open.pop();
      if (wanted !== mark) this.refuse(wanted ? `expected "${wanted}", not "${mark}"` : `unexpected "${mark}"`, start);
    }
    this.push('mark', mark, start);
  }
}
