import { isObject, type JsonObject } from '../../data/json.ts';
import { isTextLayer } from '../../data/layer.ts';
import { getAt } from '../../data/path.ts';
import type { Field } from '../../fields/field.ts';
import { withLayerText } from '../../project/edit.ts';
import type { Project } from '../../project/project.ts';
import { environmentNames, type ScopedLayer } from '../../project/resolve.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { claimedKeys } from '../form/field-tree.ts';
import { combinedValue, resetValue, withClaimedKeys, withoutKeys, writeValue } from '../form/overrides.ts';
import { baseOf, editedLayer, layerOf, overridesOf } from '../state/layers.ts';
import { currentDescription, currentInstallation, installationOf } from '../state/selectors.ts';
import type { State } from '../state/store.ts';
import { type LayerChoice, layerChoices } from './layer-choices.ts';

/** Which layer decides a field. */
export interface FieldLayers {
  /** The highest layer that sets it. It has no `choice` if it consists of `--set` arguments. */
  setter?: { choice: LayerChoice | undefined; isEdited: boolean; hidesEdits: boolean };
  /** While all environments are on screen: those that set it themselves. */
  differing: string[];
}

export function fieldLayers(state: State, field: Field): FieldLayers {
  const [installation, description, edited] = [
    currentInstallation(state),
    currentDescription(state),
    editedLayer(state),
  ];
  const { project } = state;
  if (!project || !installation || !description || !edited) return { differing: [] };
  const sets = (layer: ScopedLayer): boolean => setsField(description, overridesOf(state, description, layer), field);
  const names = installation.environment === undefined ? environmentNames(project) : [];
  const differing = names.filter((name) =>
    installationOf(project, installation.key, name)?.layers.some(
      (layer) => layer.scope === 'environment' && sets(layer),
    ),
  );
  const layer = installation.layers.findLast(sets);
  if (!layer) return { differing };
  const choice = layerChoices(state).find(({ scope, file }) => scope === layer.scope && file === layer.name);
  const hidesEdits = edited.above.includes(layer);
  return { differing, setter: { choice, hidesEdits, isEdited: !hidesEdits && !edited.below.includes(layer) } };
}

/**
 * The project in which another layer gives a field the value that it has on screen. The layer that set it, and any
 * other above the new one, lets go of it. Throws an `InputError` where one of the texts does not parse.
 */
export function withFieldMoved(state: State, field: Field, from: LayerChoice, to: LayerChoice): Project | undefined {
  const [description, installation] = [currentDescription(state), currentInstallation(state)];
  let { project } = state;
  if (!project || !description || !installation) return project;
  const { path } = field;
  const claimed = claimedKeys(description.form, field);
  const source = layerOf(state, installation, from.scope, from.file);
  const overrides = overridesOf(state, description, { name: source.file, text: source.text }) ?? {};
  const value = withoutKeys(combinedValue(baseOf(state, description, source.below), overrides, path), claimed) ?? null;

  const edit = (
    edited: Project,
    { scope, file }: Omit<LayerChoice, 'label'>,
    rows: typeof value | undefined,
  ): Project => {
    const now = { ...state, project: edited };
    const { place, text, below, file: written } = layerOf(now, currentInstallation(now) ?? installation, scope, file);
    const base = baseOf(now, description, below);
    const whole = withClaimedKeys(base, text, path, rows, claimed);
    const next = whole === undefined ? resetValue(base, text, path) : writeValue(base, text, path, whole);
    return withLayerText(edited, place, written, next);
  };
  const above = layerOf(state, installation, to.scope, to.file).above.filter(isTextLayer);
  // Each layer is reset before those beneath it change, since a reset compares with them.
  for (const { scope, name } of above.toReversed()) project = edit(project, { scope, file: name }, undefined);
  const isReset = above.some(({ scope, name }) => scope === from.scope && name === from.file);
  return edit(isReset ? project : edit(project, from, undefined), to, value);
}

function setsField({ form }: AddonDescription, overrides: JsonObject | undefined, field: Field): boolean {
  const value = getAt(overrides, field.path);
  if (!isObject(value)) return value !== undefined;
  const claimed = claimedKeys(form, field);
  return !claimed.length || Object.keys(value).some((key) => !claimed.includes(key));
}
