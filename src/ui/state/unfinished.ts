import type { Finding } from '../../data/finding.ts';
import { type Json, jsonEqual } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import type { Installation } from '../../project/resolve.ts';
import { combinedValue } from '../form/overrides.ts';
import { readUnfinished, writeUnfinished } from '../persistence/tab-storage.ts';
import { baseOf, editedScope, layerOf, overridesOf } from './layers.ts';
import { descriptionOf } from './selectors.ts';
import { getState, type State } from './store.ts';

/** Text in a small YAML editor that does not parse, and so cannot enter the values. It waits while `over` is the value. */
export interface Unfinished {
  path: Path;
  text: string;
  problem: string;
  over?: Json | undefined;
}

function placeOf(addonKey: string): string {
  return `${addonKey}:${getState().storage?.id ?? ''}`;
}

function allOf(addonKey: string): Unfinished[] {
  return JSON.parse(readUnfinished(placeOf(addonKey)) ?? '[]');
}

export function unfinishedAt(addonKey: string, path: Path, value: Json | undefined): Unfinished | undefined {
  return allOf(addonKey).find((found) => formatPath(found.path) === formatPath(path) && jsonEqual(found.over, value));
}

export function setUnfinished(addonKey: string, path: Path, waiting: Omit<Unfinished, 'path'> | undefined): void {
  const all = allOf(addonKey).filter((found) => formatPath(found.path) !== formatPath(path));
  if (waiting) all.push({ path, ...waiting });
  writeUnfinished(placeOf(addonKey), all.length ? JSON.stringify(all) : undefined);
}

/** The errors of an addon, with the text that an export would leave out. */
export function openErrors(state: State, installation: Installation): Finding[] {
  const description = descriptionOf(state, installation);
  const { file, text, below } = layerOf(state, installation, editedScope(state), state.layerFile);
  const base = description && baseOf(state, description, below);
  const overrides = description && overridesOf(state, description, { name: file, text });
  const waiting = allOf(installation.key)
    .filter(({ path, over }) => base && overrides && jsonEqual(over, combinedValue(base, overrides, path)))
    .map(({ path, problem }): Finding => {
      const message = `${formatPath(path)}: ${problem}`;
      return { severity: 'error', rule: 'unreadable-values', message, fix: 'Finish the text.', field: path };
    });
  return [
    ...waiting,
    ...(state.results.get(installation.key)?.findings.filter(({ severity }) => severity === 'error') ?? []),
  ];
}
