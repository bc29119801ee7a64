/** Reads a role's tasks, with the task files and roles that they include. */
import { InputError } from '../../../data/input-error.ts';
import { analyzeValue, Dict, List, type Value } from '../../../template/jinja/index.ts';
import { printed } from '../attempt.ts';
import { dependenciesOf, findRole, type RoleVariables, readRoleVariables } from '../dependencies.ts';
import { SHARED_ROLES } from '../kubespray.ts';
import { mainFiles } from '../layout.ts';
import { baseName, isWithin, joinPaths } from '../paths.ts';
import { isVaulted, type RoleFiles } from '../source.ts';
import { checkableClauses, readConditions } from './conditions.ts';
import { type Action, mayGive, type Task, without } from './task.ts';
import { WrittenTask } from './written-task.ts';

const MAX_TASK_FILES = 200;
/** A computed file name can match many files, so it is followed only while fewer than this many have been read. */
const MAX_FILES_BEFORE_CHOICE = MAX_TASK_FILES / 2;

export interface RoleTasks {
  tasks: Task[];
  /** The other roles whose tasks run, by root. */
  entered: Map<string, RoleVariables>;
  /** The entered roles whose variables are also visible to the role that includes them. */
  exposed: Set<string>;
}

/** The file whose tasks are being read. */
interface Place {
  source: RoleFiles;
  path: string;
}

