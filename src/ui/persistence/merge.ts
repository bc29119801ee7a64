import { InputError } from '../../data/input-error.ts';
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withoutValue } from '../../data/update.ts';
import { setValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { AddonEntry, Workspace } from '../../project/project.ts';

/** A workspace now, and when this tab last agreed with the storage. */
interface Versions {
  before: Workspace | undefined;
  now: Workspace;
}

/** Takes in what another tab stored. An addon follows the storage if it changed there and not here, and keeps its secrets. */
export function mergeWorkspaces(ours: Versions, stored: Versions): Workspace {
  const find = (workspace: Workspace | undefined, key: string): AddonEntry | undefined =>
    workspace?.addons.find((entry) => entry.key === key);
  const followed = stored.now.addons.flatMap((entry) => {
    const own = find(ours.now, entry.key);
    if (own !== find(ours.before, entry.key)) return own ?? [];
    if (!own) return entry;
    return JSON.stringify(entry) === JSON.stringify(find(stored.before, entry.key))
      ? own
      : withUnstoredParts(entry, own);
  });
  const added = ours.now.addons.filter((entry) => !ours.before?.addons.includes(entry) && !find(stored.now, entry.key));
  const { kubeVersion } = ours.now.kubeVersion === ours.before?.kubeVersion ? stored.now : ours.now;
  return { kubeVersion, addons: [...followed, ...added] };
}

/** The storage never saw this tab's secrets, nor its text while that does not parse. */
function withUnstoredParts(stored: AddonEntry, own: AddonEntry): AddonEntry {
  try {
    const [ours, theirs] = [readValues(own.values, 'go'), readValues(stored.values, 'go')];
    const values = stored.missingSecrets.reduce((text, path) => {
      const secret = getAt(ours, path);
      const belongs = secret !== undefined && getAt(theirs, path) === undefined && isSameItem(ours, theirs, path);
      return belongs ? setValue(text, path, secret, 'go') : text;
    }, stored.values);
    return { ...stored, values };
  } catch (error) {
    if (error instanceof InputError) return own;
    throw error;
  }
}

/** Items of a list move, so a secret goes back into one only if the rest of that item is the same. */
function isSameItem(ours: JsonObject, theirs: JsonObject, secret: Path): boolean {
  const item = secret.slice(0, secret.findLastIndex((step) => typeof step === 'number') + 1);
  if (!item.length || item.length === secret.length) return true;
  return jsonEqual(getAt(withoutValue(ours, secret), item), getAt(theirs, item));
}
