/** Follows the tasks to learn which templates the role renders, and with which variables. */
import type { TextFile } from '../../../data/files.ts';
import type { Budget } from '../../../template/budget.ts';
import { TemplateError } from '../../../template/errors.ts';
import {
  type Dict,
  deepDeps,
  itemsOf,
  List,
  type Renderer,
  type Scope,
  type Traced,
  Undefined,
} from '../../../template/jinja/index.ts';
import { type Deps, joinDeps } from '../../../template/trace.ts';
import type { Source } from '../source.ts';
import type { Task } from './read.ts';

const STEPS_PER_TURN = 1000;

/** One turn of a task that names a file. */
export interface Step {
  file: TextFile;
  /** True for a file that is copied as it is. */
  verbatim: boolean;
  scope: Scope;
  /** Whether the conditions hold. One that cannot be decided counts as holding, and `doubt` says why. */
  on: boolean;
  doubt: TemplateError | undefined;
  deps: Deps;
}

export interface Run {
  steps: Step[];
  /** Why the list of steps may lack some: a loop or a file name that could not be evaluated. */
  gap: TemplateError | undefined;
  /** The variables after the last task. */
  scope: Scope;
}

interface Play {
  source: Source;
  renderer: Renderer;
  budget: Budget;
  /** The variables outside any task, with a task's own in their place in the precedence. */
  scopeWith(taskVars: readonly Dict[]): Scope;
  /** Whether anything uses a fact of this name. */
  isUsed(name: string): boolean;
}

interface Frame extends Pick<Step, 'on' | 'doubt' | 'deps'> {
  vars: Dict[];
  items: [string, Traced][];
}

export function runTasks(tasks: Task[], { source, renderer, budget, scopeWith, isUsed }: Play): Run {
  const steps: Step[] = [];
  const facts = new Map<string, Traced>();
  let gap: TemplateError | undefined;

  const scopeOf = ({ vars, items }: Frame): Scope => scopeWith(vars).bind([...facts, ...items]);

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

  function turnsOf({ loop }: Task, frame: Frame): Frame[] {
    if (!loop) return [frame];
    if (loop.kind === 'other') throw new TemplateError('unknown-function', 'this kind of loop is not followed');
    const list = renderer.expand(loop.items, scopeOf(frame));
    if (list.value instanceof Undefined) list.value.fail();
    const spread = (item: Traced): Traced[] => (item.value instanceof List ? itemsOf(item) : [item]);
    const items =
      loop.kind === 'with_dict'
        ? itemsOf(renderer.evaluate('map | dict2items', scopeOf(frame).bind([['map', list]])))
        : spread(list).flatMap((item) => (loop.kind === 'with_items' ? spread(item) : [item]));
    return items.map((item) => ({ ...frame, items: [...frame.items, [loop.variable, item]] }));
  }

  function decide({ when }: Task, frame: Frame): Frame {
    const decided = { ...frame };
    const scope = scopeOf(frame);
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
    if (action.kind === 'block') {
      for (const task of action.tasks) runTask(task, frame);
    } else if (action.kind === 'facts') {
      if (frame.on && !frame.doubt) setFacts(action.facts, scope, frame.deps);
    } else {
      const verbatim = action.kind === 'copy';
      const name = attempt(() => renderer.expand(action.name, scope));
      if (name instanceof TemplateError) {
        if (frame.on && !verbatim) gap ??= name;
        return;
      }
      const file =
        typeof name.value === 'string' ? source.find(verbatim ? 'files' : 'templates', name.value) : undefined;
      const { on, doubt, deps } = frame;
      if (file) steps.push({ file, verbatim, scope, on, doubt, deps: joinDeps(deps, deepDeps(name)) });
    }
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

  /** Ansible would stop here. This fails only what looks the fact up, and no `default` hides that. */
  function spoil(name: string, error: TemplateError): void {
    facts.set(name, {
      get value(): never {
        throw error;
      },
    });
  }

  const top: Frame = { vars: [], items: [], on: true, doubt: undefined, deps: undefined };
  for (const task of tasks) runTask(task, top);
  return { steps, gap, scope: scopeOf(top) };
}

export function namesTemplate({ action }: Task): boolean {
  return action.kind === 'block' ? action.tasks.some(namesTemplate) : action.kind === 'template';
}

/** The result, or the fault of the template or its values. A spent budget still ends the render. */
export function attempt<T>(run: () => T): T | TemplateError {
  try {
    return run();
  } catch (error) {
    if (error instanceof TemplateError && error.kind !== 'limit') return error;
    throw error;
  }
}
