import { TemplateError, type TemplateErrorKind } from '../errors.ts';
import { type Deps, joinDeps } from '../trace.ts';
import { constantArgument, describeMismatch, passArgument } from './arguments.ts';
import { prefixGoMessage } from './errors.ts';
import { type Func, findFunc, type ParamType } from './func.ts';
import { Place } from './place.ts';
import type { Run } from './run.ts';
import type { Chain, Command, Identifier, Operand, Pipeline, TemplateCall, Variable } from './syntax/nodes.ts';
import { showNode } from './syntax/nodes.ts';
import { formatFloat } from './text/number.ts';
import { quote } from './text/quote.ts';
import { chosenBy, inherit, type Traced, traced } from './traced.ts';
import { ANY, GoMap, GoStruct, ITEMS_PER_COLLECTION, isTrue, SizedInt, typeOf, type Value } from './value.ts';

/**
 * The result of an expression, which can be empty in two ways, as in Go. A nil taken straight from a map or list is
 * `null`, and reading a field of it is an error. Once it has passed through a pipeline it is `undefined`, and its
 * fields are `undefined` too. That is why charts write `(.a).b`.
 */
export type Result = Traced<Value | undefined>;

const NO_ARGS: Operand[] = [];

export function unbox(item: Result): Result {
  return item.value === null ? traced(undefined, item.data, item.control) : item;
}

/** Evaluates the pipelines of one call of a template. */
export class Evaluator {
  /** The node that an error would be reported at. */
  at: Operand | Command | TemplateCall | undefined;
  readonly variables: (Result | undefined)[];

  constructor(
    private readonly run: Run,
    slots: number,
    dot: Result,
  ) {
    this.variables = new Array(slots);
    this.variables[0] = dot;
  }

  evalPipeline(dot: Result, pipeline: Pipeline): Result {
    let result: Result | undefined;
    this.at = pipeline;
    for (const command of pipeline.commands) result = unbox(this.evalCommand(dot, command, result));
    for (const target of pipeline.targets) this.assign(target, result as Result);
    return result as Result;
  }

  assign(variable: Variable, item: Result): void {
    if (variable.slot < 0) throw this.error('undefined', `undefined variable: ${variable.name}`);
    this.variables[variable.slot] = item;
  }

  error(kind: TemplateErrorKind, message: string, culprit?: Result): TemplateError {
    const error = new TemplateError(kind, message);
    error.field = culprit && this.run.fieldOf(culprit);
    return error;
  }

  /** Calls the `onExponent` option if a float64 was printed with an exponent, as in `3e+06`. */
  noteExponent(item: Traced<unknown>, text: string): void {
    const { onExponent } = this.run.options;
    if (!onExponent || typeof item.value !== 'number') return;
    const printed = formatFloat(item.value, 'g');
    if (printed.includes('e') && text.includes(printed))
      onExponent(printed, this.run.fieldOf(item as Result), this.run);
  }

  private evalCommand(dot: Result, command: Command, piped: Result | undefined): Result {
    const { head, args } = command;
    if (head.kind === 'chain') return this.evalChain(dot, head, args, piped);
    if (head.kind === 'identifier') return this.evalFunction(dot, head, command, args, piped);
    if (head.kind !== 'pipeline') this.at = head;
    if (args.length || piped) throw this.error('bad-argument', `can't give argument to non-function ${showNode(head)}`);
    if (head.kind === 'nil') throw this.error('bad-argument', 'nil is not a command');
    return this.evalOperand(dot, head);
  }

  private evalOperand(dot: Result, node: Operand): Result {
    this.at = node;
    this.run.budget.step();
    switch (node.kind) {
      case 'chain':
        return this.evalChain(dot, node, NO_ARGS, undefined);
      case 'constant': {
        const { value } = node.item;
        if (typeof value === 'bigint' && value >> 63n > 0n) {
          throw this.error('bad-argument', `${node.written} overflows int`);
        }
        return node.item;
      }
      case 'variable': {
        const item = this.variables[node.slot];
        if (!item) throw this.error('undefined', `undefined variable: ${node.name}`);
        return item;
      }
      case 'pipeline':
        return this.evalPipeline(dot, node);
      case 'identifier':
        return this.evalFunction(dot, node, node, NO_ARGS, undefined);
      case 'dot':
        return dot;
      case 'nil':
        return traced(undefined);
    }
  }

  private evalChain(dot: Result, chain: Chain, args: Operand[], piped: Result | undefined): Result {
    const { receiver, fields } = chain;
    let item = receiver ? this.evalOperand(dot, receiver) : dot;
    if (receiver?.kind !== 'pipeline') this.at = chain;
    this.run.budget.step(fields.length);
    let boxed = chain.onElement;
    for (let index = 0; index < fields.length; index++) {
      const name = fields[index] as string;
      const isLast = index === fields.length - 1;
      const { value } = item;
      const method = findFunc(methodsOf(value), name);
      if (method) {
        item = this.evalCall(dot, method, name, chain, isLast ? args : NO_ARGS, isLast ? piped : undefined, item);
      } else {
        item = this.evalField(item, name, boxed, isLast && (args.length > 0 || piped !== undefined));
      }
      boxed = !method && value instanceof GoMap && value.zero === null;
    }
    return item;
  }

