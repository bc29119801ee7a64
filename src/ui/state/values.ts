import { type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { formatValues } from '../../fields/edit.ts';
import type { Preset } from '../../fields/field.ts';
import type { AddonDescription } from '../../workspace/engine-api.ts';
import { resetValue, writeValue } from '../form/overrides.ts';
import { announceUndoable, setValuesText } from './addons.ts';
import { attempt } from './notices.ts';
import { currentDescription, currentEntry } from './selectors.ts';
import { getState } from './store.ts';

function editValues(edit: (description: AddonDescription, text: string) => string, typedAt?: string): void {
  const entry = currentEntry(getState());
  const description = currentDescription(getState());
  if (!entry || !description) return;
  void attempt('The values could not be changed.', () =>
    setValuesText(entry, edit(description, entry.values), typedAt),
  );
}

/**
 * Sets a value of the current addon; `undefined` resets it. `typedAt` names the control that is being typed in.
 * A value that equals its default is dropped from the text, unless typing merely passes through it.
 */
export function setField(path: Path, value: Json | undefined, typedAt?: string): void {
  editValues((description, text) => {
    const settled = typedAt === undefined || value === '' || typeof value === 'object';
    const resets = value === undefined || (settled && jsonEqual(value, getAt(description.defaults, path)));
    return resets ? resetValue(description, text, path) : writeValue(description, text, path, value);
  }, typedAt);
}

export function resetFields(paths: Path[]): void {
  editValues((description, text) => paths.reduce((reset, path) => resetValue(description, reset, path), text));
}

export function resetAddon(): void {
  editValues(() => '');
  announceUndoable('All values are back at their defaults.');
}

export function applyPreset({ title, values }: Preset): void {
  editValues(({ dialect }) => formatValues(values, dialect));
  announceUndoable(`The preset “${title}” replaced the values.`);
}
