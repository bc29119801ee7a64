import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { TextFile } from '../data/files.ts';
import { InputError, inFile } from '../data/input-error.ts';
import { checkValuesSize } from '../data/limits.ts';
import { decodeText } from '../data/text.ts';
import { isInventory } from '../formats/ansible/inventory/inventory.ts';
import type { Traits } from '../formats/traits.ts';
import type { Context } from './context.ts';
import { isFolder, readFiles, readInput } from './read-files.ts';

const VARIABLE_FOLDERS = ['group_vars', 'host_vars'];

/** A file that `-f` brought. Its `name` is its path as the user would type it. */
export interface GivenFile extends TextFile {
  /** For a file of an inventory, where names have a meaning: the inventory's folder, and the file's path in it. */
  inventory?: { folder: string; path: string };
}

/** The files that one `-f` stands for. As in Ansible, an inventory brings the variable folders beside it. */
export async function readValuesFiles(path: string, { imports }: Traits, context: Context): Promise<GivenFile[]> {
  const takesInventory = imports === 'inventory';
  if (path === '-') {
    const file = toText('standard input', await readInput(context.stdin()));
    return [takesInventory && isInventory(file) ? { ...file, inventory: { folder: '', path: 'hosts' } } : file];
  }
  if (isFolder(path) && !takesInventory) {
    throw new InputError('this is a folder; give -f a values file', { file: path });
  }
  const files = readTexts(path);
  if (!takesInventory) return files;
  const outer = folderAboveVariables(path);
  if (outer !== undefined || isFolder(path)) return inInventory(files, outer ?? path);
  if (!files.some(isInventory)) return files;
  const beside = VARIABLE_FOLDERS.map((name) => join(dirname(path), name)).filter(isFolder);
  return inInventory([...files, ...beside.flatMap(readTexts)], dirname(path));
}

/** The folder that holds the `group_vars` or `host_vars` in which a path lies. */
function folderAboveVariables(path: string): string | undefined {
  if (VARIABLE_FOLDERS.includes(basename(path))) return dirname(path);
  return dirname(path) === path ? undefined : folderAboveVariables(dirname(path));
}

function inInventory(files: readonly TextFile[], folder: string): GivenFile[] {
  return files.map((file) => ({
    ...file,
    inventory: { folder: resolve(folder), path: relative(folder, file.name).replaceAll(sep, '/') },
  }));
}

function readTexts(path: string): TextFile[] {
  const inFolder = isFolder(path);
  return [...readFiles(path)].map(([name, bytes]) =>
    toText((inFolder ? join(path, name) : path).replaceAll(sep, '/'), bytes),
  );
}

function toText(name: string, bytes: Uint8Array): TextFile {
  checkValuesSize(bytes, name);
  return { name, text: inFile(name, () => decodeText(bytes, { strict: true })) };
}
