import type { Budget } from '../../budget.ts';
import { TemplateError, type TemplateErrorKind } from '../../errors.ts';
import { syntaxError } from '../errors.ts';
import { type Funcs, findFunc } from '../func.ts';
import { builtinFuncs } from '../funcs/builtins.ts';
import { parseFloat64, parseInteger } from '../text/number.ts';
import { quote, unquote, unquoteCharacter } from '../text/quote.ts';
import { traced } from '../traced.ts';
import { Lexer, type Token, type TokenKind } from './lex.ts';
import type { Branch, Command, Constant, Operand, Pipeline, Source, Statement, Tree, Variable } from './nodes.ts';
import { showNode } from './nodes.ts';
import { Scope } from './scope.ts';
import { appended, NONE } from './short-list.ts';

const MAX_NESTING = 300;
/** What the budget is charged for the memory of an operand, including the command, pipeline and action around it. */
const ITEMS_PER_OPERAND = 6;
const KEYWORDS = new Set('block break continue define else end if nil range template with'.split(' '));
const APPENDERS = new Set(['append', 'mustAppend', 'push', 'mustPush', 'concat']);

/** The templates of a source by name: its top level, under the source's name, and its definitions. */
export function parse(source: Source, funcs: Funcs, budget: Budget): Map<string, Tree> {
  try {
    return new Parser(source, funcs, budget).parseFile();
  } catch (error) {
    if (error instanceof TemplateError && source.isFile) error.span ??= { file: source.name, line: 1, column: 1 };
    throw error;
  }
}

/** Whether a template is empty. In Go, an empty template never replaces another of the same name. */
export function isEmptyTree({ body }: Tree): boolean {
  return body.every((node) => node.kind === 'text' && node.text.trim() === '');
}

class Parser {
  private readonly lexer: Lexer;
  private readonly trees = new Map<string, Tree>();
  private first: Token | undefined;
  private second: Token | undefined;
  private last: Token | undefined;
  private scope = new Scope();
  private nesting = 0;

  constructor(
    private readonly source: Source,
    private readonly funcs: Funcs,
    private readonly budget: Budget,
  ) {
    this.lexer = new Lexer(source);
  }

  parseFile(): Map<string, Tree> {
    const body: Statement[] = [];
    while (this.peek().kind !== 'end-of-file') {
      if (this.peek().kind === '{{' && isWord(this.peekSecond(), 'define')) {
        this.next();
        this.next();
        const name = this.parseName('define clause');
        this.expect('}}', 'define clause');
        this.parseDefinition(name, 'define clause');
        continue;
      }
      const node = this.parseStatement();
      if (typeof node === 'string') this.fail(`unexpected {{${node}}}`);
      body.push(node);
    }
    this.addTree(this.source.name, body);
    return this.trees;
  }

  private peek(): Token {
    this.first ??= this.lexer.next();
    return this.first;
  }

  private peekSecond(): Token {
    this.peek();
    this.second ??= this.lexer.next();
    return this.second;
  }

  private next(): Token {
    this.last = this.first ?? this.lexer.next();
    this.first = this.second;
    this.second = undefined;
    return this.last;
  }

  private expect(kind: TokenKind, context: string): Token {
    const token = this.next();
    return token.kind === kind ? token : this.unexpected(token, context);
  }

  private fail(message: string, kind: TemplateErrorKind = 'syntax'): never {
    throw syntaxError(this.source, this.last?.start ?? 0, message, kind);
  }

  private unexpected(token: Token, context: string): never {
    return this.fail(`unexpected ${showToken(token)} in ${context}`);
  }

  private deeper(): void {
    if (++this.nesting > MAX_NESTING) {
      this.fail(`the template is nested deeper than the limit of ${MAX_NESTING} levels`, 'limit');
    }
  }

  private addTree(name: string, body: Statement[]): void {
    const tree = { name, source: this.source, body, slots: this.scope.slots };
    const earlier = this.trees.get(name);
    if (!earlier || isEmptyTree(earlier)) this.trees.set(name, tree);
    else if (!isEmptyTree(tree)) this.fail(`template: multiple definition of template ${quote(name)}`);
  }

  private parseDefinition(name: string, context: string): void {
    const outer = this.scope;
    this.scope = new Scope();
    const [body, closer] = this.parseList();
    if (closer !== 'end') this.fail(`unexpected {{else}} in ${context}`);
    this.addTree(name, body);
    this.scope = outer;
  }

  private parseList(): [Statement[], closer: 'end' | 'else'] {
    this.deeper();
    let body: Statement[] = NONE;
    while (this.peek().kind !== 'end-of-file') {
      const node = this.parseStatement();
      if (typeof node === 'string') {
        this.nesting--;
        return [body, node];
      }
      body = appended(body, node);
    }
    this.next();
    return this.fail('unexpected EOF');
  }

