import type { Project } from '../../project/project.ts';
import { resolveAll } from '../../project/resolve.ts';
import { currentOverrides, editedLayer } from '../state/layers.ts';
import { dismiss, messageOf, notify } from '../state/notices.ts';
import { currentEnvironment } from '../state/selectors.ts';

import { getState, setState, subscribe } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { storeFiles } from './opened-sources.ts';
import { changedElsewhere, followStorage, isSaved, lastParsed, writeStored } from './own-project.ts';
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
    const { project, visit } = state;
    if (project && project !== previous.project && (visit || !isSaved(project) || state.past.length)) {
      const failure = writeTabCopy(project, visit?.id);
      if (failure && visit) reportFailure(CAUSES[failure]);
    }
    const layer = editedLayer(state);
    if (!visit && layer && currentOverrides(state)) lastParsed.set(layer.file, layer.text);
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
      const { project, evaluated } = getState();
      if (project && currentEnvironment(getState()) === evaluated && !isSaved(project)) await save(project);
    } catch (error) {
      reportFailure(messageOf(error));
    }
  }
  syncing = false;
}

/** Of a visit, only the opened files are stored, so that it survives a reload. */
async function save(project: Project): Promise<void> {
  const { visit } = getState();
  const { text, omitted } = await engine.save(project, {
    kind: 'document',
    lastParsed: visit ? undefined : lastParsed,
  });
  if (!visit && changedElsewhere()) {
    syncAgain = !getState().visit;
    return;
  }
  const failure = visit ? undefined : writeStored(text, project);
  for (const { key, source } of resolveAll(project).flatMap(({ installations }) => installations)) {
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
