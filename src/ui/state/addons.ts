import type { HelmVersion } from '../../formats/addon.ts';
import { addAddon as withAddon } from '../../project/add-addon.ts';
import { withAddonKeys, withHelmVersion, withKubeVersion, withLayerText, withoutAddon } from '../../project/edit.ts';
import type { AddonSpec } from '../../project/project.ts';
import { type Source, sourceId } from '../../sources/source.ts';
import { engine } from '../worker/engines.ts';
import { announceUndoable, commit } from './history.ts';
import { type EditedLayer, editedLayer } from './layers.ts';
import { selectAddon } from './navigation.ts';
import { attempt, dismiss, notify } from './notices.ts';
import { allInstallations, currentEnvironmentName } from './selectors.ts';
import { getState } from './store.ts';
import { dropUnfinished } from './unfinished.ts';

/** Sets the version of the environment on screen. */
export function setKubeVersion(kubeVersion: string): void {
  commit((project) => withKubeVersion(project, currentEnvironmentName(getState()), kubeVersion));
}

/** Sets the version for all charts of the project. */
export function setHelmVersion(helm: HelmVersion): void {
  commit((project) => withHelmVersion(project, helm));
}

/** Adds an addon, or says that the project has it already. Gives its key in both cases. */
export async function addAddon(source: Source): Promise<string | undefined> {
  const key = allInstallations(getState()).find((present) => sourceId(present.source) === sourceId(source))?.key;
  if (key === undefined) return addAnother(source);
  notify({
    id: 'present',
    tone: 'info',
    text: `${key} is already in this project.`,
    actions: [
      { label: 'Go to it', run: () => selectAddon(key) },
      { label: 'Add another', run: () => attempt('The addon could not be added.', () => addAnother(source)) },
    ],
  });
  return key;
}

/** Adds an addon, whether or not the project has one of that source. Gives its key. */
export async function addAnother(source: Source): Promise<string | undefined> {
  const { name, version, startingValues: values } = await engine.call('identify', source);
  const { project } = getState();
  if (!project) return undefined;
  const added = withAddon(project, { source, name, version, values });
  // Selected first, so that its text is the first to be rendered.
  selectAddon(added.key);
  commit(() => added.project);
  dismiss('present');
  return added.key;
}

export function removeAddon(key: string): void {
  commit((project) => withoutAddon(project, key));
  dropUnfinished(key);
  announceUndoable(`Removed ${key}.`);
}

/** Replaces the text being edited. `typedAt` names the control that is being typed in. */
export function setValuesText(text: string, typedAt?: string): void {
  const layer = editedLayer(getState());
  if (!layer) return;
  commit((project) => withLayerText(project, layer.place, layer.file, text), typedAt && `${layer.file}/${typedAt}`);
}

/** Replaces a layer's whole text. It also clears `leftOut`, so that the old text's credentials are not asked for. */
export function replaceValues({ place, file }: EditedLayer, text: string, notice: string): void {
  commit((project) => withAddonKeys(withLayerText(project, place, file, text), place, { leftOut: undefined }));
  dropUnfinished(place.key, [[]]);
  announceUndoable(notice);
}

/** Sets keys of the addon on screen, in the scope that edits go to. `undefined` removes a key. */
export function changeSettings(change: Partial<AddonSpec>, typedAt?: string): void {
  const place = editedLayer(getState())?.place;
  if (place) commit((project) => withAddonKeys(project, place, change), typedAt && `${place.key}/${typedAt}`);
}