  private parseStatement(): Statement | 'end' | 'else' {
    const { source } = this;
    const opener = this.next();
    if (opener.kind === 'text')
      return { kind: 'text', source, start: opener.start, line: opener.line, text: opener.text };
    const { kind, text: word, start, line } = this.peek();
    switch (kind === 'word' ? word : '') {
      case 'end':
        this.next();
        this.expect('}}', 'end');
        return 'end';
      case 'else':
        this.next();
        if (!isWord(this.peek(), 'if') && !isWord(this.peek(), 'with')) this.expect('}}', 'else');
        return 'else';
      case 'if':
      case 'with':
      case 'range':
        return this.parseBranch();
      case 'break':
      case 'continue':
        return this.parseJump();
      case 'template':
      case 'block':
        return this.parseTemplateCall();
      default:
        return { kind: 'action', source, start, line, pipeline: this.parsePipeline('command', '}}') };
    }
  }

  private parseJump(): Statement {
    const { text, start, line } = this.next();
    const kind = text as 'break' | 'continue';
    this.expect('}}', `{{${kind}}}`);
    if (!this.scope.loops) this.fail(`{{${kind}}} outside {{range}}`);
    this.scope.noteJump(kind);
    return { kind, source: this.source, start, line };
  }

  private parseTemplateCall(): Statement {
    const context = `${this.next().text} clause`;
    const { start, line } = this.peek();
    const name = this.parseName(context);
    const isBlock = context === 'block clause';
    const pipeline = isBlock || this.peek().kind !== '}}' ? this.parsePipeline(context, '}}') : undefined;
    if (!pipeline) this.next();
    if (isBlock) this.parseDefinition(name, context);
    return { kind: 'template', source: this.source, start, line, name, pipeline };
  }

  private parseName(context: string): string {
    return unquote(this.expect('string', context).text) ?? this.fail('invalid syntax');
  }

  private parseBranch(): Branch {
    const { scope } = this;
    const { text, start, line } = this.next();
    const kind = text as Branch['kind'];
    const { mark, dotIsElement } = scope;
    const pipeline = this.parsePipeline(kind, '}}');
    const bodyMark = scope.mark;
    const isLoop = kind === 'range';
    const effects = scope.openBranch(isLoop);
    if (kind !== 'if') scope.dotIsElement = isLoop;
    if (isLoop) scope.loops++;
    const [body, closer] = this.parseList();
    if (isLoop) scope.loops--;
    scope.dotIsElement = dotIsElement;
    let otherwise: Statement[] | undefined;
    if (closer === 'else') {
      for (const name of scope.release(bodyMark)) scope.mention(name);
      otherwise = this.parseElse(kind);
    }
    scope.closeBranch();
    scope.release(mark);
    return { kind, source: this.source, start, line, pipeline, body, otherwise, effects };
  }

  /** `else if` and `else with` share the `end` of the branch that they continue. */
  private parseElse(kind: Branch['kind']): Statement[] {
    if (this.last?.kind === '}}') {
      const [body, closer] = this.parseList();
      return closer === 'end' ? body : this.fail('expected end; found {{else}}');
    }
    if (!isWord(this.peek(), kind)) this.unexpected(this.next(), 'input');
    this.deeper();
    const branch = this.parseBranch();
    this.nesting--;
    return [branch];
  }

  /** pipeline: [variable [, variable] (:= | =)] command {| command} */
  private parsePipeline(context: string, closer: TokenKind): Pipeline {
    const { source, scope } = this;
    const { start, line } = this.peek();
    const [names, assigns] = this.parseTargets(context);
    let commands: Command[] = NONE;
    while (this.peek().kind !== closer) commands = appended(commands, this.parseCommand(context));
    const end = this.next().start;
    if (!commands.length) this.fail(`missing value for ${context}`);
    commands.forEach(({ head }, stage) => {
      if (stage && (head.kind === 'constant' || head.kind === 'dot' || head.kind === 'nil')) {
        this.fail(`non executable command in pipeline stage ${stage + 1}`);
      }
    });
    const targets = names.map(({ text: name, start, line }): Variable => {
      const slot = assigns ? (scope.resolve(name)?.slot ?? -1) : scope.declare(name, context === 'range');
      if (assigns) scope.noteAssignment(slot, appendsTo(slot, commands) ? 'grow' : 'replace');
      return { kind: 'variable', source, start, line, name, slot };
    });
    return { kind: 'pipeline', source, start, line, end, targets: names.length ? targets : NONE, assigns, commands };
  }

  private parseTargets(context: string): [names: Token[], assigns: boolean] {
    const names: Token[] = [];
    while (this.peek().kind === 'variable') {
      const { kind, text } = this.peekSecond();
      if (kind !== ':=' && kind !== '=' && text !== ',') break;
      const name = this.next();
      names.push(name);
      this.scope.mention(name.text);
      this.next();
      if (text !== ',') return [names, kind === '='];
      if (context !== 'range' || names.length > 1) this.fail(`too many declarations in ${context}`);
      if (!['variable', '}}', ')'].includes(this.peek().kind)) this.fail('range can only initialize variables');
    }
    return [names, false];
  }

