import type { Span } from '../../errors.ts';
import type { Application, Expression, MacroDefinition, Statement, StatementOf, Target, Template } from './ast.ts';
import { lex } from './lex.ts';
import { CONSTANTS, ExpressionParser } from './parse-expression.ts';
import type { Source } from './settings.ts';
import { Tokens } from './tokens.ts';

const EXTENSION_TAGS = ['do', 'break', 'continue', 'trans', 'debug'];

/** Throws a `TemplateError` with its place. */
export function parse(source: Source): Template {
  return new Parser(new Tokens(lex(source))).parseTemplate();
}

class Parser {
  private readonly tokens: Tokens;
  private readonly expressions: ExpressionParser;
  private readonly blocks: Template['blocks'] = new Map();

  constructor(tokens: Tokens) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens);
  }

  parseTemplate(): Template {
    const body = this.parseStatements([]);
    return { body, blocks: this.blocks, applications: this.expressions.applications };
  }

  /** Up to the end of the template, or to just before the name of a tag among `closers`. */
  private parseStatements(closers: readonly string[]): Statement[] {
    const { tokens } = this;
    const body: Statement[] = [];
    while (tokens.current.kind !== 'end') {
      const { kind, text, span } = tokens.next();
      if (kind === 'text') {
        body.push({ kind, span, text });
      } else if (kind === 'output-start') {
        const value = this.expressions.parseTuple();
        tokens.expectKind('output-end', 'an operator or the end of the expression');
        body.push({ kind: 'output', span, value });
      } else if (closers.some((closer) => tokens.at(closer))) {
        break;
      } else {
        body.push(tokens.nested(() => this.parseTag(span, closers)));
        tokens.expectKind('tag-end', 'the end of the tag');
      }
    }
    return body;
  }

  /** The rest of a tag, its body, and the name of the tag that ends it: `end` + `tag`, or one of `others`. */
  private parseBody(tag: string, span: Span, ...others: string[]): { body: Statement[]; closer: string } {
    const { tokens } = this;
    tokens.skip(':');
    tokens.expectKind('tag-end', 'the end of the tag');
    const body = this.parseStatements([`end${tag}`, ...others]);
    if (tokens.current.kind === 'end') tokens.refuse(`"${tag}" is not closed with "end${tag}"`, span);
    return { body, closer: tokens.next().text };
  }

  private parseTag(span: Span, closers: readonly string[]): Statement {
    const { tokens, expressions } = this;
    const tag = tokens.expectKind('name', 'the name of a tag');
    const body = (): Statement[] => this.parseBody(tag.text, span).body;
    switch (tag.text) {
      case 'if':
        return this.parseIf(span);
      case 'for':
        return this.parseFor(span);
      case 'set': {
        const target = this.parseTarget(true);
        if (tokens.skip('=')) return { kind: 'set', span, target, value: expressions.parseTuple() };
        return { kind: 'set-block', span, target, filters: this.parseFilters([]), body: body() };
      }
      case 'filter':
        return { kind: 'filter-block', span, filters: this.parseFilters([expressions.parseFilter()]), body: body() };
      case 'with':
        return { kind: 'with', span, bindings: this.parseBindings(), body: body() };
      case 'autoescape':
        return { kind: 'autoescape', span, enabled: expressions.parseExpression(), body: body() };
      case 'macro':
        return { kind: 'macro', span, name: this.parseName(), parameters: this.parseParameters(), body: body() };
      case 'call': {
        const parameters = tokens.at('(') ? this.parseParameters() : [];
        const call = expressions.parseExpression();
        if (call.kind !== 'call') return tokens.refuse('"call" needs a call of a macro', span);
        return { kind: 'call-block', span, name: 'caller', parameters, call, body: body() };
      }
      case 'include': {
        const template = expressions.parseExpression();
        const optional = tokens.skip('ignore', 'missing');
        return { kind: 'include', span, template, optional, withContext: this.parseContext() ?? true };
      }
      case 'import': {
        const template = expressions.parseExpression();
        tokens.expect('as');
        return { kind: 'import', span, template, alias: this.parseName(), withContext: this.parseContext() ?? false };
      }
      case 'from':
        return this.parseFrom(span);
      case 'extends':
        return { kind: 'extends', span, template: expressions.parseExpression() };
      case 'block':
        return this.parseBlock(span);
      case 'print': {
        const value = expressions.parseTuple();
        return { kind: 'output', span, value: value.kind === 'tuple' ? { ...value, kind: 'concat' } : value };
      }
    }
    if (EXTENSION_TAGS.includes(tag.text)) {
      tokens.refuse(`"${tag.text}" needs a Jinja extension that Ansible does not load by default`, tag.span);
    }
    const hint = closers.length ? `: the open block ends with "${closers[0]}"` : '';
    return tokens.refuse(`unexpected tag "${tag.text}"${hint}`, tag.span);
  }

  private parseIf(span: Span): Statement {
    const branches: StatementOf<'if'>['branches'] = [];
    for (;;) {
      const test = this.expressions.parseTuple(false);
      const { body, closer } = this.parseBody('if', span, 'elif', 'else');
      branches.push({ test, body });
      if (closer === 'elif') continue;
      return { kind: 'if', span, branches, otherwise: closer === 'else' ? this.parseBody('if', span).body : [] };
    }
  }

  private parseFor(span: Span): Statement {
    const { tokens, expressions } = this;
    const target = this.parseTarget(false);
    if (target === 'loop') tokens.refuse('"loop" cannot be the variable of a loop', span);
    tokens.expect('in');
    const items = expressions.parseTuple(false);
    const test = tokens.skip('if') ? expressions.parseExpression() : undefined;
    const recursive = tokens.skip('recursive');
    const { body, closer } = this.parseBody('for', span, 'else');
    const otherwise = closer === 'else' ? this.parseBody('for', span).body : [];
    return { kind: 'for', span, target, items, test, recursive, body, otherwise };
  }

  private parseBlock(span: Span): Statement {
    const { tokens } = this;
    const name = tokens.expectName();
    const scoped = tokens.skip('scoped');
    const required = tokens.skip('required');
    const block = { kind: 'block', span, name, scoped, required, body: this.parseBody('block', span).body } as const;
    tokens.skip(name);
    if (this.blocks.has(name)) tokens.refuse(`the block "${name}" is defined twice`, span);
    this.blocks.set(name, block);
    return block;
  }

  private parseFrom(span: Span): Statement {
    const { tokens } = this;
    const template = this.expressions.parseExpression();
    tokens.expect('import');
    const names: [string, string][] = [];
    let withContext: boolean | undefined;
    do {
      withContext = this.parseContext();
      if (withContext !== undefined) break;
      const name = this.parseName();
      if (name.startsWith('_')) tokens.refuse(`"${name}" cannot be imported, since it starts with "_"`, span);
      names.push([name, tokens.skip('as') ? this.parseName() : name]);
      withContext = this.parseContext();
    } while (withContext === undefined && tokens.skip(','));
    return { kind: 'from', span, template, names, withContext: withContext ?? false };
  }

  private parseContext(): boolean | undefined {
    return this.tokens.skip('with', 'context') || (this.tokens.skip('without', 'context') ? false : undefined);
  }

  private parseFilters(filters: Application[]): Application[] {
    while (this.tokens.skip('|')) filters.push(this.expressions.parseFilter());
    return filters;
  }

  private parseBindings(): [Target, Expression][] {
    const { tokens } = this;
    const bindings: [Target, Expression][] = [];
    while (tokens.current.kind !== 'tag-end') {
      if (bindings.length) tokens.expect(',');
      const target = this.parseTarget(false);
      tokens.expect('=');
      bindings.push([target, this.expressions.parseExpression()]);
    }
    return bindings;
  }

  private parseParameters(): MacroDefinition['parameters'] {
    const { tokens } = this;
    const parameters: MacroDefinition['parameters'] = [];
    tokens.expect('(');
    while (!tokens.skip(')')) {
      if (parameters.length) tokens.expect(',');
      const name = this.parseName();
      const fallback = tokens.skip('=') ? this.expressions.parseExpression() : undefined;
      if (!fallback && parameters.at(-1)?.[1]) tokens.refuse(`"${name}" needs a default, like the parameter before it`);
      parameters.push([name, fallback]);
    }
    return parameters;
  }

  private parseName(): string {
    return CONSTANTS.has(this.tokens.current.text) ? this.tokens.unexpected('a name') : this.tokens.expectName();
  }

  private parseTarget(namespaces: boolean): Target {
    const { tokens } = this;
    const parseOne = (): Target => {
      if (tokens.skip('(')) {
        const inner = tokens.nested(() => this.parseTarget(false));
        tokens.expect(')');
        return inner;
      }
      const name = this.parseName();
      return namespaces && tokens.skip('.') ? { namespace: name, attribute: tokens.expectName() } : name;
    };
    const first = parseOne();
    if (!tokens.at(',')) return first;
    const targets = [first];
    while (tokens.skip(',') && !tokens.at(')')) targets.push(parseOne());
    return targets;
  }
}
