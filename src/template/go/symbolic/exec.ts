import type { Budget } from '../../budget.ts';
import {
  choice,
  constant,
  eachResult,
  NOTHING,
  opaque,
  stringOf,
  type Term,
  text,
  truthOf,
  UNKNOWN,
} from '../../term.ts';
import { EACH } from '../../use.ts';
import type { Branch, Command, Operand, Pipeline, Statement, Tree } from '../syntax/nodes.ts';
import { SYMBOLIC_FUNCS } from './funcs.ts';
import { memberOf } from './members.ts';

const EMPTY = constant('');
const EMPTY_LIST: Term = { kind: 'list', items: [], joined: [] };
/** How many appends within one branch are looked through. */
const MAX_APPENDS = 50;

interface Call {
  trees: ReadonlyMap<string, Tree>;
  budget: Budget;
  /** The templates that are under way. A recursive call is not followed. */
  stack: readonly string[];
}

/**
 * What a template prints for any values: both branches of every condition are taken, and a loop over a value runs
 * once. Throws a `TemplateError` past the budget.
 */
export function execSymbolically(trees: ReadonlyMap<string, Tree>, name: string, dot: Term, budget: Budget): Term {
  return include({ trees, budget, stack: [] }, name, dot);
}

function include(call: Call, name: string | undefined, dot: Term): Term {
  // A template that calls itself walks values of any depth, as `toYaml` does.
  if (name !== undefined && call.stack.includes(name)) return opaque([{ kind: 'serialised', inner: dot }]);
  const tree = name === undefined ? undefined : call.trees.get(name);
  if (!tree) return UNKNOWN;
  return new SymbolicWalker({ ...call, stack: [...call.stack, tree.name] }, dot).walk(dot, tree.body);
}

/**
 * What a variable holds behind a branch. A list that the branch appends to stays one list with a conditional end:
 * as a choice of two lists, it would double with each such branch.
 */
function eitherOf(condition: Term, ifTrue: Term, ifFalse: Term): Term {
  const added = ifTrue === ifFalse ? undefined : addedTo(ifFalse, ifTrue);
  if (!added) return choice(condition, ifTrue, ifFalse);
  return { kind: 'list', items: [], joined: [ifFalse, choice(condition, added, EMPTY_LIST)] };
}

/** What a list holds beyond the one that it was built from. Undefined where it was not built from that one. */
function addedTo(start: Term, list: Term, depth = 0): Term | undefined {
  if (list === start) return EMPTY_LIST;
  if (list.kind !== 'list' || depth > MAX_APPENDS) return undefined;
  const [first, ...others] = list.joined;
  const rest = first && addedTo(start, first, depth + 1);
  return rest && { ...list, joined: [rest, ...others] };
}

class SymbolicWalker {
  private variables: Term[];

  constructor(
    private readonly call: Call,
    dot: Term,
  ) {
    this.variables = [dot];
  }

  walk(dot: Term, body: readonly Statement[] = []): Term {
    return this.call.budget.nested(() => text(body.map((node) => this.walkStatement(dot, node))));
  }

  private walkStatement(dot: Term, node: Statement): Term {
    this.call.budget.step();
    switch (node.kind) {
      case 'text':
        this.call.budget.spend(node.text.length);
        return constant(node.text);
      case 'action': {
        const result = this.evalPipeline(dot, node.pipeline);
        return node.pipeline.targets.length ? EMPTY : result;
      }
      case 'template':
        return include(this.call, node.name, node.pipeline ? this.evalPipeline(dot, node.pipeline) : NOTHING);
      case 'break':
      case 'continue':
        return EMPTY;
      default: {
        const subject = this.evalPipeline(dot, node.pipeline);
        const walkBody = (): Term =>
          node.kind === 'range'
            ? this.walkLoop(subject, node)
            : this.walk(node.kind === 'with' ? subject : dot, node.body);
        return this.branch(subject, node, walkBody, () => this.walk(dot, node.otherwise));
      }
    }
  }

  /** Walks both branches from the same variables. One that either assigns then holds a choice. */
  private branch(condition: Term, { effects }: Branch, walkBody: () => Term, walkElse: () => Term): Term {
    const truth = truthOf(condition);
    if (truth !== undefined) return truth ? walkBody() : walkElse();
    const before = effects.assigns.size ? [...this.variables] : this.variables;
    const ifTrue = walkBody();
    const assigned = this.variables;
    this.variables = before;
    const ifFalse = walkElse();
    for (const slot of effects.assigns.keys()) {
      this.variables[slot] = eitherOf(condition, assigned[slot] ?? UNKNOWN, this.variables[slot] ?? UNKNOWN);
    }
    return choice(condition, ifTrue, ifFalse);
  }

  private walkLoop(subject: Term, { pipeline, body }: Branch): Term {
    const [first, second] = pipeline.targets;
    const turns = this.turnsOf(subject).map(([key, element]) => {
      if (first) this.variables[first.slot] = second ? key : element;
      if (second) this.variables[second.slot] = element;
      return this.walk(element, body);
    });
    return text(turns);
  }

  private turnsOf(subject: Term): [key: Term, element: Term][] {
    const { budget } = this.call;
    const within = (inner: Term): [Term, Term][] => budget.nested(() => this.turnsOf(inner));
    budget.step();
    if (subject.kind === 'list' && !subject.joined.length) return subject.items.map((item, at) => [constant(at), item]);
    if (subject.kind === 'dict') {
      const own = [...subject.entries].map(([key, entry]): [Term, Term] => [constant(key), entry]);
      return [...own, ...subject.merged.flatMap(within)];
    }
    const key = eachResult(subject, (term) => (term.kind === 'value' ? { kind: 'key', path: term.path } : UNKNOWN));
    return [[key, memberOf(subject, EACH, budget)]];
  }

  private evalPipeline(dot: Term, { commands, targets }: Pipeline): Term {
    let result: Term | undefined;
    for (const command of commands) result = this.evalCommand(dot, command, result);
    for (const { slot } of targets) this.variables[slot] = result ?? UNKNOWN;
    return result ?? UNKNOWN;
  }

  private evalCommand(dot: Term, { head, args }: Command, piped: Term | undefined): Term {
    const terms = args.map((arg) => this.evalOperand(dot, arg));
    if (piped) terms.push(piped);
    if (head.kind !== 'identifier') return terms.length ? opaque(terms) : this.evalOperand(dot, head);
    if (head.name === 'include') return include(this.call, stringOf(terms[0]), terms[1] ?? NOTHING);
    const result = SYMBOLIC_FUNCS.get(head.name)?.(terms, this.call.budget) ?? opaque(terms);
    // A template can double a constant text again and again.
    this.call.budget.spend(stringOf(result)?.length ?? 0);
    return result;
  }

  private evalOperand(dot: Term, node: Operand): Term {
    const { budget } = this.call;
    budget.step();
    switch (node.kind) {
      case 'chain': {
        const holder = node.receiver ? this.evalOperand(dot, node.receiver) : dot;
        return node.fields.reduce((term, field) => memberOf(term, field, budget), holder);
      }
      case 'constant': {
        const { value } = node.item;
        return constant(typeof value === 'bigint' ? Number(value) : value);
      }
      case 'variable':
        return this.variables[node.slot] ?? UNKNOWN;
      case 'pipeline':
        return this.evalPipeline(dot, node);
      case 'identifier':
        return SYMBOLIC_FUNCS.get(node.name)?.([], budget) ?? UNKNOWN;
      case 'dot':
        return dot;
      case 'nil':
        return NOTHING;
    }
  }
}
