import type { Json } from '../../data/json.ts';
import { Budget } from '../../template/budget.ts';
import type { Command, Operand, Pipeline, Statement, Tree } from '../../template/go/syntax/nodes.ts';
import type { KopsFunc } from './functions/define.ts';
import { kopsDefault } from './spec/defaults.ts';
import { CLUSTER_SPEC, fieldsOf, type Key, type Slot, slotsWithin, structName } from './spec/layout.ts';

/** What a template can look at, whichever of its branches are taken. */
export interface Reach {
  keys: Set<Key>;
  /** The functions that the template calls, each with whether it is given arguments. */
  calls: Map<string, boolean>;
  /** The called functions whose result the user must supply. */
  asked: Set<string>;
  /** Sections of the spec that it takes for granted, since kOps runs it only where they exist. */
  assumed: Set<Key>;
  /** The clouds whose part of the spec it reads. */
  clouds: Set<string>;
  /** What it uses in place of an unset value: `or .Image "x"`, `WithDefaultBool .Insecure true`. */
  fallbacks: Map<Key, Json>;
}

interface Scope {
  dot: Slot | undefined;
  variables: (Slot | undefined)[];
}

/** These functions only test whether a struct is present, and read none of its fields. */
const TESTS = new Set(['and', 'or', 'not', 'eq', 'ne']);
const STEPS_PER_FIELD = 500;

/** Follows dot and the variables through the template named `main`, and through those that it calls. */
export function reachOf(trees: ReadonlyMap<string, Tree>, main: string, funcs: ReadonlyMap<string, KopsFunc>): Reach {
  const reach: Reach = {
    keys: new Set(),
    calls: new Map(),
    asked: new Set(),
    assumed: new Set(),
    clouds: new Set(),
    fallbacks: new Map(),
  };
  const tested = new Set<Key>();
  const budget = new Budget();
  const passedWhole = new Map<string, Slot>();
  const visited = new Set<string>();

  function visitTree(name: string, dot: Slot | undefined): void {
    const call = JSON.stringify([name, dot?.key, dot?.type]);
    if (visited.has(call)) return;
    visited.add(call);
    budget.nested(() => visitAll(trees.get(name)?.body ?? [], { dot, variables: [dot] }));
  }

  function visitAll(body: readonly Statement[], scope: Scope): void {
    for (const node of body) {
      if (!('pipeline' in node)) continue;
      const result = node.pipeline && visitPipeline(node.pipeline, scope);
      if (node.kind === 'template') visitTree(node.name, result);
      if (!('body' in node)) continue;
      if (result && node !== wrapper) tested.add(result.key);
      else if (result) enter(result);
      // The members of a list or map are not followed: it is reached as a whole.
      if (node.kind === 'range') for (const { slot } of node.pipeline.targets) scope.variables[slot] = undefined;
      visitAll(node.body, { ...scope, dot: { if: scope.dot, with: result, range: undefined }[node.kind] });
      visitAll(node.otherwise ?? [], scope);
    }
  }

  function visitPipeline({ commands, targets }: Pipeline, scope: Scope): Slot | undefined {
    let result: Slot | undefined;
    for (const command of commands) result = visitCommand(command, result, scope);
    for (const { slot } of targets) scope.variables[slot] = result;
    return result;
  }

  function visitCommand({ head, args }: Command, piped: Slot | undefined, scope: Scope): Slot | undefined {
    const result = visitOperand(head, scope);
    const slots = [...args.map((arg) => visitOperand(arg, scope)), piped];
    if (head.kind !== 'identifier') return result;
    if (args.length) reach.calls.set(head.name, true);
    for (const slot of slots) {
      if (slot && TESTS.has(head.name)) tested.add(slot.key);
      else if (slot) passedWhole.set(slot.key + slot.type, slot);
    }
    const [[subject], [, fallback]] = [slots, args];
    if (subject && fallback?.kind === 'constant' && (head.name === 'or' || head.name === 'WithDefaultBool')) {
      const { value } = fallback.item;
      if (!subject.negated) reach.fallbacks.set(subject.key, typeof value === 'bigint' ? Number(value) : value);
    }
    return head.name === 'and' || head.name === 'or' ? slots.findLast(Boolean) : result;
  }

  function visitOperand(node: Operand, scope: Scope): Slot | undefined {
    switch (node.kind) {
      case 'pipeline':
        return visitPipeline(node, scope);
      case 'chain':
        return node.fields.reduce(follow, node.receiver ? visitOperand(node.receiver, scope) : scope.dot);
      case 'variable':
        return scope.variables[node.slot];
      case 'dot':
        return scope.dot;
      case 'identifier':
        if (!reach.calls.has(node.name)) reach.calls.set(node.name, false);
        if (funcs.get(node.name)?.isAsked) reach.asked.add(node.name);
        funcs.get(node.name)?.reads.forEach(add);
        return funcs.get(node.name)?.returns;
      default:
        return undefined;
    }
  }

  function follow(holder: Slot | undefined, field: string): Slot | undefined {
    budget.step(STEPS_PER_FIELD);
    const slot = holder && fieldsOf(holder).get(field);
    if (!holder || !slot) return undefined;
    enter(holder);
    add(slot.cloud ? 'spec.cloudProvider' : slot.key);
    if (slot.cloud) reach.clouds.add(slot.cloud);
    return slot;
  }

  function enter({ key, type, cloud }: Slot): void {
    if (type.startsWith('*') && structName(type) && !cloud) reach.assumed.add(key);
  }

  function add(key: Key): void {
    addKey(reach, key);
  }

  const wrapper = wrapperOf(trees.get(main)?.body ?? []);
  visitTree(main, CLUSTER_SPEC);
  for (const { key } of [...passedWhole.values()].flatMap(slotsWithin)) add(key);
  for (const key of tested) reach.assumed.delete(key);
  return reach;
}

/** Adds a key, with those that its default is computed from. */
export function addKey(reach: Reach, key: Key): void {
  if (key === CLUSTER_SPEC.key || reach.keys.has(key)) return;
  reach.keys.add(key);
  for (const source of kopsDefault(key)?.reads ?? []) addKey(reach, source);
}

/** The `with` that holds a whole template, comments aside. */
function wrapperOf(body: readonly Statement[]): Statement | undefined {
  const [only, ...others] = body.filter((node) => node.kind !== 'text' || /^[ \t]*[^\s#-]/m.test(node.text));
  return only?.kind === 'with' && !others.length ? only : undefined;
}
