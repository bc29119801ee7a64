import type { ValuesInput } from '../../addon.ts';
import { flattenInventory } from '../inventory/flatten.ts';
import { splitInventory } from '../inventory/inventory.ts';
import { KUBE_VERSION, spellKubeVersion } from '../kube-version.ts';
import type { Reach } from '../reach.ts';
import type { Role } from '../role.ts';
import { sealedRemark } from '../vault.ts';
import { assign, parseAssignment, readAssigned } from './set.ts';
import { readWritten, type Variables, type Written, writeString, writeVariables } from './written.ts';

/** An inventory lies below the values files, and those below `--set`. Each replaces whole variables. */
export function combineValues(role: Role, reach: Reach, { files, set }: ValuesInput): string {
  const { inventory, others, sealed } = splitInventory(files);
  const [first] = others;
  if (first && files.length === 1 && !set.length) {
    readWritten(first);
    return first.text;
  }
  const flat = inventory && flattenInventory(inventory, role);
  const variables: Variables = new Map([
    ...(flat?.variables ?? []),
    ...others.flatMap((file) => [...readWritten(file)]),
  ]);
  for (const argument of set) {
    const { path, text } = parseAssignment(argument);
    const name = writeString(String(path[0]));
    const value = name === KUBE_VERSION ? writeString(spellKubeVersion(role, reach, text)) : readAssigned(text);
    const before = variables.get(name) ?? (path.length > 1 ? writtenDefault(role, name) : undefined);
    variables.set(name, assign(before, path.slice(1), value));
  }
  return asComments([...sealed.map(sealedRemark), ...(flat?.remarks ?? [])]) + writeVariables(variables);
}

export function asComments(remarks: readonly string[]): string {
  return remarks.map((remark) => `# ${remark.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}\n`).join('');
}

function writtenDefault({ defaults, vars }: Role, name: string): Written | undefined {
  const file = [...defaults, ...vars].findLast(({ variables }) => variables.get(name));
  return file && readWritten(file).get(name);
}
