import type { AddonSettings } from '../../formats/addon.ts';
import { freeKey } from '../../project/names.ts';
import type { AddonEntry, AddonSource } from '../../project/project.ts';
import { engine } from '../worker/engines.ts';
import { announceUndoable, commit } from './history.ts';
import { selectAddon } from './navigation.ts';
import { currentEntry } from './selectors.ts';
import { getState } from './store.ts';

export function setKubeVersion(kubeVersion: string): void {
  commit((workspace) => (workspace.kubeVersion === kubeVersion ? workspace : { ...workspace, kubeVersion }));
}

export async function addAddon(source: AddonSource): Promise<void> {
  const { workspace } = getState();
  if (!workspace) return;
  const entry = await engine.call('createEntry', workspace, source);
  // Another addon may have taken the key while the worker answered.
  const key = freeKey(entry.key, getState().workspace?.addons.map((added) => added.key) ?? []);
  // Selected first, so that its text is the first to be rendered.
  selectAddon(key);
  commit((current) => ({ ...current, addons: [...current.addons, { ...entry, key }] }));
}

export function removeAddon(key: string): void {
  commit((workspace) => ({ ...workspace, addons: workspace.addons.filter((entry) => entry.key !== key) }));
  announceUndoable(`Removed ${key}.`);
}

export function updateAddon(key: string, change: Partial<AddonEntry>, typedAt?: string): void {
  commit(
    (workspace) => ({
      ...workspace,
      addons: workspace.addons.map((entry) => (entry.key === key ? { ...entry, ...change } : entry)),
    }),
    typedAt && `${key}/${typedAt}`,
  );
}

export function setValuesText(values: string, typedAt?: string): void {
  const entry = currentEntry(getState());
  if (entry && values !== entry.values) updateAddon(entry.key, { values }, typedAt);
}

/** Starts the values afresh, so that nothing is asked for that the earlier ones held. */
export function replaceValues(entry: AddonEntry, values: string, notice: string): void {
  updateAddon(entry.key, { values, missingSecrets: [] });
  announceUndoable(notice);
}

export function changeSettings(change: AddonSettings, typedAt?: string): void {
  const entry = currentEntry(getState());
  if (!entry) return;
  const given = Object.entries({ ...entry.settings, ...change }).filter(([, value]) => value !== undefined);
  updateAddon(entry.key, { settings: Object.fromEntries(given) }, typedAt);
}
