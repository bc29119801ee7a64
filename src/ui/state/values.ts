import { type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Field, Preset } from '../../fields/field.ts';
import { claimedKeys } from '../form/field-tree.ts';
import { resetValue, withClaimedKeys, writeValue } from '../form/overrides.ts';
import { replaceValues, setValuesText } from './addons.ts';
import { type Base, currentBase, currentText, editedLayer } from './layers.ts';
import { goToOverridingLayer } from './navigation.ts';
import { attempt } from './notices.ts';
import { currentDescription } from './selectors.ts';
import { getState } from './store.ts';

function editValues(edit: (base: Base, text: string) => string, typedAt?: string): void {
  const state = getState();
  const base = currentBase(state);
  if (!base) return;
  void attempt('The values could not be changed.', () => setValuesText(edit(base, currentText(state)), typedAt));
}

/** A value that equals its default is dropped from the text, unless typing merely passes through it. */
function withValue(description: Base, text: string, path: Path, value: Json | undefined, typed: boolean): string {
  const settled = !typed || value === '' || typeof value === 'object';
  const resets = value === undefined || (settled && jsonEqual(value, getAt(description.defaults, path)));
  return resets ? resetValue(description, text, path) : writeValue(description, text, path, value);
}

function withField(description: Base, text: string, field: Field, value: Json | undefined, typed: boolean): string {
  const whole = withClaimedKeys(description, text, field.path, value, claimedKeys(description.form, field));
  return withValue(description, text, field.path, whole, typed);
}

/** Sets a field of the current addon; `undefined` resets it. `typedAt` names the control that is being typed in. */
export function setField(field: Field, value: Json | undefined, typedAt?: string): void {
  editValues((description, text) => withField(description, text, field, value, typedAt !== undefined), typedAt);
}

export function resetFields(fields: Field[]): void {
  editValues((description, text) =>
    fields.reduce((reset, field) => withField(description, reset, field, undefined, false), text),
  );
}

export function applySuggestion(path: Path, value: Json): void {
  goToOverridingLayer(path);
  editValues((description, text) => withValue(description, text, path, value, false));
}

export function resetAddon(): void {
  const layer = editedLayer(getState());
  if (layer) replaceValues(layer, '', 'All values are back at their defaults.');
}

export function applyPreset({ title, values }: Preset): void {
  const layer = editedLayer(getState());
  const dialect = currentDescription(getState())?.dialect;
  if (layer && dialect)
    replaceValues(layer, formatValues(values, dialect), `The preset “${title}” replaced the values.`);
}