/** `ownName` is what the role is called, by which it may include itself. */
export function readTasks(top: RoleFiles, ownName: string): RoleTasks {
  /** Variables that hold what a host answered, which no preview can know. */
  const answers = new Set<string>();
  /** The template that was written to each destination, as the tasks spell them. */
  const written = new Map<Value, string>();
  const open = new Set<string>();
  const entered = new Map<string, RoleVariables>();
  const exposed = new Set<string>();
  /** Ansible runs a dependency once for each set of arguments. */
  const depended = new Set<string>();
  let fileCount = 0;

  function counted(path: string, read: () => Task[]): Task[] {
    if (open.has(path)) return [];
    if (++fileCount > MAX_TASK_FILES) {
      throw new InputError(`the tasks include more than the limit of ${MAX_TASK_FILES} files`, { file: path });
    }
    open.add(path);
    const tasks = read();
    open.delete(path);
    return tasks;
  }

  function readFile(place: Place): Task[] {
    return counted(place.path, () => readList(place.source.yaml(place.path), place));
  }

  function readRole(source: RoleFiles, file = 'main'): Task[] {
    const [path] = mainFiles(source.files, source.root, 'tasks', file.replace(/\.ya?ml$/, ''));
    const before = counted(joinPaths(source.root, 'meta'), () => readDependencies(source));
    return [...before, ...(path ? readFile({ source, path }) : [])];
  }

  function readDependencies(source: RoleFiles): Task[] {
    return dependenciesOf(source, source.root).flatMap(({ name, when, args }) => {
      const id = JSON.stringify([
        name,
        printed(when ?? null),
        args.entries().map(([key, item]) => [String(key), printed(item.value)]),
      ]);
      if (depended.has(id)) return [];
      depended.add(id);
      return [{ action: enter(source, name), when: readConditions(when, answers).plain, vars: args }];
    });
  }

  function enter(from: RoleFiles, name: string, file?: string): Action {
    if (SHARED_ROLES.includes(name)) return { kind: 'block', tasks: [] };
    const isSelf = /^\{\{ *role_name *\}\}$/.test(name) || name === (baseName(from.root) || ownName);
    const root = isSelf ? from.root : findRole(from.files, name, from.root);
    if (root === undefined) return { kind: 'unseen', what: 'role', name };
    const role = entered.get(root) ?? readRoleVariables(from, root);
    if (root !== top.root) entered.set(root, role);
    return { kind: 'block', role, tasks: readRole(from.within(root), file) };
  }

  function readList(list: Value | undefined, place: Place): Task[] {
    return (list instanceof List ? list.values() : []).flatMap((item) =>
      item instanceof Dict ? readTask(new WrittenTask(item), place) : [],
    );
  }

  function readTask(task: WrittenTask, place: Place): Task[] {
    const when = task.keys.get('when');
    const { plain, asksHost } = readConditions(when, answers);
    const isCheckable = !task.isForgiven && !asksHost;
    const action = readInclusion(task, place) ?? readCheck(task) ?? readAction(task);
    const register = task.keys.get('register');
    if (typeof register === 'string' && action?.kind !== 'facts') answers.add(register);
    if (!action) return [];
    const unknowable: Action['kind'][] = [];
    if (asksHost) unknowable.push('facts');
    if (!isCheckable || (action.kind === 'check' && !checkableClauses(when, answers).isWhole)) unknowable.push('check');
    return without(unknowable, [{ action, when: plain, vars: task.vars, loop: task.loop }]);
  }

  function readInclusion(task: WrittenTask, place: Place): Action | undefined {
    const { keys } = task;
    if (keys.has('block')) {
      return { kind: 'block', tasks: [...readList(keys.get('block'), place), ...readList(keys.get('always'), place)] };
    }
    const module = ['include_role', 'import_role'].find((name) => keys.has(name));
    if (module) {
      const [name, file] = ['name', 'tasks_from'].map((key) => task.argument(module, key));
      const action = enter(place.source, printed(name ?? ''), typeof file === 'string' ? file : undefined);
      const isPublic = (task.argument(module, 'public') ?? module === 'import_role') === true;
      if (action.kind === 'block' && action.role && isPublic) exposed.add(action.role.root);
      return action;
    }
    const tasks = task.fileOf('include_tasks', 'import_tasks', 'include');
    if (tasks) return named(place, 'tasks', tasks, (path) => ({ kind: 'block', tasks: readFile({ ...place, path }) }));
    const variables = task.loop?.kind === 'other' ? '' : task.fileOf('include_vars');
    return variables ? named(place, 'vars', variables, (path) => readVariables(place.source, path, task)) : undefined;
  }

  /**
   * Reads the role's file of this name. If the name is computed, the result is a choice among all the files that it
   * could match.
   */
  function named(
    { source, path }: Place,
    folder: string,
    name: string,
    read: (path: string) => Action,
  ): Action | undefined {
    if (!name.includes('{{')) {
      const found = source.find(folder, name, path)?.name;
      return found !== undefined && isWithin(found, source.root) ? read(found) : undefined;
    }
    const base = joinPaths(source.root, folder);
    const short = name.replace(new RegExp(`^\\{\\{ *role_path *\\}\\}/${folder}/`), '');
    const tasks = [...source.files.keys()].sort().flatMap((file): Task[] => {
      const is = file.slice(base.length + 1);
      const isPossible = isWithin(file, base) && /\.(ya?ml|json)$/.test(is) && mayGive(short, is);
      return isPossible && fileCount < MAX_FILES_BEFORE_CHOICE
        ? [{ action: read(file), when: [], pick: { name: short, is } }]
        : [];
    });
    return { kind: 'block', tasks };
  }

  function readCheck(task: WrittenTask): Action | undefined {
    const module = ['fail', 'assert'].find((name) => task.keys.has(name));
    if (!module) return undefined;
    const that = module === 'fail' ? [false] : checkableClauses(task.argument(module, 'that'), answers).clauses;
    const given = task.keys.get('no_log') ? null : (task.argument(module, 'fail_msg') ?? task.argument(module, 'msg'));
    return { kind: 'check', that, message: given ?? task.keys.get('name') ?? '' };
  }

  function readAction(task: WrittenTask): Action | undefined {
    const facts = task.keys.get('set_fact');
    if (facts instanceof Dict) return { kind: 'facts', facts: knowableFacts(facts) };
    const [template, destination] = ['src', 'dest'].map((name) => task.argument('template', name));
    if (typeof template === 'string' && destination !== undefined) written.set(destination, template);
    const slurped = written.get(task.argument('slurp', 'src') ?? null);
    return slurped === undefined ? task.output : readBack(slurped, task.keys.get('register'));
  }

  function knowableFacts(facts: Dict): Dict {
    const knowable = new Dict();
    for (const [name, item] of facts.entries()) {
      if (analyzeValue(item.value).uses.some(({ path }) => answers.has(String(path[0])))) answers.add(String(name));
      else if (name !== 'cacheable') knowable.set(name, item);
    }
    return knowable;
  }

  return { tasks: readRole(top), entered, exposed };
}

function readVariables(source: RoleFiles, path: string, task: WrittenTask): Action {
  if (isVaulted(source.text(path))) return { kind: 'unseen', what: 'vault', name: path };
  const [{ variables }, name] = [source.variables(path), task.argument('include_vars', 'name')];
  return { kind: 'facts', facts: typeof name === 'string' ? Dict.of([[name, variables]]) : variables };
}

/** `slurp` of a file that the role has just written gives that template's output. */
function readBack(template: string, register: Value | undefined): Action | undefined {
  if (typeof register !== 'string' || !/^[\w./-]+$/.test(template)) return undefined;
  const content = `{{ lookup('template', '${template}', convert_data=false) | b64encode }}`;
  return { kind: 'facts', facts: Dict.of([[register, Dict.of([['content', content]])]]) };
}
