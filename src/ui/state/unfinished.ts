import type { Finding } from '../../data/finding.ts';
import { type Json, jsonEqual } from '../../data/json.ts';
import { formatPath, type Path, startsWith } from '../../data/path.ts';
import type { Installation } from '../../project/resolve.ts';
import { claimedKeys, locateField } from '../form/field-tree.ts';
import { combinedValue, withoutKeys } from '../form/overrides.ts';
import { readUnfinished, writeUnfinished } from '../persistence/tab-storage.ts';
import { baseOf, editedScope, layerOf, overridesOf } from './layers.ts';
import { currentEnvironmentName, currentInstallation, descriptionOf, findingsAt } from './selectors.ts';
import { getState, type State, setState } from './store.ts';

/** What a control holds that cannot enter the values: YAML that does not parse, or rows whose keys are empty or repeated. */
export interface Draft {
  /** The control's own state, as plain data. */
  content: Json;
  findings: Finding[];
}

/**
 * A draft, and the control that it belongs to. `over` is the value at `path` when the draft was made. The draft is kept
 * in this tab, and applies only until that value changes, as on undo.
 */
export interface Unfinished extends Draft {
  project: string;
  environment: string;
  key: string;
  path: Path;
  over?: Json | undefined;
}

const NONE: readonly never[] = [];

export function restoreUnfinished(): void {
  setState({ unfinished: JSON.parse(readUnfinished() ?? '[]') });
}

function keep(unfinished: readonly Unfinished[]): void {
  writeUnfinished(unfinished.length ? JSON.stringify(unfinished) : undefined);
  setState({ unfinished });
}

function isOf(state: State, key: string, draft: Unfinished): boolean {
  return draft.project === (state.storage?.id ?? '') && draft.key === key;
}

function isOnScreen(state: State, key: string, draft: Unfinished): boolean {
  return isOf(state, key, draft) && draft.environment === (currentEnvironmentName(state) ?? '');
}

/** The value that the control at a path edits. */
function valueAt(state: State, installation: Installation, path: Path): Json | undefined {
  const description = descriptionOf(state, installation);
  if (!description) return undefined;
  const { file, text, below } = layerOf(state, installation, editedScope(state), state.layerFile);
  const overrides = overridesOf(state, description, { name: file, text }) ?? {};
  const field = locateField(description.form, path, 'holder')?.field;
  const claimed = field?.path.length === path.length ? claimedKeys(description.form, field) : [];
  return withoutKeys(combinedValue(baseOf(state, description, below), overrides, path), claimed);
}

function waitingIn(state: State, installation: Installation | undefined): readonly Unfinished[] {
  if (!installation || !state.unfinished.length) return NONE;
  return state.unfinished.filter(
    (draft) =>
      isOnScreen(state, installation.key, draft) && jsonEqual(draft.over, valueAt(state, installation, draft.path)),
  );
}

/** The draft of the control at a path of the addon on screen. */
export function draftAt(state: State, path: Path): Draft | undefined {
  return waitingIn(state, currentInstallation(state)).find((draft) => formatPath(draft.path) === formatPath(path));
}

/**
 * Sets or clears a control's draft. Apply the valid part of the edit first, since the draft records the present value.
 */
export function setDraftAt(path: Path, draft: Draft | undefined): void {
  const state = getState();
  const installation = currentInstallation(state);
  if (!installation) return;
  const { key } = installation;
  const others = state.unfinished.filter(
    (other) => !isOnScreen(state, key, other) || formatPath(other.path) !== formatPath(path),
  );
  if (draft) {
    const place = { project: state.storage?.id ?? '', environment: currentEnvironmentName(state) ?? '', key, path };
    keep([...others, { ...draft, ...place, over: valueAt(state, installation, path) }]);
  } else if (others.length < state.unfinished.length) {
    keep(others);
  }
}

/** Drops an addon's drafts: all of them, or those on screen within these paths. */
export function dropUnfinished(key: string, paths?: readonly Path[]): void {
  const state = getState();
  const isDropped = (draft: Unfinished): boolean =>
    paths
      ? isOnScreen(state, key, draft) && paths.some((path) => startsWith(draft.path, path))
      : isOf(state, key, draft);
  if (!state.unfinished.some(isDropped)) return;
  keep(state.unfinished.filter((draft) => !isDropped(draft)));
  // A new epoch makes the controls drop their own copies of the drafts, even if no value has changed.
  setState({ epoch: state.epoch + 1 });
}

const joined = new WeakMap<readonly Finding[], { drafts: readonly Unfinished[]; findings: readonly Finding[] }>();

/** The findings on an addon's drafts, and then those of its result and its review. */
function findingsOf(state: State, installation: Installation | undefined): readonly Finding[] {
  const own = findingsAt(state, installation?.key ?? '');
  const drafts = waitingIn(state, installation);
  if (!drafts.length) return own;
  const known = joined.get(own);
  if (known?.drafts.length === drafts.length && drafts.every((draft) => known.drafts.includes(draft)))
    return known.findings;
  const findings = [...drafts.flatMap((draft) => draft.findings), ...own];
  joined.set(own, { drafts, findings });
  return findings;
}

export function shownFindings(state: State): readonly Finding[] {
  return findingsOf(state, currentInstallation(state));
}

export function openErrors(state: State, installation: Installation): Finding[] {
  return findingsOf(state, installation).filter(({ severity }) => severity === 'error');
}