  private evalField(holder: Result, name: string, boxed: boolean, hasArgs: boolean): Result {
    const { value } = holder;
    const { missingKey } = this.run.options;
    if (value instanceof GoMap) {
      if (hasArgs) throw this.error('bad-argument', `${name} is not a method but has arguments`);
      if (missingKey === 'zero') return this.run.lookup(holder as Traced<GoMap>, name);
      const found = this.run.find(holder as Traced<GoMap>, name);
      if (found.value !== undefined || missingKey !== 'error') return found;
      throw this.error('undefined', `map has no entry for key ${quote(name)}`, found);
    }
    if (value === undefined) {
      if (missingKey === 'error') throw this.error('undefined', `nil data; no entry for key ${quote(name)}`, holder);
      return holder.data instanceof Place ? traced(undefined, holder.data.child(name), holder.control) : holder;
    }
    if (value === null) throw this.error('undefined', `nil pointer evaluating ${ANY}.${name}`, holder);
    const field = value instanceof GoStruct ? value.fields.get(name) : undefined;
    if (!field) {
      throw this.error('undefined', `can't evaluate field ${name} in type ${boxed ? ANY : typeOf(value)}`, holder);
    }
    if (hasArgs) throw this.error('bad-argument', `${name} has arguments but cannot be invoked as function`);
    if (field.data instanceof Place) this.run.reads.add(field.data, 'self');
    return inherit(field, holder);
  }

  private evalFunction(
    dot: Result,
    identifier: Identifier,
    call: Command | Identifier,
    args: Operand[],
    piped: Result | undefined,
  ): Result {
    this.at = identifier;
    const { func, name } = identifier;
    return func ? this.evalCall(dot, func, name, call, args, piped, undefined) : this.evalLogic(dot, name, args, piped);
  }

  /** `and` and `or` stop at the first argument that decides. */
  private evalLogic(dot: Result, name: string, args: Operand[], piped: Result | undefined): Result {
    if (!args.length && !piped) {
      throw this.error('bad-argument', `wrong number of args for ${name}: want at least 1 got 0`);
    }
    const { run } = this;
    const outer = run.control;
    let passed: Deps;
    let result = piped;
    for (let index = 0; index < args.length; index++) {
      const item = this.evalOperand(dot, args[index] as Operand);
      const condition = run.condition(item);
      if (isTrue(item.value) === (name === 'or') || (!piped && index === args.length - 1)) {
        result = item;
        break;
      }
      passed = joinDeps(passed, condition);
      run.control = joinDeps(outer, passed);
    }
    run.control = outer;
    return chosenBy(result as Result, passed);
  }

  private evalCall(
    dot: Result,
    func: Func,
    name: string,
    call: Command | Operand,
    operands: Operand[],
    piped: Result | undefined,
    receiver: Result | undefined,
  ): Result {
    const { fixed, rest } = func;
    const count = operands.length + (piped ? 1 : 0);
    if (rest ? count < fixed.length : count !== fixed.length) {
      const want = rest ? `at least ${fixed.length} got ${operands.length}` : `${fixed.length} got ${count}`;
      throw this.error('bad-argument', `wrong number of args for ${name}: want ${want}`);
    }
    const args: Traced<unknown>[] = [];
    let float: Traced<unknown> | undefined;
    for (let index = 0; index < count; index++) {
      const arg = this.evalArgument(dot, operands[index], piped, fixed[index] ?? (rest as ParamType));
      if (typeof arg.value === 'number' && arg.data && (fixed[index] ?? rest) === 'any') float = arg;
      args.push(arg);
    }
    const { run } = this;
    run.budget.step(4);
    run.site = call;
    if (receiver) run.receiver = receiver as Traced;
    try {
      const result = func.call(run, args);
      if (typeof result.value === 'object') run.budget.allocate(ITEMS_PER_COLLECTION);
      if (float && typeof result.value === 'string') this.noteExponent(float, result.value);
      return receiver ? inherit(result, receiver) : result;
    } catch (error) {
      this.at = call;
      if (error instanceof TemplateError) this.blame(error, name, args);
      throw error;
    }
  }

  private evalArgument(
    dot: Result,
    node: Operand | undefined,
    piped: Result | undefined,
    type: ParamType,
  ): Traced<unknown> {
    if (type !== 'any' && (node?.kind === 'constant' || node?.kind === 'nil')) {
      this.at = node;
      return constantArgument(node, type);
    }
    const item = node ? this.evalOperand(dot, node) : (piped as Result);
    const passed = passArgument(item, type);
    if (!passed) throw this.error('bad-argument', describeMismatch(item.value, type), item);
    return passed;
  }

  private blame(error: TemplateError, name: string, args: Traced<unknown>[]): void {
    const prefix = `error calling ${name}: `;
    const isCause = !error.span && error.kind === 'bad-argument' && !error.attributed;
    prefixGoMessage(error, prefix);
    if (!isCause) return;
    error.message = prefix + error.message;
    error.attributed = true;
    for (const arg of args.toReversed()) error.field ??= this.run.fieldOf(arg as Result);
  }
}

function methodsOf(value: Value | undefined): GoMap['methods'] {
  if (typeof value !== 'object' || value === null) return undefined;
  if (value instanceof GoMap) return value.methods;
  return value instanceof SizedInt ? value.named?.methods : value instanceof Uint8Array ? undefined : value.methods;
}
