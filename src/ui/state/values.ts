import { type Json, jsonEqual } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Field, Preset } from '../../fields/field.ts';
import { EditRun, type FieldEdit } from '../form/edit-run.ts';
import { claimedKeys } from '../form/field-tree.ts';
import { replaceValues, setValuesText } from './addons.ts';
import { type Base, currentBase, currentText, editedLayer } from './layers.ts';
import { goToOverridingLayer } from './navigation.ts';
import { attempt } from './notices.ts';
import { currentDescription, currentKey } from './selectors.ts';
import { getState } from './store.ts';
import { dropUnfinished } from './unfinished.ts';

let latest: { run: EditRun; base: Base; file: string | undefined } | undefined;

function editValues(edit: (base: Base, text: string) => string, typedAt?: string): void {
  const state = getState();
  const base = currentBase(state);
  if (!base) return;
  void attempt('The values could not be changed.', () => setValuesText(edit(base, currentText(state)), typedAt));
}

/** The `EditRun` that produced this text, or a new one if the text, the file or the defaults have changed since. */
function runOn(base: Base, text: string): EditRun {
  const file = editedLayer(getState())?.file;
  if (!latest || latest.run.text !== text || latest.file !== file || !jsonEqual(latest.base.defaults, base.defaults)) {
    latest = { run: new EditRun(base, text), base, file };
  }
  return latest.run;
}

function editOf({ form }: Base, field: Field, value: Json | undefined, typedAt?: string): FieldEdit {
  return { path: field.path, value, claimed: claimedKeys(form, field), fallback: field.default, typedAt };
}

/** Sets a field of the current addon; `undefined` unsets it. `typedAt` names the control that is being typed in. */
export function setField(field: Field, value: Json | undefined, typedAt?: string): void {
  editValues((base, text) => runOn(base, text).edit(editOf(base, field, value, typedAt)), typedAt);
}

/** Unsets fields, and drops what was typed in them and not applied. */
export function resetFields(fields: Field[]): void {
  editValues((base, text) =>
    fields.reduce((reset, field) => new EditRun(base, reset).edit(editOf(base, field, undefined)), text),
  );
  dropUnfinished(
    currentKey(getState()),
    fields.map(({ path }) => path),
  );
}

/** Sets any path, whether or not it is that of a field; `undefined` unsets it. */
export function applySuggestion(path: Path, value: Json | undefined): void {
  goToOverridingLayer(path);
  editValues((base, text) => runOn(base, text).edit({ path, value }));
}

/** Sets several paths in one step of the undo history. */
export function applyChanges(changes: readonly { path: Path; value: Json }[]): void {
  for (const { path } of changes) goToOverridingLayer(path);
  editValues((base, text) => changes.reduce((edited, change) => new EditRun(base, edited).edit(change), text));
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