  private parseCommand(context: string): Command {
    const { start, line } = this.peek();
    const head = this.parseOperand() ?? this.unexpected(this.next(), context);
    let args: Operand[] = NONE;
    for (;;) {
      const { kind, spaced } = this.peek();
      if (kind === '|') this.next();
      if (kind === '|' || kind === '}}' || kind === ')') break;
      args = appended(args, (spaced ? this.parseOperand() : undefined) ?? this.unexpected(this.next(), 'operand'));
    }
    if (head.kind === 'identifier' && (head.name === 'set' || head.name === 'unset')) {
      const [map, key] = args;
      const name = key?.kind === 'constant' ? String(key.item.value) : undefined;
      if (map?.kind === 'variable') this.scope.noteStore(map.slot, name);
    }
    return { kind: 'command', source: this.source, start, line, head, args };
  }

  /** operand: term {.field} */
  private parseOperand(): Operand | undefined {
    this.budget.allocate(ITEMS_PER_OPERAND + this.nesting / 16);
    const { kind: first, text, start, line } = this.peek();
    let fields: string[] = first === 'field' ? [this.next().text.slice(1)] : NONE;
    const receiver = first === 'field' ? undefined : this.parseTerm();
    if (!receiver && first !== 'field') return undefined;
    const reportedAt = this.atField() ? this.peek().start : start;
    while (this.atField()) fields = appended(fields, this.next().text.slice(1));
    if (!fields.length) return receiver;
    if (receiver?.kind === 'constant' || receiver?.kind === 'dot' || receiver?.kind === 'nil') {
      this.fail(`unexpected . after term ${quote(showNode(receiver))}`);
    }
    const onElement = receiver
      ? first === 'variable' && !!this.scope.resolve(text)?.isElement
      : this.scope.dotIsElement;
    return { kind: 'chain', source: this.source, start, line, receiver, fields, reportedAt, onElement };
  }

  private atField(): boolean {
    const { kind, spaced } = this.peek();
    return kind === 'field' && !spaced;
  }

  private parseTerm(): Operand | undefined {
    const { source } = this;
    const { kind, text: name, start, line } = this.peek();
    switch (kind) {
      case '.':
        this.next();
        return { kind: 'dot', source, start, line };
      case 'variable': {
        this.next();
        const { slot } = this.scope.resolve(name) ?? this.fail(`undefined variable ${quote(name)}`);
        return { kind, source, start, line, name, slot };
      }
      case '(': {
        this.next();
        this.deeper();
        const pipeline = this.parsePipeline('parenthesized pipeline', ')');
        this.nesting--;
        return pipeline;
      }
      case 'string':
        return this.constant(this.next(), unquote(name) ?? this.fail('invalid syntax'));
      case 'char':
        return this.constant(this.next(), unquoteCharacter(name) ?? this.fail(`malformed character constant: ${name}`));
      case 'number':
        return this.constant(this.next(), this.parseNumber(name));
      case 'word':
        return KEYWORDS.has(name) && name !== 'nil' ? undefined : this.parseWord(this.next());
      default:
        return undefined;
    }
  }

  private parseWord(token: Token): Operand {
    const { text: name, start, line } = token;
    if (name === 'nil') return { kind: 'nil', source: this.source, start, line };
    if (name === 'true' || name === 'false') return this.constant(token, name === 'true');
    const func = findFunc(this.funcs, name) ?? findFunc(builtinFuncs, name);
    if (!func && name !== 'and' && name !== 'or') this.fail(`function ${quote(name)} not defined`, 'unknown-function');
    return { kind: 'identifier', source: this.source, start, line, name, func };
  }

  private parseNumber(text: string): number | bigint {
    if (text.endsWith('i')) this.fail(`complex numbers such as ${text} are not supported`);
    const integer = parseInteger(text);
    if (integer !== undefined && integer >= -(2n ** 63n) && integer < 2n ** 64n) return integer;
    const float = parseFloat64(text.replace(/(?<=[\da-f])_(?=[\da-f])/gi, ''));
    if (float === undefined) this.fail(`illegal number syntax: ${quote(text)}`);
    return /[.eEpP]/.test(text) ? float : this.fail(`integer overflow: ${quote(text)}`);
  }

  private constant({ text, start, line }: Token, value: Constant['item']['value']): Constant {
    return { kind: 'constant', source: this.source, start, line, written: text, item: traced(value) };
  }
}

function isWord({ kind, text }: Token, word: string): boolean {
  return kind === 'word' && text === word;
}

/** Whether the commands are `append $x ...` for the variable in this slot. */
function appendsTo(slot: number, commands: Command[]): boolean {
  const { head, args } = commands.at(-1) as Command;
  if (head.kind === 'pipeline') return appendsTo(slot, head.commands);
  return (
    head.kind === 'identifier' && APPENDERS.has(head.name) && args[0]?.kind === 'variable' && args[0].slot === slot
  );
}

function showToken({ kind, text }: Token): string {
  if (kind === 'end-of-file') return 'EOF';
  if (kind === '.' || (kind === 'word' && KEYWORDS.has(text))) return `<${text}>`;
  if (kind === '}}') return '"}}"';
  return text.length > 10 ? `${quote(text.slice(0, 10))}...` : quote(text);
}
