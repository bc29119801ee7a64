import type { Files, TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { readRoleVariables, withDependencies } from './dependencies.ts';
import { findSharedRole, mainFiles, roleOfTemplate } from './layout.ts';
import { baseName, folderOf, isWithin, joinPaths } from './paths.ts';
import { RoleFiles, type VariablesFile } from './source.ts';
import { type RoleTasks, readTasks } from './tasks/read.ts';
import type { Task } from './tasks/task.ts';

/** A role, or one template with whatever role lies around it. */
export interface Role {
  name: string;
  root: string;
  source: RoleFiles;
  /** The template, when only one was opened. */
  lone: TextFile | undefined;
  templates: TextFile[];
  /** The templates of the roles that it includes or depends on. */
  borrowed: TextFile[];
  tasks: Task[];
  /** The defaults of all roles involved. Like `vars`, they are ordered from the lowest precedence to the highest. */
  defaults: VariablesFile[];
  vars: VariablesFile[];
  /** Those of `defaults` and `vars` that only the tasks of an included role see. */
  unexposed: Set<VariablesFile>;
  /** Files of variables that are encrypted as a whole. */
  sealed: string[];
  inCheckout: boolean;
}

export function loadRole(files: Files, entry: string, name: string): Role {
  const source = new RoleFiles(files, rootOf(files, entry));
  const { root } = source;
  const lone = files.has(entry) ? source.text(entry) : undefined;
  const templates = lone ? [lone] : templatesOf(source, root);
  if (!templates.length) throw new InputError('this role has no templates', { file: entry || name });
  const { tasks, entered, exposed } = tasksOf(source, entry, name);
  const visible = visibleRoles(source, exposed);
  const [hidden = [], shown = []] = [[...entered.keys()].filter((at) => !visible.includes(at)), visible].map((roots) =>
    roots.map((at) => entered.get(at) ?? readRoleVariables(source, at)),
  );
  const all = [...hidden, ...shown];
  return {
    name: lone ? baseName(entry).replace(/(\.ya?ml)?\.j2$/, '') : baseName(root) || name,
    root,
    source,
    lone,
    templates,
    borrowed: [...entered.keys()].flatMap((at) => templatesOf(source, at)),
    tasks,
    defaults: all.flatMap(({ defaults }) => defaults),
    vars: all.flatMap(({ vars }) => vars),
    unexposed: new Set(hidden.flatMap(({ defaults, vars }) => [...defaults, ...vars])),
    sealed: all.flatMap(({ sealed }) => sealed),
    inCheckout: findSharedRole(files, root) !== undefined,
  };
}

/**
 * Picks all files of the role and of the roles that it runs, and only the variable files of other roles that it can
 * see.
 */
export function selectRole(files: Files, entry: string): Files {
  const source = new RoleFiles(files, rootOf(files, entry));
  const { entered, exposed } = tasksOf(source, entry, '');
  const running = [source.root, ...entered.keys()];
  const needed = new Set(
    [...visibleRoles(source, exposed), ...running].flatMap((at) =>
      ['defaults', 'vars', 'meta'].flatMap((part) => mainFiles(files, at, part)),
    ),
  );
  const parts = ['templates', 'files', ...(files.has(entry) ? [] : ['tasks', 'vars', 'meta'])];
  const folders = running.flatMap((root) => parts.map((part) => joinPaths(root, part)));
  const isOwn = (path: string): boolean =>
    folders.some((folder) => isWithin(path, folder)) ||
    path === joinPaths(source.root, 'values.schema.json') ||
    // A template outside any role may include whatever lies beside it.
    (files.has(entry) && isWithin(path, folderOf(entry)));
  return new Map([...files].filter(([path]) => needed.has(path) || isOwn(path)));
}

function rootOf(files: Files, entry: string): string {
  return files.has(entry) ? (roleOfTemplate(entry) ?? folderOf(entry)) : entry;
}

function tasksOf(source: RoleFiles, entry: string, name: string): RoleTasks {
  return source.files.has(entry) ? { tasks: [], entered: new Map(), exposed: new Set() } : readTasks(source, name);
}

function templatesOf(source: RoleFiles, root: string): TextFile[] {
  const folder = joinPaths(root, 'templates');
  const paths = [...source.files.keys()].filter((path) => isWithin(path, folder) && !baseName(path).startsWith('.'));
  return paths.sort().map((path) => source.text(path));
}

/** The shared role of a checkout, the imported roles, the dependencies, and last the role itself. */
function visibleRoles(source: RoleFiles, exposed: ReadonlySet<string>): string[] {
  const shared = findSharedRole(source.files, source.root);
  const others = withDependencies(source, [...exposed, source.root]).filter((at) => at !== source.root);
  return [...new Set([...(shared === undefined ? [] : [shared]), ...others, source.root])];
}
