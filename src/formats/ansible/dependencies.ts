/** Finds the other roles that a role depends on or includes. */
import type { Files } from '../../data/files.ts';
import { Dict, List, type Value } from '../../template/jinja/index.ts';
import { mainFiles } from './layout.ts';
import { baseName, foldersAbove, joinPaths } from './paths.ts';
import { isVaulted, type RoleFiles, type VariablesFile } from './source.ts';

/** The keys that Ansible reserves in an entry of `dependencies`. Any other key is an argument of the role. */
const KEYWORD =
  /^(role|name|src|version|scm|when|vars|tags|become\w*|delegate_\w+|run_once|environment|ignore_\w+|no_log|check_mode|diff|collections)$/;

export interface RoleVariables {
  root: string;
  /** Lowest precedence first, as are `vars`. */
  defaults: VariablesFile[];
  vars: VariablesFile[];
  /** The files that are encrypted as a whole. */
  sealed: string[];
}

export interface Dependency {
  name: string;
  when: Value | undefined;
  args: Dict;
}

export function readRoleVariables(source: RoleFiles, root: string): RoleVariables {
  const [defaults = [], vars = []] = ['defaults', 'vars'].map((part) => mainFiles(source.files, root, part));
  const sealed = [...defaults, ...vars].filter((path) => isVaulted(source.text(path)));
  const read = (paths: string[]): VariablesFile[] =>
    paths.filter((path) => !sealed.includes(path)).map((path) => source.variables(path));
  return { root, defaults: read(defaults), vars: read(vars), sealed };
}

/** Where the tasks within these roles look for files. */
export function sourceWithin(source: RoleFiles, roles: readonly RoleVariables[]): RoleFiles {
  return roles.reduce((outer, { root }) => outer.within(root), source);
}

export function dependenciesOf(source: RoleFiles, root: string): Dependency[] {
  const [path] = mainFiles(source.files, root, 'meta');
  const meta = path ? source.yaml(path) : null;
  const list = meta instanceof Dict ? meta.get('dependencies')?.value : null;
  return (list instanceof List ? list.values() : []).flatMap((item) => {
    const entry = item instanceof Dict ? item : Dict.of([['role', item]]);
    const [name, vars] = [(entry.get('role') ?? entry.get('name'))?.value, entry.get('vars')?.value];
    const inline = entry.entries().filter(([key]) => !KEYWORD.test(String(key)));
    const args = new Dict([...(vars instanceof Dict ? vars.entries() : []), ...inline]);
    return typeof name === 'string' ? [{ name, when: entry.get('when')?.value, args }] : [];
  });
}

/**
 * Looks for a role by name in each folder above the file that asks for it. In a collection, the name has the
 * collection's as a prefix.
 */
export function findRole(files: Files, name: string, from: string): string | undefined {
  const names = new Set([name, /^\w+\.\w+\.\w+$/.test(name) ? baseName(name.replaceAll('.', '/')) : name]);
  return [...names]
    .flatMap((each) => foldersAbove(from).map((folder) => joinPaths(folder, each)))
    .find((root) => ['tasks', 'defaults', 'vars', 'meta'].some((part) => mainFiles(files, root, part).length));
}

/** These roles and all their dependencies, with each dependency before the role that needs it. */
export function withDependencies(source: RoleFiles, roots: readonly string[]): string[] {
  const seen = new Set<string>();
  const ordered: string[] = [];
  const visit = (root: string): void => {
    if (seen.has(root)) return;
    seen.add(root);
    for (const { name } of dependenciesOf(source, root)) {
      const found = findRole(source.files, name, root);
      if (found !== undefined) visit(found);
    }
    ordered.push(root);
  };
  roots.forEach(visit);
  return ordered;
}
