import { syntaxError } from '../errors.ts';
import { isPrintable, quote, unicodeName } from '../text/quote.ts';
import type { Source } from './nodes.ts';

export type TokenKind =
  | 'text'
  | 'word'
  | 'field'
  | 'variable'
  | 'string'
  | 'char'
  | 'number'
  /** Any other printable character. */
  | 'symbol'
  | '{{'
  | '}}'
  | '('
  | ')'
  | '|'
  | ':='
  | '='
  | '.'
  | 'end-of-file';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly start: number;
  readonly line: number;
  /** Whether white space stands before it within its action. */
  readonly spaced: boolean;
}

const NAME = /[\p{L}\p{Nd}_]*/uy;
const NUMBER =
  /[-+]?(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][-+]?[\d_]*)?|0[oO][0-7_]*(?:\.[0-7_]*)?|0[bB][01_]*(?:\.[01_]*)?|[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?[\d_]*)?)i?/y;

function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isAsciiName(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || isDigit(code);
}

/** Hands out tokens on demand, so that the first fault in the text is the one reported. */
export class Lexer {
  private readonly text: string;
  private at = 0;
  private inAction = false;
  private parens = 0;
  private spaced = false;
  private line = 1;
  private lineEnd: number;

  constructor(private readonly source: Source) {
    this.text = source.text;
    this.lineEnd = this.text.indexOf('\n');
  }

  next(): Token {
    return this.inAction ? this.lexInAction() : this.lexText();
  }

  private emit(kind: TokenKind, end: number): Token {
    const start = this.at;
    while (this.lineEnd !== -1 && this.lineEnd < start) {
      this.line++;
      this.lineEnd = this.text.indexOf('\n', this.lineEnd + 1);
    }
    this.at = end;
    return { kind, text: this.text.slice(start, end), start, line: this.line, spaced: this.spaced };
  }

  private fail(message: string): never {
    throw syntaxError(this.source, this.at, message);
  }

  private lexText(): Token {
    const { text } = this;
    for (;;) {
      if (this.at >= text.length) return this.emit('end-of-file', this.at);
      const open = text.indexOf('{{', this.at);
      if (open === -1) return this.emit('text', text.length);
      const trims = text[open + 2] === '-' && isSpace(text.charCodeAt(open + 3));
      let end = open;
      while (trims && end > this.at && isSpace(text.charCodeAt(end - 1))) end--;
      if (end > this.at) return this.emit('text', end);
      this.at = open;
      const inside = open + (trims ? 4 : 2);
      if (!text.startsWith('/*', inside)) {
        this.inAction = true;
        this.parens = 0;
        return this.emit('{{', inside);
      }
      const close = text.indexOf('*/', inside + 2);
      if (close === -1) this.fail('unclosed comment');
      const after = this.afterClose(close + 2);
      if (after === undefined) this.fail('comment ends before closing delimiter');
      this.at = after;
    }
  }

  /** If a closing delimiter starts at this offset, returns the offset at which the template's text resumes. */
  private afterClose(at: number): number | undefined {
    const { text } = this;
    const code = text.charCodeAt(at);
    if (code === 125) return text[at + 1] === '}' ? at + 2 : undefined;
    if (!isSpace(code) || !text.startsWith('-}}', at + 1)) return undefined;
    let end = at + 4;
    while (isSpace(text.charCodeAt(end))) end++;
    return end;
  }

  private lexInAction(): Token {
    const { text } = this;
    this.spaced = false;
    for (;;) {
      const after = this.afterClose(this.at);
      if (after !== undefined) {
        if (this.parens) this.fail('unclosed left paren');
        this.inAction = false;
        return this.emit('}}', after);
      }
      if (!isSpace(text.charCodeAt(this.at))) break;
      this.at++;
      this.spaced = true;
    }
    const { at } = this;
    const char = text[at];
    switch (char) {
      case undefined:
        return this.fail('unclosed action');
      case '|':
      case '=':
        return this.emit(char, at + 1);
      case ':':
        return text[at + 1] === '=' ? this.emit(':=', at + 2) : this.fail('expected :=');
      case '(':
        this.parens++;
        return this.emit(char, at + 1);
      case ')':
        return --this.parens < 0 ? this.fail('unexpected right paren') : this.emit(char, at + 1);
      case '"':
        return this.emit('string', this.endOfQuoted(char) ?? this.fail('unterminated quoted string'));
      case "'":
        return this.emit('char', this.endOfQuoted(char) ?? this.fail('unterminated character constant'));
      case '`':
        return this.emit('string', text.indexOf('`', at + 1) + 1 || this.fail('unterminated raw quoted string'));
      case '$':
        return this.emit('variable', this.endOfWord(at + 1));
      case '.': {
        if (isDigit(text.charCodeAt(at + 1))) return this.lexNumber();
        const end = this.endOfWord(at + 1);
        return this.emit(end === at + 1 ? '.' : 'field', end);
      }
    }
    const code = text.charCodeAt(at);
    if (char === '+' || char === '-' || isDigit(code)) return this.lexNumber();
    if (this.endOfName(at) > at) return this.emit('word', this.endOfWord(at));
    if (code > 32 && code < 127) return this.emit('symbol', at + 1);
    return this.fail(`unrecognized character in action: ${this.describeCharacter(at)}`);
  }

  private lexNumber(): Token {
    NUMBER.lastIndex = this.at;
    NUMBER.test(this.text);
    const end = NUMBER.lastIndex;
    if (this.endOfName(end) > end) this.fail(`bad number syntax: ${quote(this.text.slice(this.at, end + 1))}`);
    return this.emit('number', end);
  }

  private endOfQuoted(mark: string): number | undefined {
    const { text } = this;
    for (let at = this.at + 1; at < text.length; at++) {
      if (text[at] === mark) return at + 1;
      if (text[at] === '\\') at++;
      if (text[at] === '\n') break;
    }
    return undefined;
  }

  private endOfName(start: number): number {
    let end = start;
    while (isAsciiName(this.text.charCodeAt(end))) end++;
    if (!(this.text.charCodeAt(end) > 127)) return end;
    NAME.lastIndex = end;
    NAME.test(this.text);
    return NAME.lastIndex;
  }

  /** A word must be followed by something that can end it. */
  private endOfWord(start: number): number {
    const end = this.endOfName(start);
    const next = this.text[end];
    if (next === undefined || ' .)|,:(\n\t\r'.includes(next) || this.text.startsWith('}}', end)) return end;
    return this.fail(`bad character ${this.describeCharacter(end)}`);
  }

  private describeCharacter(at: number): string {
    const code = this.text.codePointAt(at) as number;
    return unicodeName(code) + (isPrintable(code) ? ` '${String.fromCodePoint(code)}'` : '');
  }
}
