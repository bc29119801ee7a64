import type { Span } from '../../errors.ts';
import { type Deps, joinDeps } from '../../trace.ts';
import { Loop, Namespace } from '../library/objects.ts';
import { allocate, nested, recover, step } from '../meter.ts';
import type { Application, Expression, Statement, StatementOf, Target } from '../syntax/ast.ts';
import { textOf } from '../values/bytes.ts';
import { itemsOf, shallowDeps, under } from '../values/origin.ts';
import { Dict, fail, failOnUndefined, List, type Traced, unrolled, type Value } from '../values/value.ts';
import { execBlock, execExtends, execImport, execInclude } from './compose.ts';
import { apply, blaming, decide, evaluate, evaluateCall, evaluateName, fetchVariable } from './eval.ts';
import { type Frame, isTolerated, locate, underControl } from './frame.ts';
import { Macro } from './macro.ts';
import { Output } from './output.ts';
import { resultOf } from './result.ts';
import { definesLoop, effectsOf, symbolsOf } from './survey.ts';

/** Runs a body in a frame of its own. */
export function execFrame(body: readonly Statement[], frame: Frame, output: Output): void {
  const { loads, names } = symbolsOf(body);
  frame.symbols = names;
  for (const load of loads) preload(load, frame);
  execAll(body, frame, output);
  for (const [name, copy] of frame.variables) frame.run.spare.set(name, copy);
}

/** Runs a body in a frame of its own, and gives what it printed as a value. */
export function capture(body: readonly Statement[], frame: Frame): Traced {
  const output = new Output();
  execFrame(body, frame, output);
  return resultOf(output, frame.run.convertsData);
}

/**
 * Evaluates a variable when its frame is entered, as Ansible does. A broken variable thus fails the template even if it
 * is used only in a branch that is not taken. Errors from features that only we lack are ignored here.
 */
function preload(node: Expression, frame: Frame): void {
  step();
  try {
    if (node.kind === 'name' && !frame.find(node.name)) fetchVariable(node.name, frame);
  } catch (error) {
    if (!isTolerated(error)) throw locate(error, node.span);
    recover();
  }
}

function execAll(body: readonly Statement[], frame: Frame, output: Output): void {
  for (const node of body) {
    try {
      step();
      exec(node, frame, frame.inheritance.silenced ? new Output() : output);
    } catch (error) {
      throw locate(error, node.kind === 'output' ? node.value.span : node.span);
    }
  }
}

function exec(node: Statement, frame: Frame, output: Output): void {
  const { run } = frame;
  switch (node.kind) {
    case 'text':
      output.writeText(node.text, node.span, run.control);
      break;
    case 'output':
      if (!frame.inheritance.silenced) execOutput(node, frame, output);
      break;
    case 'if':
      execIf(node, frame, output);
      break;
    case 'for':
      execFor(node, evaluate(node.items, frame), 0, frame, output);
      break;
    case 'set':
      assign(node.target, under(evaluate(node.value, frame), run.control), node.span, frame);
      break;
    case 'set-block':
      assign(node.target, under(filtered(node.body, node.filters, frame), run.control), node.span, frame);
      break;
    case 'filter-block':
      print(filtered(node.body, node.filters, frame), node.span, frame, output);
      break;
    case 'with': {
      const inner = frame.inner();
      for (const [target, value] of node.bindings) assign(target, evaluate(value, frame), node.span, inner);
      execFrame(node.body, inner, output);
      break;
    }
    case 'autoescape':
      // `autoescape` has no effect on the body, because the way in which Ansible joins output bypasses Jinja's
      // escaping.
      execFrame(node.body, frame.inner(), output);
      break;
    case 'macro':
      frame.names.set(node.name, { value: new Macro(node, frame), control: run.control });
      break;
    case 'call-block':
      print(evaluateCall(node.call, frame, { value: new Macro(node, frame) }), node.span, frame, output);
      break;
    case 'include':
      execInclude(node, frame, output);
      break;
    case 'import':
    case 'from':
      execImport(node, frame);
      break;
    case 'extends':
      execExtends(node, frame);
      break;
    case 'block':
      execBlock(node, frame, output);
      break;
  }
}

function print(traced: Traced, span: Span, frame: Frame, output: Output): void {
  output.writeValue(traced, textOf(traced.value), span, frame.run.control);
}

/** Ansible prints None as nothing, and a range or a view of a dict as a list. */
function execOutput(node: StatementOf<'output'>, frame: Frame, output: Output): void {
  let traced = evaluate(node.value, frame);
  const { value } = traced;
  failOnUndefined(value);
  if (value === null) traced = { ...traced, value: '' };
  if (value instanceof List) traced = { ...traced, value: unrolled(value) };
  print(traced, node.span, frame, output);
}

