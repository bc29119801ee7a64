import { InputError } from '../../data/input-error.ts';
import { getAt } from '../../data/path.ts';
import { setValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { AddonEntry, Workspace } from '../../workspace/workspace.ts';

/**
 * Takes in what another tab saved. `base` is this tab's workspace when it last agreed with the storage.
 * An addon that this tab has changed since stays as it is here; any other follows the storage, and keeps its secrets.
 */
export function mergeWorkspaces(base: Workspace, ours: Workspace, theirs: Workspace): Workspace {
  const find = ({ addons }: Workspace, key: string): AddonEntry | undefined =>
    addons.find((entry) => entry.key === key);
  const followed = theirs.addons.flatMap((entry) => {
    const own = find(ours, entry.key);
    if (own !== find(base, entry.key)) return own ?? [];
    return own ? withUnstoredParts(entry, own) : entry;
  });
  const added = ours.addons.filter((entry) => !base.addons.includes(entry) && !find(theirs, entry.key));
  const { kubeVersion } = ours.kubeVersion === base.kubeVersion ? theirs : ours;
  return { kubeVersion, addons: [...followed, ...added] };
}

/** The storage never saw this tab's secrets, nor its text while that does not parse. */
function withUnstoredParts(stored: AddonEntry, own: AddonEntry): AddonEntry {
  try {
    const overrides = readValues(own.values, 'go');
    const values = stored.missingSecrets.reduce((text, path) => {
      const secret = getAt(overrides, path);
      return secret === undefined ? text : setValue(text, path, secret, 'go');
    }, stored.values);
    return { ...stored, values };
  } catch (error) {
    if (error instanceof InputError) return own;
    throw error;
  }
}
