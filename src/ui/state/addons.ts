import { addAddon as withAddon } from '../../project/add-addon.ts';
import { withAddonKeys, withKubeVersion, withLayerText, withoutAddon, withSource } from '../../project/edit.ts';
import type { AddonSpec } from '../../project/project.ts';
import type { Source } from '../../sources/source.ts';
import { engine } from '../worker/engines.ts';
import { announceUndoable, commit } from './history.ts';
import { type EditedLayer, editedLayer, editedScope } from './layers.ts';
import { selectAddon } from './navigation.ts';
import { currentEnvironmentName } from './selectors.ts';
import { getState } from './store.ts';

/** Sets the version of the environment on screen. */
export function setKubeVersion(kubeVersion: string): void {
  commit((project) => withKubeVersion(project, currentEnvironmentName(getState()), kubeVersion));
}

export async function addAddon(source: Source): Promise<void> {
  const { name, version, startingValues: values } = await engine.call('identify', source);
  const { project } = getState();
  if (!project) return;
  const added = withAddon(project, { source, name, version, values });
  // Selected first, so that its text is the first to be rendered.
  selectAddon(added.key);
  commit(() => added.project);
}

export function removeAddon(key: string): void {
  commit((project) => withoutAddon(project, key));
  announceUndoable(`Removed ${key}.`);
}

/** Moves an addon to other files or another version, in the scope that edits go to. */
export function changeSource(key: string, source: Source, version: string): void {
  const state = getState();
  const environment = editedScope(state) === 'environment' ? currentEnvironmentName(state) : undefined;
  commit((project) => withSource(project, { key, environment }, source, version));
}

/** Replaces the text being edited. `typedAt` names the control that is being typed in. */
export function setValuesText(text: string, typedAt?: string): void {
  const layer = editedLayer(getState());
  if (!layer) return;
  commit((project) => withLayerText(project, layer.place, layer.file, text), typedAt && `${layer.file}/${typedAt}`);
}

/** Starts a layer afresh, so that no credential is asked for that its earlier text held. */
export function replaceValues({ place, file }: EditedLayer, text: string, notice: string): void {
  commit((project) => withAddonKeys(withLayerText(project, place, file, text), place, { leftOut: undefined }));
  announceUndoable(notice);
}

/** Sets keys of the addon on screen, in the scope that edits go to. `undefined` removes a key. */
export function changeSettings(change: Partial<AddonSpec>, typedAt?: string): void {
  const place = editedLayer(getState())?.place;
  if (place) commit((project) => withAddonKeys(project, place, change), typedAt && `${place.key}/${typedAt}`);
}
