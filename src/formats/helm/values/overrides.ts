import type { TextFile } from '../../../data/files.ts';
import { emitGoYaml } from '../../../data/yaml/go-emit.ts';
import { readValues, VALUES_TITLE } from '../../../data/yaml/values.ts';
import type { ValuesInput } from '../../addon.ts';
import { keepSpellings } from '../../spellings.ts';
import { inFile } from '../chart/in-file.ts';
import { applySet } from './set.ts';
import { isTable, type Table, toObject, toTable } from './table.ts';

/** The user's files merged deeply, then `--set`. Nulls stay, to delete defaults later. Throws an `InputError`. */
export function readOverrides({ files, set }: ValuesInput): Table {
  const overrides: Table = new Map();
  for (const file of files) overlay(overrides, readFile(file));
  for (const argument of set) applySet(argument, overrides);
  return overrides;
}

export function combineValues(values: ValuesInput): string {
  const overrides = readOverrides(values);
  const [first] = values.files;
  if (first && values.files.length === 1 && !values.set.length) {
    return VALUES_TITLE.test(first.text) ? first.text.replace(/^.*\r?\n?(null\r?\n?$)?/, '') : first.text;
  }
  return overrides.size ? keepSpellings(emitGoYaml(toObject(overrides)), values.files) : '';
}

function readFile({ name, text }: TextFile): Table {
  return inFile(name, () => toTable(readValues(text, 'go')));
}

function overlay(base: Table, layer: Table): void {
  for (const [key, value] of layer) {
    const below = base.get(key);
    if (isTable(below) && isTable(value)) overlay(below, value);
    else base.set(key, value);
  }
}
