import type { TextFile } from '../../../data/files.ts';
import { inFile } from '../../../data/input-error.ts';
import { isTextLayer, type Layer, onlyText } from '../../../data/layer.ts';
import { emitGoYaml } from '../../../data/yaml/go-emit.ts';
import { readValues, VALUES_TITLE } from '../../../data/yaml/values.ts';
import { keepSpellings } from '../../spellings.ts';
import type { Profile } from '../profile.ts';
import { dependsOnVersion, mergeDocuments } from './documents.ts';
import { applySet } from './set.ts';
import { overlay, type Table, toObject, toTable } from './table.ts';

/** The layers merged deeply. Nulls stay, to delete defaults later. Throws an `InputError`. */
export function readOverrides(layers: readonly Layer[], profile: Profile): Table {
  const overrides: Table = new Map();
  for (const layer of layers) {
    if (isTextLayer(layer)) overlay(overrides, readFile(layer, profile));
    else for (const assignment of layer.assignments) applySet(assignment, overrides, layer.flag);
  }
  return overrides;
}

export function combineValues(layers: readonly Layer[], profile: Profile): string {
  const overrides = readOverrides(layers, profile);
  const only = onlyText(layers);
  if (only) return VALUES_TITLE.test(only.text) ? only.text.replace(/^.*\r?\n?(null\r?\n?$)?/, '') : only.text;
  return overrides.size ? keepSpellings(emitGoYaml(toObject(overrides)), layers.filter(isTextLayer)) : '';
}

function readFile({ name, text }: TextFile, { mergesValuesDocuments }: Profile): Table {
  return inFile(name, () => {
    const first = toTable(readValues(text, 'go'));
    return mergesValuesDocuments && dependsOnVersion(text) ? mergeDocuments(text) : first;
  });
}
