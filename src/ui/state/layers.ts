import { LRUCache } from 'lru-cache';
import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { isTextLayer, type Layer } from '../../data/layer.ts';
import { readValues } from '../../data/yaml/values.ts';
import { mergeValues } from '../../formats/traits.ts';
import { type AddonPlace, newLayerPath } from '../../project/edit.ts';
import { specEntries } from '../../project/file/paths.ts';
import type { Installation, Scope, ScopedLayer } from '../../project/resolve.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import type { Combining } from '../form/overrides.ts';
import { currentDescription, currentEnvironmentName, currentInstallation } from './selectors.ts';
import type { State } from './store.ts';

/** The values file that an edit goes to. It may not exist yet, and is then added to the project at the first edit. */
export interface EditedLayer {
  readonly place: AddonPlace;
  readonly file: string;
  readonly text: string;
  /** The installation's other layers: those that this one overrides, and those that override it. */
  readonly below: readonly ScopedLayer[];
  readonly above: readonly ScopedLayer[];
}

/** Whether an edit goes to all environments, or to the one on screen. */
export function editedScope(state: State): Scope {
  if (currentEnvironmentName(state) === undefined) return 'shared';
  const installation = currentInstallation(state);
  const scopes = installation?.isInPlace ? installation.layers.filter(isTextLayer).map(({ scope }) => scope) : [];
  return scopes.includes(state.scope) ? state.scope : (scopes[0] ?? state.scope);
}

/** The index of a scope's last values file, preferring one that no other addon reads. It is -1 if there is none. */
function ownTextIndex({ project }: State, { key, layers }: Installation, scope: Scope): number {
  const others = (project ? specEntries(project.spec) : []).flatMap((entry) =>
    entry.key === key ? [] : (entry.addon.values ?? []),
  );
  const isText = (layer: ScopedLayer): boolean => layer.scope === scope && isTextLayer(layer);
  const own = layers.findLastIndex((layer) => isText(layer) && !others.includes(layer.name));
  return own === -1 ? layers.findLastIndex(isText) : own;
}

/**
 * The file that edits in a scope go to: `wanted` if the scope has it, and else its last. If the last layer consists of
 * `--set` arguments, it is a new file after them, unless the addon is edited in place.
 */
export function layerOf(state: State, installation: Installation, scope: Scope, wanted?: string): EditedLayer {
  const { key, environment, layers } = installation;
  const place = { key, environment: scope === 'environment' ? environment : undefined };
  const end = scope === 'shared' ? layers.filter((layer) => layer.scope === scope).length : layers.length;
  const chosen = layers.findIndex((layer) => layer.scope === scope && layer.name === wanted && isTextLayer(layer));
  const last = installation.isInPlace ? ownTextIndex(state, installation, scope) : end - 1;
  const index = chosen === -1 ? last : chosen;
  const layer = layers[index];
  if (layer?.scope === scope && isTextLayer(layer)) {
    const text = layer.written ?? layer.text;
    return { place, file: layer.name, text, below: layers.slice(0, index), above: layers.slice(index + 1) };
  }
  const file = state.project ? newLayerPath(state.project, place) : '';
  return { place, file, text: '', below: layers.slice(0, end), above: layers.slice(end) };
}

const edited = new WeakMap<Installation, { choice: string; layer: EditedLayer }>();

export function editedLayer(state: State): EditedLayer | undefined {
  const installation = currentInstallation(state);
  if (!installation) return undefined;
  const choice = `${editedScope(state)} ${state.layerFile}`;
  if (edited.get(installation)?.choice !== choice) {
    edited.set(installation, { choice, layer: layerOf(state, installation, editedScope(state), state.layerFile) });
  }
  return edited.get(installation)?.layer;
}

/** The text being edited. */
export function currentText(state: State): string {
  return editedLayer(state)?.text ?? '';
}

/** What the text being edited sets. Undefined while it does not parse, or the addon is not loaded. */
export function currentOverrides(state: State): JsonObject | undefined {
  const description = currentDescription(state);
  return description && parseText(description, currentText(state));
}

/** What one layer sets. Undefined while its text does not parse, or the worker has yet to read its arguments. */
export function overridesOf(state: State, description: AddonDescription, layer: Layer): JsonObject | undefined {
  return isTextLayer(layer)
    ? parseText(description, layer.text)
    : state.assignments.get(assignmentsId(description, layer));
}

/** The key of a layer of `--set` arguments in `State.assignments`. */
export function assignmentsId({ format }: AddonDescription, layer: Layer): string {
  return JSON.stringify([format, layer]);
}

/** An addon with the values beneath a layer as its `defaults`. */
export type Base = AddonDescription & Combining;

const bases = new WeakMap<AddonDescription, { layers: (JsonObject | undefined)[]; base: Base }>();

/**
 * The addon's description with the layers `below` merged into its `defaults`, which is how the next layer up sees it. A
 * layer that cannot be read counts as empty.
 */
export function baseOf(state: State, description: AddonDescription, below: readonly Layer[]): Base {
  const layers = below.map((layer) => overridesOf(state, description, layer));
  const known = bases.get(description);
  if (known?.layers.length === layers.length && known.layers.every((values, index) => values === layers[index])) {
    return known.base;
  }
  const { traits } = description;
  const defaults = layers.reduce<JsonObject>(
    (values, over) => (over ? mergeValues(values, over, traits) : values),
    description.defaults,
  );
  const base = { ...description, merge: traits.merge, defaults };
  bases.set(description, { layers, base });
  return base;
}

/** The addon on screen, with the values beneath the edited layer as its `defaults`. */
export function currentBase(state: State): Base | undefined {
  const [description, layer] = [currentDescription(state), editedLayer(state)];
  return description && layer && baseOf(state, description, layer.below);
}

/** Enough for the layers of one addon in every environment, so that a keystroke parses only the text that it changed. */
const TEXTS_KEPT = 200;
const parsed = new WeakMap<AddonDescription, LRUCache<string, { values?: JsonObject }>>();

function parseText(description: AddonDescription, text: string): JsonObject | undefined {
  const byText = parsed.get(description) ?? new LRUCache({ max: TEXTS_KEPT });
  parsed.set(description, byText);
  if (byText.has(text)) return byText.get(text)?.values;
  try {
    byText.set(text, { values: readValues(text, description.dialect) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    byText.set(text, {});
  }
  return byText.get(text)?.values;
}
