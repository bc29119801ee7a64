/** Where roles and templates lie among the opened files. */
import type { Files } from '../../data/files.ts';
import type { Entry } from '../addon.ts';
import { ADDON_FOLDERS, SHARED_ROLES } from './kubespray.ts';
import { baseName, folderOf, isVariablesName, isWithin, joinPaths } from './paths.ts';

const ROLE_FILE = /^(?:(.*?)\/)??(tasks|defaults|vars|meta)\/main(?:\.ya?ml|\/.+)?$/;
const TEMPLATE_FILE = /^(?:(.*?)\/)??templates\//;

export function findEntries(files: Files): Entry[] {
  const paths = [...files.keys()].sort();
  const roles = findRoles(paths);
  const entries = roles.map((path) => {
    const shared = findSharedRole(files, path);
    return { path, title: shared === undefined ? path || 'Role' : path.slice(shared.lastIndexOf('/') + 1) };
  });
  const addons = entries.filter(({ path, title }) => path !== title && ADDON_FOLDERS.some((at) => isWithin(title, at)));
  if (addons.length) return addons;
  const roleSet = new Set(roles);
  const isLoose = (path: string): boolean => path.endsWith('.j2') && !roleSet.has(roleOfTemplate(path) ?? path);
  return [...entries, ...paths.filter(isLoose).map((path) => ({ path, title: path }))];
}

/** A role has templates. In a checkout it has tasks too: without them, one of its templates was picked alone. */
function findRoles(paths: string[]): string[] {
  const tasked = new Set<string>();
  let isCheckout = false;
  for (const path of paths) {
    const [, root = '', folder] = ROLE_FILE.exec(path) ?? [];
    if (folder === 'tasks') tasked.add(root);
    isCheckout ||= SHARED_ROLES.includes(baseName(root));
  }
  const roles = paths.flatMap((path) => {
    const root = roleOfTemplate(path);
    return root !== undefined && (tasked.has(root) || (path.endsWith('.j2') && !isCheckout)) ? [root] : [];
  });
  return [...new Set(roles)];
}

/** The folder whose `templates` holds this file. */
export function roleOfTemplate(path: string): string | undefined {
  const match = TEMPLATE_FILE.exec(path);
  return match ? (match[1] ?? '') : undefined;
}

/** Kubespray's role of defaults for the whole cluster, where this role lies in a checkout. */
export function findSharedRole(files: Files, root: string): string | undefined {
  for (let folder = root; folder !== ''; ) {
    folder = folderOf(folder);
    const shared = SHARED_ROLES.map((name) => joinPaths(folder, name));
    const found = shared.find((path) => mainFiles(files, path, 'defaults').length);
    if (found) return found;
  }
  return undefined;
}

/** What Ansible loads for one folder of a role: its `main` file, or else all that its `main` folder holds. */
export function mainFiles(files: Files, root: string, folder: string): string[] {
  const main = joinPaths(root, folder, 'main');
  const single = ['.yml', '.yaml', '.json', ''].map((ending) => main + ending).find((path) => files.has(path));
  return single ? [single] : [...files.keys()].filter((path) => isWithin(path, main) && isVariablesName(path)).sort();
}

/**
 * For the absolute path of a role or a template in a Kubespray checkout on disk: the checkout's `roles` folder, and
 * the entry that the path is once that folder's files are named `roles/…`.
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