function filtered(body: readonly Statement[], filters: readonly Application[], frame: Frame): Traced {
  const inner = frame.inner();
  return filters.reduce((input, filter) => apply('filter', filter, input, inner), capture(body, inner));
}

function assign(target: Target, item: Traced, span: Span, frame: Frame): void {
  allocate(1);
  if (typeof target === 'string') {
    frame.names.set(target, item);
  } else if (Array.isArray(target)) {
    const parts = itemsOf(item);
    if (parts.length !== target.length) fail(`cannot unpack ${parts.length} values into ${target.length} names`);
    for (const [index, inner] of target.entries()) assign(inner, parts[index] as Traced, span, frame);
  } else {
    const { value } = evaluateName(target.namespace, span, frame);
    if (!(value instanceof Namespace))
      fail(`${target.namespace} is not a namespace, so "set" cannot change part of it`);
    value.attributes.set(target.attribute, item);
  }
}

function execIf(node: StatementOf<'if'>, frame: Frame, output: Output): void {
  let deps: Deps;
  const taken = node.branches.find(({ test }) => {
    const [holds, testDeps] = decide(test, frame);
    deps = joinDeps(deps, testDeps);
    return holds;
  });
  noteCondition(node, deps, frame, output);
  underControl(frame.run, joinDeps(deps, frame.run.control), () =>
    execAll(taken?.body ?? node.otherwise, frame, output),
  );
}

function execFor(node: StatementOf<'for'>, source: Traced, depth: number, frame: Frame, output: Output): void {
  const { run } = frame;
  const sourceDeps = shallowDeps(source);
  const turns: { item: Traced; inner: Frame; deps: Deps }[] = [];
  let selection: Deps;
  for (const item of blaming([source], 'for', () => itemsOf(source))) {
    allocate(4);
    const inner = frame.inner();
    assign(node.target, item, node.span, inner);
    const [kept, deps] = node.test ? decide(node.test, inner) : [true, undefined];
    selection = joinDeps(selection, deps);
    if (kept) turns.push({ item, inner, deps });
  }
  noteCondition(node, joinDeps(sourceDeps, selection), frame, output);
  const control = joinDeps(sourceDeps, run.control);
  const recurse = (items: Traced): Traced => {
    const nestedOutput = new Output();
    nested(() => execFor(node, items, depth + 1, frame, nestedOutput));
    return resultOf(nestedOutput, run.convertsData);
  };
  const loop = new Loop(
    turns.map(({ item }) => item),
    depth,
    node.recursive ? recurse : undefined,
  );
  const loopValue: Traced = { value: loop, control: selection };
  for (const [index, { inner, deps }] of turns.entries()) {
    loop.index = index;
    if (definesLoop(node)) inner.names.set('loop', loopValue);
    underControl(run, joinDeps(deps, control), () => execFrame(node.body, inner, output));
  }
  if (!turns.length)
    underControl(run, joinDeps(selection, control), () => execFrame(node.otherwise, frame.inner(), output));
}

/** Makes everything that a statement could print, set or change depend on its condition, whichever branch is taken. */
function noteCondition(node: Statement, deps: Deps, frame: Frame, output: Output): void {
  if (!deps) return;
  const { assigned, changed, prints } = effectsOf(node);
  output.writeCondition(node.span, deps, prints);
  allocate(assigned.length + changed.length);
  for (const target of assigned) {
    if (typeof target === 'string') {
      const before = peekName(target, frame);
      if (before) frame.names.set(target, under(before, deps));
      continue;
    }
    const owner = peekName(target.namespace, frame)?.value;
    const before = owner instanceof Namespace && owner.attribute(target.attribute);
    if (before) owner.attributes.set(target.attribute, under(before, deps));
  }
  for (const receiver of changed) {
    const container = peek(receiver, frame);
    if (container instanceof List || container instanceof Dict) container.shape = joinDeps(container.shape, deps);
  }
}

function peekName(name: string, frame: Frame): Traced | undefined {
  return frame.find(name) ?? frame.holderOf(name).variables.get(name);
}

/** The value of a name or of its attributes, if that is known without evaluating anything. */
function peek(node: Expression, frame: Frame): Value | undefined {
  if (node.kind === 'name') return peekName(node.name, frame)?.value;
  if (node.kind !== 'attribute') return undefined;
  const owner = peek(node.target, frame);
  const attributes = owner instanceof Namespace ? owner.attributes : owner;
  return attributes instanceof Dict ? attributes.get(node.name)?.value : undefined;
}
