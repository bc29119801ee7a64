import type { Operator } from '../values/arithmetic.ts';
import type { Application, ArgumentList, Comparison, Expression, Literal, Template } from './ast.ts';
import type { Tokens } from './tokens.ts';

export const CONSTANTS = new Map<string, Literal>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const COMPARISONS: readonly Comparison[] = ['==', '!=', '<', '<=', '>', '>=', 'in', 'not in'];

/** Jinja's expressions. Each method parses one level of precedence, loosest first. */
export class ExpressionParser {
  readonly applications: Template['applications'] = [];
  private readonly tokens: Tokens;

  constructor(tokens: Tokens) {
    this.tokens = tokens;
  }

  /** One expression, or several with commas and no brackets. */
  parseTuple(conditional = true): Expression {
    const { tokens } = this;
    const parseItem = (): Expression => (conditional ? this.parseExpression() : this.parseOr());
    const first = parseItem();
    if (!tokens.at(',')) return first;
    const items = [first];
    while (tokens.skip(',') && !tokens.at(')') && !tokens.current.kind.endsWith('end')) items.push(parseItem());
    return { kind: 'tuple', span: first.span, items };
  }

  parseExpression(): Expression {
    const { tokens } = this;
    return tokens.nested(() =>
      tokens.chain(this.parseOr(), (chosen): Expression | undefined => {
        if (!tokens.skip('if')) return undefined;
        const test = this.parseOr();
        const otherwise = tokens.skip('else') ? this.parseExpression() : undefined;
        return { kind: 'conditional', span: chosen.span, test, chosen, otherwise };
      }),
    );
  }

  private parseOr(): Expression {
    return this.parseLogic('or', () => this.parseLogic('and', () => this.parseNot()));
  }

  private parseLogic(kind: 'and' | 'or', parseOperand: () => Expression): Expression {
    return this.tokens.chain(parseOperand(), (left): Expression | undefined =>
      this.tokens.skip(kind) ? { kind, span: left.span, left, right: parseOperand() } : undefined,
    );
  }

  private parseNot(): Expression {
    const { tokens } = this;
    const { span } = tokens.current;
    return tokens.skip('not')
      ? { kind: 'not', span, operand: tokens.nested(() => this.parseNot()) }
      : this.parseCompare();
  }

  private parseCompare(): Expression {
    const first = this.parseSum();
    const rest: [Comparison, Expression][] = [];
    for (;;) {
      const operator = COMPARISONS.find((text) =>
        text === 'not in' ? this.tokens.skip('not', 'in') : this.tokens.skip(text),
      );
      if (!operator) return rest.length ? { kind: 'compare', span: first.span, first, rest } : first;
      rest.push([operator, this.parseSum()]);
    }
  }

  private parseSum(): Expression {
    return this.parseArithmetic(['+', '-'], () => {
      const first = this.parseProduct();
      const items = [first];
      while (this.tokens.skip('~')) items.push(this.parseProduct());
      return items.length > 1 ? { kind: 'concat', span: first.span, items } : first;
    });
  }

  private parseProduct(): Expression {
    return this.parseArithmetic(['*', '/', '//', '%'], () => this.parseArithmetic(['**'], () => this.parseFiltered()));
  }

  private parseArithmetic(operators: readonly Operator[], parseOperand: () => Expression): Expression {
    return this.tokens.chain(parseOperand(), (left): Expression | undefined => {
      const operator = operators.find((mark) => this.tokens.skip(mark));
      return operator && { kind: 'arithmetic', span: left.span, operator, left, right: parseOperand() };
    });
  }

  private parseFiltered(): Expression {
    const { tokens } = this;
    return tokens.chain(this.parseSigned(), (input): Expression | undefined => {
      if (tokens.skip('|')) return { kind: 'filter', input, ...this.parseFilter() };
      if (tokens.skip('is', 'not')) return { kind: 'not', span: input.span, operand: this.parseTest(input) };
      if (tokens.skip('is')) return this.parseTest(input);
      return tokens.at('(') ? this.parseCall(input) : undefined;
    });
  }

  parseFilter(): Application {
    const { span } = this.tokens.current;
    const name = this.parseDottedName();
    const filter = { span, name, args: this.tokens.at('(') ? this.parseArguments() : { positional: [], named: [] } };
    this.applications.push(['filter', filter]);
    return filter;
  }

  /** A test takes one argument without brackets. */
  private parseTest(input: Expression): Expression {
    const { tokens } = this;
    const { span } = tokens.current;
    const name = this.parseDottedName();
    const args: ArgumentList = tokens.at('(') ? this.parseArguments() : { positional: [], named: [] };
    const { kind, text } = tokens.current;
    const startsValue =
      kind === 'literal' || tokens.at('[') || tokens.at('{') || (kind === 'name' && !/^(else|or|and)$/.test(text));
    if (startsValue && tokens.peek(-1).kind === 'name') {
      if (tokens.at('is')) tokens.refuse('one test cannot follow another without brackets');
      args.positional.push(this.parsePostfix(this.parsePrimary()));
    }
    this.applications.push(['test', { span, name, args }]);
    return { kind: 'test', span, input, name, args };
  }

