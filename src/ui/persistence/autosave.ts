import type { Workspace } from '../../project/project.ts';
import { dismiss, messageOf, notify } from '../state/notices.ts';
import { overridesOf } from '../state/selectors.ts';
import { getState, setState, subscribe } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { storeFiles } from './opened-sources.ts';
import { changedElsewhere, followStorage, isSaved, lastParsed, writeStored } from './own-workspace.ts';
import { readSelected, writeSelected, writeTabCopy } from './tab-storage.ts';

const CAUSES = { full: 'The browser’s storage is full.', blocked: 'The browser blocks this site’s storage.' };

let syncing = false;
let syncAgain = false;
/** So that a dismissed notice does not come back at every keystroke. */
let reportedCause: string | undefined;

/** The tab's copy is written at each keystroke, and the lasting document as soon as the render has found the secrets. */
export function startAutosave(): void {
  setState({ selected: readSelected() });
  subscribe((state, previous) => {
    if (state.selected !== previous.selected) writeSelected(state.selected);
    const { workspace, visit } = state;
    if (workspace && workspace !== previous.workspace && (visit || !isSaved(workspace) || state.past.length)) {
      const failure = writeTabCopy(workspace, visit?.id);
      if (failure && visit) reportFailure(CAUSES[failure]);
    }
    if (!visit && (workspace !== previous.workspace || state.descriptions !== previous.descriptions)) {
      for (const entry of workspace?.addons ?? [])
        if (overridesOf(state, entry)) lastParsed.set(entry.key, entry.values);
    }
    if (state.evaluated !== previous.evaluated) void sync();
  });
  const catchUp = (): void => {
    if (!document.hidden && changedElsewhere()) void sync();
  };
  addEventListener('storage', catchUp);
  addEventListener('pageshow', catchUp);
  document.addEventListener('visibilitychange', catchUp);
}

async function sync(): Promise<void> {
  syncAgain = true;
  if (syncing) return;
  syncing = true;
  while (syncAgain) {
    syncAgain = false;
    try {
      if (!getState().visit && changedElsewhere()) await followStorage();
      const { workspace, evaluated } = getState();
      if (workspace && workspace === evaluated && !isSaved(workspace)) await save(workspace);
    } catch (error) {
      reportFailure(messageOf(error));
    }
  }
  syncing = false;
}

/** Of a visit, only the opened files are stored, so that it survives a reload. */
async function save(workspace: Workspace): Promise<void> {
  const { visit } = getState();
  const { text, omitted } = await engine.call('store', workspace, visit ? {} : Object.fromEntries(lastParsed));
  if (!visit && changedElsewhere()) {
    syncAgain = !getState().visit;
    return;
  }
  const failure = visit ? undefined : writeStored(text, workspace);
  for (const { key, source } of workspace.addons) {
    const holdsSecret = omitted.some((omission) => omission.key === key && omission.kind === 'files');
    if (source.kind === 'files' && !holdsSecret) await storeFiles(source.digest);
  }
  if (failure) return reportFailure(CAUSES[failure]);
  if (visit) return;
  reportedCause = undefined;
  dismiss('storage');
}

function reportFailure(cause: string): void {
  if (cause === reportedCause) return;
  reportedCause = cause;
  const details = [cause, 'Download a bundle to keep your work; opening it brings everything back.'];
  notify({ id: 'storage', tone: 'warning', text: 'Your work is not being saved.', details });
}
