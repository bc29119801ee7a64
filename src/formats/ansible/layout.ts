/** Where roles and templates lie among the opened files. */
import type { Files } from '../../data/files.ts';
import type { Entry } from '../addon.ts';
import { ADDON_FOLDERS, SHARED_ROLES } from './kubespray.ts';
import { baseName, folderOf, foldersAbove, isVariablesName, isWithin, joinPaths } from './paths.ts';

const ROLE_FILE = /^(?:(.*?)\/)??(tasks|defaults)\/main(?:\.ya?ml|\/.+)?$/;
const TEMPLATE_FILE = /^(?:(.*?)\/)??templates\//;

export function findEntries(files: Files): Entry[] {
  // A Jinja file that a Helm chart carries is that chart's data.
  const paths = [...files.keys()]
    .filter((path) => !foldersAbove(path).some((at) => files.has(joinPaths(at, 'Chart.yaml'))))
    .sort();
  const shared = sharedRoles(paths);
  const roles = findRoles(paths, shared.size > 0);
  const entries = [...roles].map((path) => {
    const checkout = foldersAbove(path).find((folder) => shared.has(folder));
    const title = checkout ? path.slice(checkout.length + 1) : path || 'Role';
    return { path, title, isAddon: checkout !== undefined && ADDON_FOLDERS.some((at) => isWithin(title, at)) };
  });
  const addons = entries.filter(({ isAddon }) => isAddon);
  const isLoose = (path: string): boolean => path.endsWith('.j2') && !foldersAbove(path).some((at) => roles.has(at));
  const loose = paths.filter(isLoose).map((path): Entry => ({ path, title: path, includesNeighbours: true }));
  const offered = (addons.length ? addons : entries).map(({ path, title }) => ({ path, title }));
  return addons.length ? offered : [...offered, ...loose];
}

/** A role has templates. In a checkout it has tasks too: without them, one of its templates was picked alone. */
function findRoles(paths: string[], isCheckout: boolean): Set<string> {
  const tasked = new Set(rolesWith('tasks', paths));
  const roles = paths.flatMap((path) => {
    const root = roleOfTemplate(path);
    return root !== undefined && (tasked.has(root) || (path.endsWith('.j2') && !isCheckout)) ? [root] : [];
  });
  return new Set(roles);
}

function rolesWith(folder: 'tasks' | 'defaults', paths: Iterable<string>): string[] {
  return [...paths].flatMap((path) => {
    const [, root = '', found] = ROLE_FILE.exec(path) ?? [];
    return found === folder ? [root] : [];
  });
}

/** Kubespray's roles of cluster-wide defaults, keyed by the folder that contains each. */
function sharedRoles(paths: Iterable<string>): Map<string, string> {
  const roots = rolesWith('defaults', paths).filter((root) => SHARED_ROLES.includes(baseName(root)));
  return new Map(roots.map((root) => [folderOf(root), root]));
}

/** The folder whose `templates` holds this file. */
export function roleOfTemplate(path: string): string | undefined {
  const match = TEMPLATE_FILE.exec(path);
  return match ? (match[1] ?? '') : undefined;
}

/** Kubespray's role of defaults for the whole cluster, where this role lies in a checkout. */
export function findSharedRole(files: Files, root: string): string | undefined {
  const shared = sharedRoles(files.keys());
  return foldersAbove(root).flatMap((folder) => shared.get(folder) ?? [])[0];
}

/** What Ansible loads for one folder of a role: its `main` file, or else all that its `main` folder holds. */
export function mainFiles(files: Files, root: string, folder: string, name = 'main'): string[] {
  const main = joinPaths(root, folder, name);
  const single = ['.yml', '.yaml', '.json', ''].map((ending) => main + ending).find((path) => files.has(path));
  return single ? [single] : [...files.keys()].filter((path) => isWithin(path, main) && isVariablesName(path)).sort();
}

/**
 * Given the absolute path of a role or template inside a Kubespray checkout on disk, finds the checkout's `roles`
 * folder. It also returns the path as an entry, that is, starting with `roles/`.
 */
export function findCheckout(
  path: string,
  isFolder: (path: string) => boolean,
): { roles: string; entry: string } | undefined {
  const steps = path.replace(/[\\/]+$/, '').split(/[\\/]/);
  for (let length = steps.length - 1; length > 0; length--) {
    const roles = steps.slice(0, length).join('/');
    if (SHARED_ROLES.some((name) => isFolder(`${roles}/${name}/defaults`))) {
      return { roles, entry: ['roles', ...steps.slice(length)].join('/') };
    }
  }
  return undefined;
}
