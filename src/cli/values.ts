import { dirname, join, sep } from 'node:path';
import type { TextFile } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { checkValuesSize } from '../data/limits.ts';
import { decodeText } from '../data/text.ts';
import type { Addon } from '../formats/addon.ts';
import { isInventory } from '../formats/ansible/inventory/inventory.ts';
import type { Context } from './context.ts';
import { readFiles, readInput } from './read-files.ts';
import { isFolder } from './source.ts';

const VARIABLE_FOLDERS = ['group_vars', 'host_vars'];

/** The files that one `-f` stands for. As in Ansible, an inventory brings the variable folders beside it. */
export async function readValuesFiles(path: string, { format }: Addon, context: Context): Promise<TextFile[]> {
  if (path === '-') return [toText('standard input', await readInput(context.stdin()))];
  if (isFolder(path) && format !== 'ansible')
    throw new InputError('this is a folder; give -f a values file', { file: path });
  const files = readTexts(path);
  if (format !== 'ansible' || isFolder(path) || !files.some(isInventory)) return files;
  const beside = VARIABLE_FOLDERS.map((name) => join(dirname(path), name)).filter(isFolder);
  return [...files, ...beside.flatMap(readTexts)];
}

function readTexts(path: string): TextFile[] {
  const inFolder = isFolder(path);
  return [...readFiles(path)].map(([name, bytes]) =>
    toText((inFolder ? join(path, name) : path).replaceAll(sep, '/'), bytes),
  );
}

function toText(name: string, bytes: Uint8Array): TextFile {
  checkValuesSize(bytes, name);
  return { name, text: decodeText(bytes) };
}
