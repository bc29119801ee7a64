/** Follows the tasks to learn which templates the role renders, and with which variables. */
import type { TextFile } from '../../../data/files.ts';
import type { Finding } from '../../../data/finding.ts';
import type { Budget } from '../../../template/budget.ts';
import { TemplateError } from '../../../template/errors.ts';
import {
  type Dict,
  deepDeps,
  itemsOf,
  List,
  type Renderer,
  type Scope,
  type TemplateOptions,
  type Traced,
  Undefined,
  type Value,
} from '../../../template/jinja/index.ts';
import { type Deps, joinDeps } from '../../../template/trace.ts';
import { attempt, printed } from '../attempt.ts';
import { type RoleVariables, sourceWithin } from '../dependencies.ts';
import type { RoleFiles } from '../source.ts';
import { failedCheck } from './checks.ts';
import { readOptions } from './options.ts';
import { type Action, namesTemplate, type Task } from './task.ts';

const STEPS_PER_TURN = 1000;

/** One iteration of a task that renders or copies a file. */
export interface Step {
  file: TextFile;
  /** True for a file that is copied as it is. */
  verbatim: boolean;
  scope: Scope;
  options: TemplateOptions;
  /** Whether the conditions hold. One that cannot be decided counts as holding, and `doubt` says why. */
  on: boolean;
  doubt: TemplateError | undefined;
  deps: Deps;
}

export interface TaskRun {
  steps: Step[];
  /** Why the list of steps may lack some: a loop or a file name that could not be evaluated. */
  gap: TemplateError | undefined;
  /** The checks that stop the play. */
  failed: Finding[];
  /** The roles and encrypted files that running tasks would load, but that we cannot read. */
  unseen: Extract<Action, { kind: 'unseen' }>[];
  /** The variables after the last task. */
  scope: Scope;
}

interface Play {
  source: RoleFiles;
  renderer: Renderer;
  budget: Budget;
  /**
   * The scope for a task: the play's variables, with the task's own `vars` and its roles' at their proper precedence.
   */
  scopeWith(taskVars: readonly Dict[], roles: readonly RoleVariables[]): Scope;
  /** Whether anything uses a fact of this name. */
  isUsed(name: string): boolean;
}

interface Frame extends Pick<Step, 'on' | 'doubt' | 'deps'> {
  vars: Dict[];
  items: [string, Traced][];
  roles: RoleVariables[];
  /** The conditions that held on the way here. */
  clauses: Value[];
  /** Set if a computed file name could not be evaluated, so that it is unknown whether the name means this file. */
  unpicked?: TemplateError;
}

