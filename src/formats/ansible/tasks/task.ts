/** What is kept of a role's tasks: those that decide what its manifests are, and those that check its values. */
import type { Dict, Value } from '../../../template/jinja/index.ts';
import type { RoleVariables } from '../dependencies.ts';

export type Action =
  /** `copy` takes a file as it is. `name` and `options` may hold expressions. */
  | { kind: 'template' | 'copy'; name: Value; options?: Dict }
  | { kind: 'facts'; facts: Dict }
  /** With `role`, the tasks are those of another role. */
  | { kind: 'block'; tasks: Task[]; role?: RoleVariables }
  /** Ansible stops unless all of `that` hold. `fail` is the case where it is `[false]`. */
  | { kind: 'check'; that: Value[]; message: Value }
  /** A role that is not among the opened files, or an encrypted file of variables. */
  | { kind: 'unseen'; what: 'role' | 'vault'; name: string };

export interface Task {
  action: Action;
  /** What must hold, without the parts that pick a host or ask the cluster. */
  when: Value[];
  /**
   * Set on each file that a computed name could match. The task runs only if the expression `name` evaluates to `is`.
   */
  pick?: { name: string; is: string };
  vars?: Dict;
  loop?: { kind: 'loop' | 'with_items' | 'with_list' | 'with_dict' | 'other'; items: Value; variable: string };
}

export function namesTemplate({ action }: Task): boolean {
  return action.kind === 'block' ? action.tasks.some(namesTemplate) : action.kind === 'template';
}

/** The tasks without those of these kinds, at any depth. */
export function without(kinds: readonly Action['kind'][], tasks: Task[]): Task[] {
  return tasks.flatMap((task) => {
    const { action } = task;
    if (action.kind !== 'block') return kinds.includes(action.kind) ? [] : [task];
    return [{ ...task, action: { ...action, tasks: without(kinds, action.tasks) } }];
  });
}

/** The tasks of the role itself at any depth, without the blocks around them. */
export function ownTasks(tasks: Task[], root: string): Task[] {
  return tasks.flatMap((task) => {
    if (task.action.kind !== 'block') return [task];
    return (task.action.role?.root ?? root) === root ? ownTasks(task.action.tasks, root) : [];
  });
}

/** Whether a name that contains expressions could evaluate to this name. */
export function mayGive(computed: string, name: string): boolean {
  const [first = '', ...rest] = computed.split(/\{\{[^{}]*\}\}/);
  const last = rest.pop();
  if (last === undefined) return computed === name;
  let at = name.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !name.includes(part, at) ? -1 : name.indexOf(part, at) + part.length;
  return at >= 0 && name.slice(at).endsWith(last);
}
