/**
 * JMESPath as Python's package evaluates it. The library only parses: its own evaluator would lose the order of keys,
 * the types of numbers and the origins, and cannot be put on a budget.
 */
import jmespath, { type Node } from 'jmespath';
import { type Deps, joinDeps } from '../../trace.ts';
import { findItem, getSlice } from '../library/access.ts';
import { lookUp } from '../library/collection-methods.ts';
import { allocate, descend, step } from '../meter.ts';
import { compare, equals, holds, truth } from '../values/compare.ts';
import { fromJson } from '../values/convert.ts';
import { derived, entriesOf, itemsOf, listOf, shallowDeps, shallowSources, under } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import { Callable, Dict, fail, isList, isMapping, List, type Traced, Undefined, type Value } from '../values/value.ts';
import { callFunction, typeOf } from './functions.ts';

const ORDERINGS = { LT: '<', LTE: '<=', GT: '>', GTE: '>=' } as const;
const NULL: Traced = { value: null };

export function search(expression: string, data: Traced): Traced {
  allocate(16 + expression.length * 2);
  let root: Node;
  try {
    root = jmespath.compile(expression);
  } catch {
    return fail(`${shown(expression)} is not a JMESPath expression`);
  }
  return visit(root, data);
}

/** JMESPath's idea of truth, in which zero is true. */
function isTrue(value: Value): boolean {
  return typeOf(value) === 'number' || truth(value);
}

/** What an operation gives for a value that it does not apply to. */
function nothing(current: Traced): Traced {
  return { value: null, ...shallowSources(current) };
}

function visit(node: Node, current: Traced): Traced {
  step(4);
  return descend(() => visitNode(node, current));
}

function visitNode(node: Node, current: Traced): Traced {
  switch (node.type) {
    case 'Identity':
    case 'Current':
      return current;
    case 'Literal':
      return { value: fromJson(node.value) };
    case 'Field':
      if (current.value instanceof Undefined) current.value.fail();
      return isMapping(current.value) ? lookUp(current, { value: node.name }, NULL) : nothing(current);
    case 'Index':
      return (isList(current.value) && findItem(current, integerOf(node.value).value)) || nothing(current);
    case 'Slice': {
      const [start = NULL, stop = NULL, stride = NULL] = node.children.map(integerOf);
      return isList(current.value) ? getSlice(current, start, stop, stride) : nothing(current);
    }
    case 'Flatten':
      return flattened(visit(node.children[0], current));
    case 'Subexpression':
    case 'IndexExpression':
    case 'Pipe':
      return visit(node.children[1], visit(node.children[0], current));
    case 'Projection':
    case 'ValueProjection':
    case 'FilterProjection':
      return project(node, visit(node.children[0], current));
    case 'OrExpression':
    case 'AndExpression': {
      const left = visit(node.children[0], current);
      const decides = isTrue(left.value) === (node.type === 'OrExpression');
      return decides ? left : under(visit(node.children[1], current), shallowDeps(left));
    }
    case 'NotExpression': {
      const operand = visit(node.children[0], current);
      return { value: !isTrue(operand.value), ...shallowSources(operand) };
    }
    case 'Comparator': {
      const [left, right] = [visit(node.children[0], current), visit(node.children[1], current)];
      return derived(compared(node.name, left.value, right.value), left, right);
    }
    case 'MultiSelectList':
      return current.value === null
        ? current
        : listOf(
            node.children.map((child) => visit(child, current)),
            undefined,
          );
    case 'MultiSelectHash':
      if (current.value === null) return current;
      return { value: new Dict(node.children.map(({ name, value }) => [name, visit(value, current)])) };
    case 'ExpressionReference':
      return { value: new Callable(({ positional: [item = NULL] }) => visit(node.children[0], item)) };
    case 'Function':
      return callFunction(
        String(node.name),
        node.children.map((child) => visit(child, current)),
      );
  }
}

function integerOf(written: number | null): Traced {
  return written === null
    ? NULL
    : { value: Number.isInteger(written) ? BigInt(written) : fail('a position is not a number') };
}

function flattened(source: Traced): Traced {
  if (!isList(source.value)) return nothing(source);
  const flat = new List([], 'list', shallowDeps(source));
  for (const item of itemsOf(source)) {
    if (isList(item.value)) flat.shape = joinDeps(flat.shape, shallowDeps(item));
    for (const inner of isList(item.value) ? itemsOf(item) : [item]) {
      allocate(1);
      flat.items.push(inner);
    }
  }
  return { value: flat };
}

function project(
  { type, children: [, each, test] }: Extract<Node, { type: `${string}Projection` }>,
  source: Traced,
): Traced {
  const overValues = type === 'ValueProjection';
  if (!(overValues ? isMapping : isList)(source.value)) return nothing(source);
  let shape: Deps = shallowDeps(source);
  const results = (overValues ? entriesOf(source).map(([, item]) => item) : itemsOf(source)).flatMap((item) => {
    const verdict = test && visit(test, item);
    const choice = verdict && shallowDeps(verdict);
    const result = verdict && !isTrue(verdict.value) ? NULL : visit(each, item);
    shape = joinDeps(joinDeps(shape, choice), result.value === null ? shallowDeps(result) : undefined);
    return result.value === null ? [] : under(result, choice);
  });
  return listOf(results, shape);
}

function compared(name: Extract<Node, { type: 'Comparator' }>['name'], a: Value, b: Value): boolean | null {
  if (name === 'EQ' || name === 'NE') return (typeOf(a) === typeOf(b) && equals(a, b)) === (name === 'EQ');
  const areOrdered = [a, b].every((value) => typeOf(value) === 'number' || typeof value === 'string');
  return areOrdered ? holds(ORDERINGS[name], compare(a, b)) : null;
}
