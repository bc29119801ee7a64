import { timeFor } from '../../clock.ts';
import { type Span, TemplateError } from '../../errors.ts';
import { type Deps, joinDeps, pathsOf } from '../../trace.ts';
import { findFilter, findTest } from '../filters/index.ts';
import { getAttribute, getItem, getSlice } from '../library/access.ts';
import { MUTATORS, setEntry } from '../library/collection-methods.ts';
import { Method } from '../library/methods.ts';
import type { Context } from '../library/signature.ts';
import { step } from '../meter.ts';
import type { Application, ArgumentList, Comparison, Expression, ExpressionOf } from '../syntax/ast.ts';
import { operate, signed } from '../values/arithmetic.ts';
import { compare, contains, equals, holds, truth } from '../values/compare.ts';
import {
  childOf,
  derived,
  entriesOf,
  itemsOf,
  ownData,
  shallowDeps,
  shallowSources,
  stepOf,
  under,
} from '../values/origin.ts';
import { concatTexts } from '../values/spans.ts';
import {
  type Arguments,
  asString,
  Dict,
  describeType,
  fail,
  List,
  Omitted,
  PyObject,
  type Traced,
  Undefined,
  type Value,
} from '../values/value.ts';
import { type Frame, locate } from './frame.ts';
import { findGlobal } from './globals.ts';

export function evaluate(node: Expression, frame: Frame): Traced {
  try {
    step(2);
    return evaluateNode(node, frame);
  } catch (error) {
    throw locate(error, node.span);
  }
}

/** Whether an expression is true, and what decided that. */
export function decide(node: Expression, frame: Frame): [holds: boolean, deps: Deps] {
  const result = evaluate(node, frame);
  try {
    return [truth(result.value), shallowDeps(result)];
  } catch (error) {
    throw locate(error, node.span);
  }
}

/** A variable or a global, for a name that the template has not set. */
export function fetchVariable(name: string, frame: Frame): Traced | undefined {
  const { run } = frame;
  if (!frame.seesVariables) return undefined;
  const { symbols, variables } = frame.holderOf(name);
  if (symbols?.get(name) === 'unset') return { value: new Undefined(`'${name}' is used before the template sets it`) };
  const held = variables.get(name);
  if (held) return held;
  const variable = (run.changed.has(name) ? undefined : run.spare.get(name)) ?? run.session.read(name, run.scope);
  run.spare.delete(name);
  if (variable) variables.set(name, variable);
  return variable;
}

export function evaluateName(name: string, span: Span, frame: Frame): Traced {
  const local = frame.find(name);
  if (local) return local;
  const variable =
    fetchVariable(name, frame) ?? findGlobal(name, span, frame) ?? undefinedVariable(name, frame.seesVariables);
  frame.run.used.add(variable);
  return variable;
}

export function undefinedVariable(name: string, settable = true): Traced {
  if (settable) return { value: new Undefined(`'${name}' is undefined`, [name]), at: [[name]] };
  return { value: new Undefined(`'${name}' is undefined in a template that is imported without context`) };
}

function evaluateNode(node: Expression, frame: Frame): Traced {
  switch (node.kind) {
    case 'literal':
      return { value: node.value };
    case 'name':
      return evaluateName(node.name, node.span, frame);
    case 'list':
    case 'tuple':
      return { value: new List(evaluateAll(node.items, frame), node.kind) };
    case 'concat':
      return concatTexts(evaluateAll(node.items, frame));
    case 'dict': {
      const dict = new Dict();
      for (const [key, item] of node.entries) setEntry(dict, evaluate(key, frame), evaluate(item, frame));
      return { value: dict };
    }
    case 'attribute':
      return getAttribute(evaluate(node.target, frame), node.name);
    case 'item':
      return getItem(evaluate(node.target, frame), evaluate(node.key, frame));
    case 'slice': {
      const target = evaluate(node.target, frame);
      const [start, stop, stride] = node.bounds;
      return getSlice(target, evaluate(start, frame), evaluate(stop, frame), evaluate(stride, frame));
    }
    case 'call':
      return evaluateCall(node, frame);
    case 'filter':
    case 'test':
      return apply(node.kind, node, evaluate(node.input, frame), frame);
    case 'sign': {
      const operand = evaluate(node.operand, frame);
      return blaming([operand], '', () => derived(signed(node.sign, operand.value), operand));
    }
    case 'not': {
      const operand = evaluate(node.operand, frame);
      return { value: !truth(operand.value), ...shallowSources(operand) };
    }
    case 'arithmetic': {
      const left = evaluate(node.left, frame);
      const right = evaluate(node.right, frame);
      return blaming([left, right], '', () => operate(node.operator, left, right));
    }
    case 'and':
    case 'or': {
      const left = evaluate(node.left, frame);
      if (truth(left.value) === (node.kind === 'or')) return left;
      return under(evaluate(node.right, frame), shallowDeps(left));
    }
    case 'compare':
      return evaluateComparison(node, frame);
    case 'conditional': {
      const [isTrue, deps] = decide(node.test, frame);
      const branch = isTrue ? node.chosen : node.otherwise;
      return under(branch ? evaluate(branch, frame) : { value: new Omitted() }, deps);
    }
  }
}

