/** Tells an inventory's files from plain values files, and reads them. */
import type { TextFile } from '../../../data/files.ts';
import { InputError } from '../../../data/input-error.ts';
import { CONTROL_PLANE_GROUP } from '../kubespray.ts';
import { baseName, folderOf, foldersAbove, isVariablesName } from '../paths.ts';
import { isVaulted, reading } from '../source.ts';
import { readWritten, textOf, type Variables, type Written } from '../values/written.ts';
import { type Group, Groups } from './groups.ts';
import { LINE_END, readIniInventory, SECTION } from './ini.ts';

const VARIABLES_FOLDER = /(?:^|\/)(group|host)_vars\/([^/]+?)(?:\/.+|\.ya?ml|\.json)?$/;
/** Files to ignore in an inventory: notes, backups, and what Kubespray keeps there. */
const PASSED_OVER = /(\.(md|rst|bak|orig|retry|cfg|creds)|~)$|(^|\/)(credentials|artifacts|patches)\/[^/]+$/;

/** What the `group_vars` and `host_vars` in one folder hold, by group and by host. */
interface VariablesFolder {
  groupFiles: Map<string, Variables>;
  hostFiles: Map<string, Variables>;
}

export interface Inventory {
  groups: Groups;
  /** The folders next to a list of hosts come first. Any others follow, and rank as a playbook's folders do. */
  folders: VariablesFolder[];
}

/** Whether this file lists hosts, as INI or as YAML. */
export function isInventory(file: TextFile): boolean {
  return !VARIABLES_FOLDER.test(file.name) && !PASSED_OVER.test(file.name) && (isIni(file) || isYamlInventory(file));
}

function isIni({ name, text }: TextFile): boolean {
  if (/\.(ya?ml|json)$/.test(name)) return false;
  const lines = text.split(LINE_END).filter((line) => /^\s*[^\s#;]/.test(line));
  return name.endsWith('.ini') || (lines.some((line) => SECTION.test(line)) && !/^\S+:(\s|$)/.test(lines[0] ?? ''));
}

function isYamlInventory(file: TextFile): boolean {
  const root = /\b(hosts|children)"?\s*:/.test(file.text) && variablesIn(file);
  if (!root) return false;
  const isGroup = (group: Written): boolean =>
    group === 'null' ||
    (group instanceof Map &&
      [...group].every(([key, part]) => ['hosts', 'children', 'vars'].includes(key) && !Array.isArray(part)));
  const isNamedSo = root.has('all') || root.has(CONTROL_PLANE_GROUP) || /hosts|inventory/.test(baseName(file.name));
  return isNamedSo && root.size > 0 && [...root.values()].every(isGroup);
}

function variablesIn(file: TextFile): Variables | undefined {
  try {
    return readWritten(file);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/**
 * Whether a file in an inventory's folder holds variables. One with a YAML or JSON name always counts, so its errors
 * are reported. Any other counts only if it parses.
 */
function holdsValues(file: TextFile): boolean {
  if (VARIABLES_FOLDER.test(file.name)) return isVariablesName(file.name);
  return !PASSED_OVER.test(file.name) && (/\.(ya?ml|json)$/.test(file.name) || variablesIn(file) !== undefined);
}

interface Split {
  inventory: Inventory | undefined;
  /** The plain values files. Without a list of hosts, files of `group_vars` count among them. */
  others: TextFile[];
  /** Files of `group_vars` and `host_vars` that are encrypted as a whole. */
  sealed: string[];
}

export function splitInventory(files: readonly TextFile[]): Split {
  const lists = new Set(files.filter(isInventory));
  const inFolders = new Set(files.filter(({ name }) => VARIABLES_FOLDER.test(name)));
  if (!lists.size && inFolders.size < 2) return { inventory: undefined, others: [...files], sealed: [] };
  const candidates = files.filter((file) => !lists.has(file) && holdsValues(file));
  const sealed = candidates.filter((file) => inFolders.has(file) && isVaulted(file)).map(({ name }) => name);
  const values = candidates.filter(({ name }) => !sealed.includes(name));
  if (!lists.size) return { inventory: undefined, others: values, sealed };

  const groups = new Groups();
  for (const file of lists) {
    if (isIni(file)) reading(file, (text) => readIniInventory(text, groups));
    else reading(file, () => readYamlGroups(readWritten(file), groups));
  }
  const folders = readFolders(
    values.filter((file) => inFolders.has(file)),
    [...lists],
  );
  return { inventory: { groups, folders }, others: values.filter((file) => !inFolders.has(file)), sealed };
}

function readFolders(files: TextFile[], lists: TextFile[]): VariablesFolder[] {
  const empty = (): VariablesFolder => ({ groupFiles: new Map(), hostFiles: new Map() });
  const byPlace = new Map(lists.map(({ name }) => [folderOf(name), empty()]));
  const places = new Set(files.flatMap(({ name }) => foldersAbove(name)));
  // Ansible walks each folder by name, so that `a/x.yml` comes before `a-b.yml`.
  const keyOf = ({ name }: TextFile): string => name.replaceAll('/', '\0');
  for (const file of files.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
    const [within = '', kind, owner = ''] = VARIABLES_FOLDER.exec(file.name) ?? [];
    const place = file.name.slice(0, -within.length);
    // If a group or host has both a folder and a file, Ansible reads only the folder.
    if (baseName(folderOf(file.name)) === `${kind}_vars` && places.has(`${folderOf(file.name)}/${owner}`)) continue;
    const folder = byPlace.get(place) ?? empty();
    byPlace.set(place, folder);
    const byOwner = kind === 'group' ? folder.groupFiles : folder.hostFiles;
    byOwner.set(owner, new Map([...(byOwner.get(owner) ?? []), ...readWritten(file)]));
  }
  return [...byPlace.values()];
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
