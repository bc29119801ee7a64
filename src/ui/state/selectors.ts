import type { Finding } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { readValues, type YamlDialect } from '../../data/yaml/values.ts';
import type { AddonDescription, AddonResult, Output, OutputObject } from '../../engine/protocol.ts';
import type { AddonEntry, AddonSource } from '../../project/project.ts';
import type { State } from './store.ts';

const NO_FINDINGS: Finding[] = [];

export function sourceId(source: AddonSource): string {
  return source.kind === 'builtin' ? source.id : `${source.digest}/${source.entry}`;
}

export function currentEntry({ workspace, selected }: State): AddonEntry | undefined {
  return workspace?.addons.find(({ key }) => key === selected) ?? workspace?.addons[0];
}

export function currentKey(state: State): string {
  return currentEntry(state)?.key ?? '';
}

export function currentText(state: State): string {
  return currentEntry(state)?.values ?? '';
}

export function descriptionOf(state: State, entry: AddonEntry | undefined): AddonDescription | undefined {
  return entry && state.descriptions.get(sourceId(entry.source));
}

export function currentDescription(state: State): AddonDescription | undefined {
  return descriptionOf(state, currentEntry(state));
}

export function currentResult(state: State): AddonResult | undefined {
  return state.results.get(currentKey(state));
}

export function currentFindings(state: State): Finding[] {
  return currentResult(state)?.findings ?? NO_FINDINGS;
}

/** The last good output, which stays on screen while the render fails. */
export function currentOutput(state: State): Output | undefined {
  return state.outputs.get(currentKey(state));
}

/** The object that the preview is at. */
export function currentObject(state: State): OutputObject | undefined {
  const objects = currentOutput(state)?.objects;
  return objects?.find(({ endLine }) => state.previewLine <= endLine) ?? objects?.at(-1);
}

export function renderFails(state: State): boolean {
  const result = currentResult(state);
  return result !== undefined && result.output === undefined;
}

const parsedOverrides = new WeakMap<AddonEntry, JsonObject | InputError>();

/** An entry's overrides, or why its text cannot be read. */
function readOverrides(entry: AddonEntry, dialect: YamlDialect): JsonObject | InputError {
  let overrides = parsedOverrides.get(entry);
  if (!overrides) {
    try {
      overrides = readValues(entry.values, dialect);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      overrides = error;
    }
    parsedOverrides.set(entry, overrides);
  }
  return overrides;
}

/** Undefined while the text does not parse, or the addon is not loaded. */
export function overridesOf(state: State, entry: AddonEntry | undefined): JsonObject | undefined {
  const description = descriptionOf(state, entry);
  const overrides = entry && description && readOverrides(entry, description.dialect);
  return overrides instanceof InputError ? undefined : overrides;
}

export function currentOverrides(state: State): JsonObject | undefined {
  return overridesOf(state, currentEntry(state));
}
