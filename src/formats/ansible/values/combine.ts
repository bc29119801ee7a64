import { isTextLayer, type Layer, type SetFlag } from '../../../data/layer.ts';
import { flattenInventory } from '../inventory/flatten.ts';
import { splitInventory } from '../inventory/inventory.ts';
import { KUBE_VERSION, spellKubeVersion } from '../kube-version.ts';
import type { Reach } from '../reach.ts';
import type { Role } from '../role.ts';
import { sealedRemark } from '../vault.ts';
import { assign, parseAssignment, readAssigned } from './set.ts';
import { readWritten, type Variables, type Written, writeString, writeVariables } from './written.ts';

/**
 * Merges the layers into one text. An inventory has the lowest precedence, and a later layer replaces whole variables.
 */
export function combineValues(role: Role, reach: Reach, layers: readonly Layer[]): string {
  const { inventory, others, sealed } = splitInventory(layers.filter(isTextLayer));
  const [first] = others;
  if (first && layers.length === 1) {
    readWritten(first);
    return first.text;
  }
  const flat = inventory && flattenInventory(inventory, role);
  const variables: Variables = new Map(flat?.variables);

  function applyAssignment(assignment: string, flag: SetFlag): void {
    const { path, text } = parseAssignment(assignment, flag);
    const name = writeString(String(path[0]));
    const value =
      name === KUBE_VERSION && flag !== 'setJson'
        ? writeString(spellKubeVersion(role, reach, text))
        : readAssigned(text, flag);
    const before = variables.get(name) ?? (path.length > 1 ? writtenDefault(role, name) : undefined);
    variables.set(name, assign(before, path.slice(1), value));
  }

  for (const layer of layers) {
    if (!isTextLayer(layer)) for (const assignment of layer.assignments) applyAssignment(assignment, layer.flag);
    else if (others.includes(layer)) for (const [name, value] of readWritten(layer)) variables.set(name, value);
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