  private parseDottedName(): string {
    let name = this.tokens.expectName();
    while (this.tokens.skip('.')) name += `.${this.tokens.expectName()}`;
    return name;
  }

  private parseSigned(): Expression {
    const { tokens } = this;
    const { span } = tokens.current;
    const sign = tokens.skip('-') ? '-' : tokens.skip('+') ? '+' : undefined;
    if (!sign) return this.parsePostfix(this.parsePrimary());
    return { kind: 'sign', span, sign, operand: tokens.nested(() => this.parseSigned()) };
  }

  private parsePostfix(first: Expression): Expression {
    const { tokens } = this;
    return tokens.chain(first, (target): Expression | undefined => {
      const { span } = target;
      if (tokens.at('(')) return this.parseCall(target);
      if (tokens.skip('[')) return this.parseSubscript(target);
      if (!tokens.skip('.')) return undefined;
      if (typeof tokens.current.value === 'bigint') return { kind: 'item', span, target, key: this.parsePrimary() };
      return { kind: 'attribute', span, target, name: tokens.expectName() };
    });
  }

  private parseSubscript(target: Expression): Expression {
    const { tokens } = this;
    const { span } = target;
    if (tokens.skip(']')) return { kind: 'item', span, target, key: { kind: 'tuple', span, items: [] } };
    const parseBound = (): Expression =>
      tokens.at(':') || tokens.at(']') ? { kind: 'literal', span, value: null } : this.parseExpression();
    const start = parseBound();
    if (tokens.skip(':')) {
      const stop = parseBound();
      const stride: Expression = tokens.skip(':') ? parseBound() : { kind: 'literal', span, value: null };
      tokens.expect(']');
      return { kind: 'slice', span, target, bounds: [start, stop, stride] };
    }
    const items = [start];
    while (tokens.skip(',')) items.push(this.parseExpression());
    tokens.expect(']');
    return { kind: 'item', span, target, key: items.length > 1 ? { kind: 'tuple', span, items } : start };
  }

  private parseCall(callee: Expression): Expression {
    return { kind: 'call', span: callee.span, callee, args: this.parseArguments() };
  }

  private parseArguments(): ArgumentList {
    const { tokens } = this;
    const args: ArgumentList = { positional: [], named: [] };
    const names = new Set<string>();
    const ensure = (inOrder: boolean): void => {
      if (!inOrder) tokens.refuse('arguments go in this order: plain ones, named ones, then "*" and "**"');
    };
    tokens.expect('(');
    this.parseItems(')', () => {
      ensure(!args.spreadNamed);
      if (tokens.skip('**')) {
        args.spreadNamed = this.parseExpression();
      } else if (tokens.skip('*')) {
        ensure(!args.spread);
        args.spread = this.parseExpression();
      } else if (tokens.current.kind === 'name' && tokens.at('=', 1)) {
        const { text: name, span } = tokens.next();
        if (names.has(name)) tokens.refuse(`the argument "${name}" is given twice`, span);
        names.add(name);
        tokens.next();
        args.named.push([name, this.parseExpression()]);
      } else {
        ensure(!args.spread && !args.named.length);
        args.positional.push(this.parseExpression());
      }
    });
    return args;
  }

  /** Items with commas between them, and perhaps after them, up to `close`. */
  private parseItems<T>(close: string, parseItem: () => T): T[] {
    const { tokens } = this;
    const items: T[] = [];
    while (!tokens.skip(close)) {
      items.push(parseItem());
      if (!tokens.at(close) && !tokens.skip(',')) tokens.unexpected(`"," or "${close}"`);
    }
    return items;
  }

  private parsePrimary(): Expression {
    const { tokens } = this;
    const { kind, text, span } = tokens.current;
    if (kind === 'name') {
      tokens.next();
      const value = CONSTANTS.get(text);
      return value === undefined ? { kind: 'name', span, name: text } : { kind: 'literal', span, value };
    }
    if (kind === 'literal') {
      let value = tokens.next().value ?? null;
      while (typeof value === 'string' && typeof tokens.current.value === 'string') value += tokens.next().value;
      return { kind: 'literal', span, value };
    }
    if (tokens.skip('(', ')')) return { kind: 'tuple', span, items: [] };
    if (tokens.skip('(')) {
      const inner = this.parseTuple();
      tokens.expect(')');
      return inner;
    }
    if (tokens.skip('[')) return { kind: 'list', span, items: this.parseItems(']', () => this.parseExpression()) };
    if (!tokens.skip('{')) return tokens.unexpected('a value');
    const entries = this.parseItems('}', (): [Expression, Expression] => {
      const key = this.parseExpression();
      tokens.expect(':');
      return [key, this.parseExpression()];
    });
    return { kind: 'dict', span, entries };
  }
}
