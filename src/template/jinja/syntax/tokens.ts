import { type Span, TemplateError } from '../../errors.ts';
import type { Token } from './lex.ts';

const MAX_NESTING = 100;
const MAX_CHAIN = 500;

/** A cursor over tokens, which also bounds the depth of the tree that is built from them. */
export class Tokens {
  private readonly tokens: readonly Token[];
  private index = 0;
  private depth = 0;

  /** The last token must be an `end`. */
  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  get current(): Token {
    return this.peek(0);
  }

  peek(ahead: number): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token;
  }

  next(): Token {
    const token = this.current;
    this.index++;
    return token;
  }

  /** Whether this name or mark comes next. */
  at(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.text === text && (token.kind === 'name' || token.kind === 'mark');
  }

  /** Passes these names or marks, if they come next in this order. */
  skip(...texts: string[]): boolean {
    const found = texts.every((text, ahead) => this.at(text, ahead));
    if (found) this.index += texts.length;
    return found;
  }

  expect(text: string): void {
    if (!this.skip(text)) this.unexpected(`"${text}"`);
  }

  expectKind(kind: Token['kind'], wanted: string): Token {
    return this.current.kind === kind ? this.next() : this.unexpected(wanted);
  }

  expectName(): string {
    return this.expectKind('name', 'a name').text;
  }

  unexpected(wanted: string): never {
    const { kind, text } = this.current;
    return this.refuse(`expected ${wanted}, not ${kind === 'end' ? 'the end of the template' : `"${text}"`}`);
  }

  refuse(message: string, span: Span = this.current.span): never {
    throw new TemplateError('syntax', message, span);
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > MAX_NESTING) {
      const message = `the template is nested deeper than the limit of ${MAX_NESTING} levels`;
      throw new TemplateError('limit', message, this.current.span);
    }
    const result = parse();
    this.depth--;
    return result;
  }

  /**
   * Parses a left-associative chain such as `a.b.c`. It calls `extend` on the node so far until that returns undefined.
   */
  chain<T>(first: T, extend: (inner: T) => T | undefined): T {
    let node = first;
    for (let length = 0; length < MAX_CHAIN; length++) {
      const outer = extend(node);
      if (outer === undefined) return node;
      node = outer;
    }
    throw new TemplateError(
      'limit',
      `an expression is longer than the limit of ${MAX_CHAIN} operations`,
      this.current.span,
    );
  }
}
