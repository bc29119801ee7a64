import type { TextFile } from '../../../data/files.ts';
import { inFile } from '../../../data/input-error.ts';
import { isTextLayer, type Layer, onlyText } from '../../../data/layer.ts';
import { emitGoYaml } from '../../../data/yaml/go-emit.ts';
import { readValues, VALUES_TITLE } from '../../../data/yaml/values.ts';
import { keepSpellings } from '../../spellings.ts';
import { applySet } from './set.ts';
import { isTable, type Table, toObject, toTable } from './table.ts';

/** The layers merged deeply. Nulls stay, to delete defaults later. Throws an `InputError`. */
export function readOverrides(layers: readonly Layer[]): Table {
  const overrides: Table = new Map();
  for (const layer of layers) {
    if (isTextLayer(layer)) overlay(overrides, readFile(layer));
    else for (const assignment of layer.assignments) applySet(assignment, overrides, layer.flag);
  }
  return overrides;
}

export function combineValues(layers: readonly Layer[]): string {
  const overrides = readOverrides(layers);
  const only = onlyText(layers);
  if (only) return VALUES_TITLE.test(only.text) ? only.text.replace(/^.*\r?\n?(null\r?\n?$)?/, '') : only.text;
  return overrides.size ? keepSpellings(emitGoYaml(toObject(overrides)), layers.filter(isTextLayer)) : '';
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
