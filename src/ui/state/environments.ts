import { type AddonPlace, specAt, unlessEmpty, withAddonKeys } from '../../project/edit.ts';
import {
  withEnabled,
  withEnvironment,
  withEnvironmentRenamed,
  withoutEnvironment,
} from '../../project/edit-environments.ts';
import { announceUndoable, commit } from './history.ts';
import { editedLayer } from './layers.ts';
import { currentEnvironmentName, currentKey } from './selectors.ts';
import { getState, setState } from './store.ts';

/** Shows one environment, to which edits then go, or the settings that all share. */
export function selectEnvironment(environment: string | undefined): void {
  setState(({ epoch }) => ({ environment, scope: 'environment', layerFile: undefined, epoch: epoch + 1 }));
}

/** With `original`, the new environment is a copy of that one. */
export function addEnvironment(name: string, original?: string): void {
  commit((project) => withEnvironment(project, name, original));
  selectEnvironment(name);
}

export function renameEnvironment(name: string, newName: string): void {
  commit((project) => withEnvironmentRenamed(project, name, newName));
  selectEnvironment(newName);
}

export function removeEnvironment(name: string): void {
  commit((project) => withoutEnvironment(project, name));
  announceUndoable(`Removed the environment ${name}.`);
}

export function switchAddon(place: AddonPlace, enabled: boolean): void {
  commit((project) => withEnabled(project, place, enabled));
}

/** Stops reporting a rule for the addon on screen, in the scope that edits go to. */
export function ignoreRule(rule: string): void {
  const place = editedLayer(getState())?.place;
  if (!place) return;
  commit((project) => withAddonKeys(project, place, { ignore: [...new Set(specAt(project, place).ignore).add(rule)] }));
  announceUndoable(`${rule} is now ignored for ${place.key}${place.environment ? ` in ${place.environment}` : ''}.`);
}

/** Reports a rule again for the addon on screen, whichever scope ignores it. */
export function reportRule(rule: string): void {
  const key = currentKey(getState());
  const places: AddonPlace[] = [{ key }, { key, environment: currentEnvironmentName(getState()) }];
  commit((project) =>
    places.reduce((edited, place) => {
      const others = specAt(edited, place).ignore?.filter((ignored) => ignored !== rule) ?? [];
      return withAddonKeys(edited, place, { ignore: unlessEmpty(others) });
    }, project),
  );
}
