/** Reads a role's tasks, and keeps those that decide what its manifests are. */
import { InputError } from '../../../data/input-error.ts';
import { analyzeValue, Dict, List, type Value } from '../../../template/jinja/index.ts';
import type { Source } from '../source.ts';
import { readConditions } from './conditions.ts';

const MAX_TASK_FILES = 200;
const APPLYING_MODULES = ['command', 'shell', 'k8s'];
const PIPED_TEMPLATE =
  /^\s*\{\{\s*lookup\(\s*['"](?:ansible\.builtin\.)?template['"]\s*,([^{}]+?)\)\s*(\|\s*from_yaml\w*\s*)?\}\}\s*$/;

export type Action =
  /** `copy` takes a file as it is. `name` may hold expressions. */
  { kind: 'template' | 'copy'; name: Value } | { kind: 'facts'; facts: Dict } | { kind: 'block'; tasks: Task[] };

export interface Task {
  action: Action;
  /** What must hold, without the parts that pick a host or ask the cluster. */
  when: Value[];
  vars: Dict | undefined;
  loop:
    | { kind: 'loop' | 'with_items' | 'with_list' | 'with_dict' | 'other'; items: Value; variable: string }
    | undefined;
}

export function readTasks(source: Source, main: string): Task[] {
  /** Variables that hold what a host answered, which no preview can know. */
  const answers = new Set<string>();
  /** The template that was written to each destination, as the tasks spell them. */
  const written = new Map<Value, string>();
  const open = new Set<string>();
  let fileCount = 0;

  function readFile(path: string): Task[] {
    if (open.has(path)) return [];
    if (++fileCount > MAX_TASK_FILES) {
      throw new InputError(`the tasks include more than the limit of ${MAX_TASK_FILES} files`, { file: path });
    }
    open.add(path);
    const tasks = readList(source.yaml(path), path);
    open.delete(path);
    return tasks;
  }

  function readList(list: Value | undefined, path: string): Task[] {
    return (list instanceof List ? list.values() : []).flatMap((item) =>
      item instanceof Dict ? readTask(item, path) : [],
    );
  }

  function readTask(task: Dict, path: string): Task[] {
    // A module may carry its collection's name in front.
    const keys = new Map(task.entries().map(([key, { value }]) => [String(key).replace(/^.*\./, ''), value]));
    const { plain, asksHost } = readConditions(keys.get('when'), answers);
    const action = readAction(keys, path);
    const register = keys.get('register');
    if (typeof register === 'string' && action?.kind !== 'facts') answers.add(register);
    if (!action || (action.kind === 'facts' && asksHost)) return [];
    const vars = keys.get('vars');
    const own = action.kind === 'block' && asksHost ? { ...action, tasks: withoutFacts(action.tasks) } : action;
    return [{ action: own, when: plain, vars: vars instanceof Dict ? vars : undefined, loop: readLoop(keys) }];
  }

  function readAction(keys: Map<string, Value>, path: string): Action | undefined {
    const argument = (module: string, name: string): Value | undefined =>
      keys.has(module) ? (argumentOf(keys.get(module), name) ?? argumentOf(keys.get('args'), name)) : undefined;
    const fileOf = (module: string): string => {
      const name = argument(module, 'file') ?? keys.get(module);
      return typeof name === 'string' ? name : '';
    };

    if (keys.has('block')) {
      return { kind: 'block', tasks: [...readList(keys.get('block'), path), ...readList(keys.get('always'), path)] };
    }
    const included = source.find('tasks', fileOf('include_tasks') || fileOf('import_tasks') || fileOf('include'), path);
    if (included) return { kind: 'block', tasks: readFile(included.name) };
    const variables = source.find('vars', fileOf('include_vars'), path);
    if (variables) return { kind: 'facts', facts: source.variables(variables.name).variables };
    const facts = keys.get('set_fact');
    if (facts instanceof Dict) return { kind: 'facts', facts: knowableFacts(facts) };

    const template = argument('template', 'src') ?? argument('k8s', 'template') ?? pipedTemplate(argument);
    const destination = argument('template', 'dest');
    if (typeof template === 'string' && destination !== undefined) written.set(destination, template);
    if (template !== undefined) return { kind: 'template', name: template };
    const copied = argument('copy', 'src');
    if (copied !== undefined) return { kind: 'copy', name: copied };
    const slurped = written.get(argument('slurp', 'src') ?? null);
    return slurped === undefined ? undefined : readBack(slurped, keys.get('register'));
  }

  function knowableFacts(facts: Dict): Dict {
    const knowable = new Dict();
    for (const [name, item] of facts.entries()) {
      if (analyzeValue(item.value).uses.some(({ path }) => answers.has(String(path[0])))) answers.add(String(name));
      else if (name !== 'cacheable') knowable.set(name, item);
    }
    return knowable;
  }

  return readFile(main);
}

/** Arguments are a map, or one line of `name=value`. */
function argumentOf(args: Value | undefined, name: string): Value | undefined {
  if (args instanceof Dict) return args.get(name)?.value;
  if (typeof args !== 'string') return undefined;
  const match = new RegExp(`(?:^|\\s)${name}=(?:"([^"]*)"|'([^']*)'|((?:\\{\\{[^}]*\\}\\}|\\S)+))`).exec(args);
  return match?.[1] ?? match?.[2] ?? match?.[3];
}

/** A template that goes straight into kubectl, and never to a file. */
function pipedTemplate(argument: (module: string, name: string) => Value | undefined): string | undefined {
  for (const module of APPLYING_MODULES) {
    const input = argument(module, 'stdin') ?? argument(module, 'definition');
    const name = typeof input === 'string' ? PIPED_TEMPLATE.exec(input)?.[1] : undefined;
    if (name) return `{{ ${name} }}`;
  }
  return undefined;
}

/** `slurp` of a file that the role has just written gives that template's output. */
function readBack(template: string, register: Value | undefined): Action | undefined {
  if (typeof register !== 'string' || !/^[\w./-]+$/.test(template)) return undefined;
  const content = `{{ lookup('template', '${template}', convert_data=false) | b64encode }}`;
  return { kind: 'facts', facts: Dict.of([[register, Dict.of([['content', content]])]]) };
}

function readLoop(keys: Map<string, Value>): Task['loop'] {
  const [key, items] = [...keys].find(([name]) => name === 'loop' || name.startsWith('with_')) ?? [];
  if (items === undefined) return undefined;
  const variable = argumentOf(keys.get('loop_control'), 'loop_var');
  const kind = key === 'loop' || key === 'with_items' || key === 'with_list' || key === 'with_dict' ? key : 'other';
  return { kind, items, variable: typeof variable === 'string' ? variable : 'item' };
}

function withoutFacts(tasks: Task[]): Task[] {
  return tasks.flatMap((task) => {
    if (task.action.kind !== 'block') return task.action.kind === 'facts' ? [] : [task];
    return [{ ...task, action: { kind: 'block', tasks: withoutFacts(task.action.tasks) } }];
  });
}