function evaluateAll(nodes: readonly Expression[], frame: Frame): Traced[] {
  return nodes.map((node) => evaluate(node, frame));
}

/**
 * Runs `action`. An error from it is attributed to the first variable among the operands, and gets the function's name.
 */
export function blaming<T>(operands: readonly Traced[], name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof TemplateError && error.kind === 'bad-argument' && !error.span) {
      if (name) error.message = `${name}: ${error.message}`;
      error.field ??= operands.map((operand) => pathsOf(ownData(operand))[0]).find((path) => path !== undefined);
    }
    throw error;
  }
}

function comparisonHolds(operator: Comparison, a: Value, b: Value): boolean {
  if (operator === '==' || operator === '!=') return equals(a, b) === (operator === '==');
  if (operator === 'in' || operator === 'not in') return contains(b, a) === (operator === 'in');
  return holds(operator, compare(a, b));
}

function evaluateComparison({ first, rest }: ExpressionOf<'compare'>, frame: Frame): Traced {
  let left = evaluate(first, frame);
  let result = derived(true, left);
  for (const [operator, operand] of rest) {
    const right = evaluate(operand, frame);
    const isTrue = blaming([left, right], '', () => comparisonHolds(operator, left.value, right.value));
    // Whether a dict has a key depends on that key alone.
    const looksUpKey = operator.endsWith('in') && right.value instanceof Dict;
    const read = looksUpKey ? under(childOf(right, { value: null }, stepOf(left.value)), right.value.shape) : right;
    result = derived(isTrue, result, read);
    if (!isTrue) break;
    left = right;
  }
  return result;
}

function evaluateArguments(list: ArgumentList, frame: Frame): Arguments {
  let positional = evaluateAll(list.positional, frame);
  const named = new Map(list.named.map(([name, value]) => [name, evaluate(value, frame)]));
  if (list.spread) positional = positional.concat(itemsOf(evaluate(list.spread, frame)));
  for (const [key, item] of list.spreadNamed ? entriesOf(evaluate(list.spreadNamed, frame)) : []) {
    const name = asString(key.value);
    if (named.has(name)) fail(`the argument "${name}" is given twice`);
    named.set(name, item);
  }
  return { positional, named };
}

export function contextAt(span: Span, { run }: Frame): Context {
  return {
    control: run.control,
    filter: findFilter,
    test: findTest,
    drawSeed: () => run.session.drawSeed(span, run.scope),
    now: () => timeFor(run.scope.host.seed ?? new Uint8Array()),
  };
}

export function apply(kind: 'filter' | 'test', { name, args, span }: Application, input: Traced, frame: Frame): Traced {
  try {
    const builtin = kind === 'filter' ? findFilter(name) : findTest(name);
    const given = evaluateArguments(args, frame);
    return blaming([input, ...given.positional], name, () => builtin(input, given, contextAt(span, frame)));
  } catch (error) {
    throw locate(error, span);
  }
}

export function evaluateCall(node: ExpressionOf<'call'>, frame: Frame, caller?: Traced): Traced {
  const callee = evaluate(node.callee, frame);
  const { value } = callee;
  const given = evaluateArguments(node.args, frame);
  const args = caller ? { ...given, named: new Map([...given.named, ['caller', caller]]) } : given;
  if (value instanceof Method) {
    const context = contextAt(node.span, frame);
    if (MUTATORS.has(value.name)) for (const [name] of value.owner.at ?? []) frame.run.changed.add(name);
    return blaming([value.owner], value.name, () => under(value.run(value.owner, args, context), callee.control));
  }
  if (value instanceof PyObject && value.call) {
    const result = value.call(args);
    return under(result, joinDeps(callee.deps, callee.control));
  }
  if (value instanceof Undefined && node.callee.kind === 'name' && value.field?.[0] === node.callee.name) {
    throw new TemplateError('unknown-function', `there is no function or macro named "${node.callee.name}"`);
  }
  return fail(`${describeType(value)} cannot be called`, value);
}
