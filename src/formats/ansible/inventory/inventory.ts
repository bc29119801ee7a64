/** Tells an inventory's files from plain values files, and reads them. */
import type { TextFile } from '../../../data/files.ts';
import { InputError } from '../../../data/input-error.ts';
import { CONTROL_PLANE_GROUP } from '../kubespray.ts';
import { baseName, isVariablesName } from '../paths.ts';
import { isVaulted, reading } from '../source.ts';
import { readWritten, textOf, type Variables, type Written } from '../values/written.ts';
import { type Group, Groups } from './groups.ts';
import { readIniInventory, SECTION } from './ini.ts';

const VARIABLES_FOLDER = /(?:^|\/)(group|host)_vars\/([^/]+?)(?:\/.+|\.ya?ml|\.json)?$/;
/** Kubespray keeps these beside an inventory. */
const OTHER_FOLDER = /(^|\/)(credentials|artifacts|patches)\//;

export interface Inventory {
  groups: Groups;
  /** What `group_vars` and `host_vars` hold, by group and by host. */
  groupFiles: Map<string, Variables>;
  hostFiles: Map<string, Variables>;
  /** Files that are encrypted as a whole. */
  sealed: string[];
}

/** Whether this file lists hosts, as INI or as YAML. */
export function isInventory(file: TextFile): boolean {
  return !VARIABLES_FOLDER.test(file.name) && (isIni(file) || isYamlInventory(file));
}

function isIni({ name, text }: TextFile): boolean {
  if (/\.(ya?ml|json|md)$/.test(name)) return false;
  const lines = text.split(/\r?\n/).filter((line) => /^\s*[^\s#;]/.test(line));
  return name.endsWith('.ini') || (lines.some((line) => SECTION.test(line)) && !/^\S+:(\s|$)/.test(lines[0] ?? ''));
}

function isYamlInventory(file: TextFile): boolean {
  if (!/\b(hosts|children)"?\s*:/.test(file.text) || !isVariablesName(file.name)) return false;
  let root: Variables;
  try {
    root = readWritten(file);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  const isGroup = (group: Written): boolean =>
    group === 'null' ||
    (group instanceof Map &&
      [...group].every(([key, part]) => ['hosts', 'children', 'vars'].includes(key) && !Array.isArray(part)));
  const isNamedSo = root.has('all') || root.has(CONTROL_PLANE_GROUP) || /hosts|inventory/.test(baseName(file.name));
  return isNamedSo && root.size > 0 && [...root.values()].every(isGroup);
}

/** `others` are the plain values files. Without a list of hosts, files of `group_vars` count among them. */
export function splitInventory(files: readonly TextFile[]): { inventory: Inventory | undefined; others: TextFile[] } {
  const lists = files.filter(isInventory);
  const inFolders = files.filter(({ name }) => VARIABLES_FOLDER.test(name));
  const isFolder = lists.length > 0 || inFolders.length > 1;
  const isValues = ({ name }: TextFile): boolean =>
    !isFolder ||
    (/\.(ya?ml|json)$/.test(name) && !OTHER_FOLDER.test(name)) ||
    (VARIABLES_FOLDER.test(name) && isVariablesName(name));
  if (!lists.length) return { inventory: undefined, others: files.filter(isValues) };

  const inventory: Inventory = { groups: new Groups(), groupFiles: new Map(), hostFiles: new Map(), sealed: [] };
  for (const file of lists) {
    if (isIni(file)) reading(file, (text) => readIniInventory(text, inventory.groups));
    else reading(file, () => readYamlGroups(readWritten(file), inventory.groups));
  }
  for (const file of inFolders.filter(isValues).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const [, kind, owner = ''] = VARIABLES_FOLDER.exec(file.name) ?? [];
    const byOwner = kind === 'group' ? inventory.groupFiles : inventory.hostFiles;
    if (isVaulted(file)) inventory.sealed.push(file.name);
    else byOwner.set(owner, new Map([...(byOwner.get(owner) ?? []), ...readWritten(file)]));
  }
  return {
    inventory,
    others: files.filter((file) => isValues(file) && !lists.includes(file) && !inFolders.includes(file)),
  };
}

function readYamlGroups(written: Written | undefined, groups: Groups, parent?: Group): void {
  for (const [name, body] of mapOf(written)) {
    const group = groups.group(textOf(name));
    for (const [key, part] of mapOf(body)) {
      if (key === 'children') readYamlGroups(part, groups, group);
      else if (key === 'vars') group.variables = new Map([...group.variables, ...mapOf(part)]);
      else for (const [host, variables] of mapOf(part)) groups.addHosts(textOf(host), group, mapOf(variables));
    }
    parent?.children.add(group);
  }
}

/** Ansible lets a single name stand for a map with that one key. */
function mapOf(written: Written | undefined): Variables {
  if (written instanceof Map) return written;
  return new Map(typeof written === 'string' && written !== 'null' ? [[written, 'null']] : []);
}
