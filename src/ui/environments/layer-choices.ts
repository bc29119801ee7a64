import { isTextLayer } from '../../data/layer.ts';
import { fileOf } from '../../project/in-place/pointer.ts';
import type { Installation, Scope } from '../../project/resolve.ts';
import { layerOf } from '../state/layers.ts';
import { currentInstallation } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

export const ALL_ENVIRONMENTS = 'All environments';

/** A values file that edits can go to. It may not exist yet. */
export interface LayerChoice {
  scope: Scope;
  file: string;
  /** The scope's name, or the file's where that does not tell it from the others. */
  label: string;
}

const known = new WeakMap<Installation, LayerChoice[]>();

/** The layers of the addon on screen that can be edited, the lowest first. */
export function layerChoices(state: State): LayerChoice[] {
  const installation = currentInstallation(state);
  if (!installation) return [];
  const { environment, layers } = installation;
  const scopes: Scope[] = environment === undefined ? ['shared'] : ['shared', 'environment'];
  const choices =
    known.get(installation) ??
    scopes.flatMap((scope) => {
      const written = layers.filter((layer) => layer.scope === scope && isTextLayer(layer)).map(({ name }) => name);
      if (!written.length && installation.isInPlace && layers.some(isTextLayer)) return [];
      const files = [...new Set([...written, layerOf(state, installation, scope).file])];
      const name = scope === 'shared' ? state.project?.spec.environments && ALL_ENVIRONMENTS : environment;
      const labelOf = (file: string): string => {
        const shorter = [baseName, fileOf].find((shorten) =>
          files.every((other) => other === file || shorten(other) !== shorten(file)),
        );
        const short = shorter?.(file) ?? file;
        return name && files.length === 1 ? name : [name, short].filter(Boolean).join(': ');
      };
      return files.map((file) => ({ scope, file, label: labelOf(file) }));
    });
  known.set(installation, choices);
  return choices;
}

function baseName(name: string): string {
  return fileOf(name).replace(/.*\//, '');
}

/** False for a project with no environment and an addon with one values file, where layers need not be shown. */
export function hasLayers(state: State): boolean {
  return state.project?.spec.environments !== undefined || layerChoices(state).length > 1;
}

/** A layer's label as it is written in the middle of a sentence. */
export function inSentence(label: string): string {
  return label.replace(ALL_ENVIRONMENTS, ALL_ENVIRONMENTS.toLowerCase());
}
