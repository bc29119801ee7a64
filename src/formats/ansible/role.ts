import type { Files, TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { Dict, List } from '../../template/jinja/index.ts';
import { findSharedRole, mainFiles, roleOfTemplate } from './layout.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPaths } from './paths.ts';
import { Source, type VariablesFile } from './source.ts';
import { readTasks, type Task } from './tasks/read.ts';

/** A role, or one template with whatever role lies around it. */
export interface Role {
  name: string;
  root: string;
  source: Source;
  /** The template, when only one was opened. */
  lone: TextFile | undefined;
  templates: TextFile[];
  tasks: Task[];
  /** Lowest precedence first, as are `vars`. */
  defaults: VariablesFile[];
  vars: VariablesFile[];
  inCheckout: boolean;
}

export function loadRole(files: Files, entry: string, name: string): Role {
  const isLone = files.has(entry);
  const root = rootOf(files, entry);
  const source = new Source(files, root);
  const lone = isLone ? source.text(entry) : undefined;
  const folder = joinPaths(root, 'templates');
  const paths = [...files.keys()].filter((path) => isWithin(path, folder) && !baseName(path).startsWith('.'));
  if (!lone && !paths.length) throw new InputError('this role has no templates', { file: entry || name });
  const roots = rolesInPlay(source, root);
  const variablesIn = (part: string): VariablesFile[] =>
    roots.flatMap((at) => mainFiles(files, at, part)).map((path) => source.variables(path));
  const [main] = lone ? [] : mainFiles(files, root, 'tasks');
  return {
    name: lone ? baseName(entry).replace(/(\.ya?ml)?\.j2$/, '') : baseName(root) || name,
    root,
    source,
    lone,
    templates: lone ? [lone] : paths.sort().map((path) => source.text(path)),
    tasks: main ? readTasks(source, main) : [],
    defaults: variablesIn('defaults'),
    vars: variablesIn('vars'),
    inCheckout: findSharedRole(files, root) !== undefined,
  };
}

/** The role's own files, and the variables of the roles that run before it. */
export function selectRole(files: Files, entry: string): Files {
  const root = rootOf(files, entry);
  const roots = rolesInPlay(new Source(files, root), root);
  const needed = new Set(
    roots.flatMap((at) => ['defaults', 'vars', 'meta'].flatMap((part) => mainFiles(files, at, part))),
  );
  const folders = ['templates', 'files', ...(files.has(entry) ? [] : ['tasks', 'vars', 'meta'])];
  const isOwn = (path: string): boolean =>
    folders.some((folder) => isWithin(path, joinPaths(root, folder))) ||
    path === joinPaths(root, 'values.schema.json') ||
    // A template outside any role may include whatever lies beside it.
    (files.has(entry) && isWithin(path, folderOf(entry)));
  return new Map([...files].filter(([path]) => needed.has(path) || isOwn(path)));
}

function rootOf(files: Files, entry: string): string {
  return files.has(entry) ? (roleOfTemplate(entry) ?? folderOf(entry)) : entry;
}

/** The shared role of a checkout, then the dependencies, then the role itself. */
function rolesInPlay(source: Source, root: string): string[] {
  const shared = findSharedRole(source.files, root);
  const seen = new Set([shared]);
  const roots = shared === undefined ? [] : [shared];
  const visit = (role: string): void => {
    if (seen.has(role)) return;
    seen.add(role);
    for (const name of dependenciesOf(source, role)) {
      const found = findRole(source.files, name, role);
      if (found !== undefined) visit(found);
    }
    roots.push(role);
  };
  visit(root);
  return roots;
}

function dependenciesOf(source: Source, root: string): string[] {
  const [path] = mainFiles(source.files, root, 'meta');
  const meta = path ? source.yaml(path) : null;
  const list = meta instanceof Dict ? meta.get('dependencies')?.value : null;
  return (list instanceof List ? list.values() : [])
    .map((item) => (item instanceof Dict ? (item.get('role') ?? item.get('name'))?.value : item))
    .filter((name) => typeof name === 'string');
}

/** Only a role with variables or dependencies of its own matters, and it lies in some folder above the asking one. */
function findRole(files: Files, name: string, from: string): string | undefined {
  return foldersAbove(from)
    .map((folder) => joinPaths(folder, name))
    .find((root) => ['defaults', 'vars', 'meta'].some((part) => mainFiles(files, root, part).length));
}