export function runTasks(tasks: Task[], { source, renderer, budget, scopeWith, isUsed }: Play): TaskRun {
  const steps: Step[] = [];
  const failed = new Map<string, Finding>();
  const unseen = new Set<TaskRun['unseen'][number]>();
  const facts = new Map<string, Traced>();
  let gap: TemplateError | undefined;

  const scopeOf = ({ vars, items, roles }: Frame): Scope => scopeWith(vars, roles).bind([...facts, ...items]);

  function runTask(task: Task, outer: Frame): void {
    if (!matters(task)) return;
    const frame = task.vars ? { ...outer, vars: [...outer.vars, task.vars] } : outer;
    const turns = attempt(() => turnsOf(task, frame));
    if (turns instanceof TemplateError) {
      if (!decide(task, frame).on) return;
      if (namesTemplate(task)) gap ??= turns;
      if (task.action.kind === 'facts') for (const name of task.action.facts.keys()) spoil(String(name), turns);
      return;
    }
    for (const turn of turns) {
      budget.step(STEPS_PER_TURN + facts.size);
      act(task, decide(task, turn));
    }
  }

  function matters({ action }: Task): boolean {
    if (action.kind === 'block') return action.tasks.some(matters);
    return action.kind !== 'facts' || action.facts.keys().some((name) => isUsed(String(name)));
  }

  function expand(value: Value, scope: Scope): Traced {
    const result = renderer.expand(value, scope);
    if (result.value instanceof Undefined) result.value.fail();
    return result;
  }

  function turnsOf({ loop }: Task, frame: Frame): Frame[] {
    if (!loop) return [frame];
    if (loop.kind === 'other') throw new TemplateError('unknown-function', 'this kind of loop is not followed');
    const list = expand(loop.items, scopeOf(frame));
    const spread = (item: Traced): Traced[] => (item.value instanceof List ? itemsOf(item) : [item]);
    const items =
      loop.kind === 'with_dict'
        ? itemsOf(renderer.evaluate('map | dict2items', scopeOf(frame).bind([['map', list]])))
        : spread(list).flatMap((item) => (loop.kind === 'with_items' ? spread(item) : [item]));
    return items.map((item) => ({ ...frame, items: [...frame.items, [loop.variable, item]] }));
  }

  function decide({ when, pick }: Task, frame: Frame): Frame {
    const decided = { ...frame, clauses: [...frame.clauses, ...when] };
    const scope = scopeOf(frame);
    if (pick && frame.on) {
      const name = attempt(() => expand(pick.name, scope));
      if (name instanceof TemplateError) return { ...decided, doubt: frame.doubt ?? name, unpicked: name };
      return { ...decided, on: name.value === pick.is, deps: joinDeps(frame.deps, deepDeps(name)) };
    }
    for (const clause of when) {
      if (!decided.on) break;
      const result = attempt(() => renderer.condition(clause, scope));
      if (result instanceof TemplateError) decided.doubt ??= result;
      else Object.assign(decided, { on: result.holds, deps: joinDeps(decided.deps, result.deps) });
    }
    return decided;
  }

  function act({ action }: Task, frame: Frame): void {
    const scope = scopeOf(frame);
    const isCertain = frame.on && !frame.doubt;
    if (action.kind === 'block') {
      const inner = action.role ? { ...frame, roles: [...frame.roles, action.role] } : frame;
      for (const task of action.tasks) runTask(task, inner);
    } else if (action.kind === 'facts') {
      if (isCertain) setFacts(action.facts, scope, frame.deps);
      const lacking = frame.on
        ? action.facts
            .keys()
            .map(String)
            .filter((name) => !scope.has(name))
        : [];
      if (frame.unpicked) for (const name of lacking) spoil(name, frame.unpicked);
    } else if (action.kind === 'check') {
      if (isCertain) check(action, scope, frame);
    } else if (action.kind === 'unseen') {
      if (frame.on) unseen.add(action);
    } else {
      addStep(action, scope, frame);
    }
  }

  /** Runs a `fail` or `assert` task. A condition that we cannot evaluate never makes it fail. */
  function check({ that, message }: Extract<Action, { kind: 'check' }>, scope: Scope, { clauses }: Frame): void {
    const broken = that.find((clause) => attempt(() => renderer.condition(clause, scope).holds) === false);
    if (broken === undefined) return;
    const text = attempt(() => expand(message, scope).value);
    const finding = failedCheck(printed(text instanceof TemplateError ? message : text), [...clauses, broken], scope);
    failed.set(finding.message, finding);
  }

  function addStep(action: Extract<Action, { kind: 'template' | 'copy' }>, scope: Scope, frame: Frame): void {
    const verbatim = action.kind === 'copy';
    const found = attempt(() => ({
      name: renderer.expand(action.name, scope),
      options: readOptions(action.options && expand(action.options, scope).value),
    }));
    if (found instanceof TemplateError) {
      if (frame.on && !verbatim) gap ??= found;
      return;
    }
    const { name, options } = found;
    const folder = verbatim ? 'files' : 'templates';
    const file = typeof name.value === 'string' && sourceWithin(source, frame.roles).find(folder, name.value);
    const { on, doubt, deps } = frame;
    if (file) steps.push({ file, verbatim, scope, options, on, doubt, deps: joinDeps(deps, deepDeps(name)) });
  }

  function setFacts(written: Dict, scope: Scope, deps: Deps): void {
    for (const [key, { value }] of written.entries()) {
      const name = String(key);
      if (!isUsed(name)) continue;
      const fact = attempt(() => renderer.expand(value, scope));
      if (fact instanceof TemplateError) spoil(name, fact);
      else facts.set(name, { ...fact, deps: joinDeps(fact.deps, deps) });
    }
  }

  /**
   * Records a fact that could not be evaluated. Ansible would stop the play here. We throw the error only when the fact
   * is read, and `default` does not hide it.
   */
  function spoil(name: string, error: TemplateError): void {
    facts.set(name, {
      get value(): never {
        throw error;
      },
    });
  }

  const top: Frame = { vars: [], items: [], roles: [], clauses: [], on: true, doubt: undefined, deps: undefined };
  for (const task of tasks) runTask(task, top);
  return { steps, gap, failed: [...failed.values()], unseen: [...unseen], scope: scopeOf(top) };
}
