import type { Project } from '../../project/project.ts';
import type { Restored, Saved, Showing } from '../../project/saved/saved.ts';
import { dismiss, notify } from '../state/notices.ts';
import { getState, setState, subscribe, useStore, type Visit } from '../state/store.ts';
import { backgroundEngine, engine } from '../worker/engines.ts';
import { Autosave } from './autosave.ts';
import type { StorageEngine } from './browser-storage.ts';
import { gatherFiles, storeFiles } from './opened-sources.ts';
import type { ProjectStorage } from './project-storage.ts';
import { isWhollyHarmless, withHarmlessEdits } from './storable.ts';
import { TabCopy } from './tab-copy.ts';
import { readView, takeFormat1Seed, writeView } from './tab-storage.ts';
import { session } from './web-storage.ts';

export interface OpenOptions {
  /** What to show where neither the storage nor this tab has the project. */
  fresh?: Project;
  /** What to say of `fresh`, and to show of it first. */
  notices?: readonly string[];
  showing?: Showing | undefined;
  visit?: Visit;
}

/** That of the project on screen. */
let autosave: Autosave | undefined;
/** So that a dismissed notice does not come back at every keystroke. */
let reportedCause: string | undefined;

export const storageEngine: StorageEngine = {
  restore: (text) => restore({ kind: 'document', text }),
  // The search for credentials renders each environment once, which must not hold up typing.
  redact: (project, lastParsed) =>
    (project.spec.environments ? backgroundEngine : engine).save(project, { kind: 'document', lastParsed }),
  storeFiles,
};

export async function restore(saved: Saved): Promise<Restored> {
  const restored = await engine.call('restore', saved);
  await gatherFiles(restored);
  return restored;
}

export function tabCopyOf({ id }: ProjectStorage): TabCopy {
  return new TabCopy(session, id, async (text) => (await storageEngine.restore(text)).project);
}

export function startSession(): void {
  subscribe(({ storage, selected, environment, scope, layerFile }, previous) => {
    const view = { selected, environment, scope, layerFile };
    const hasMoved = Object.entries(view).some(([key, value]) => previous[key as keyof typeof view] !== value);
    if (storage && hasMoved) writeView(storage.id, view);
  });
  const saveAtOnce = (): void =>
    autosave?.saveAtOnce((stored, unsaved) =>
      getState().keepsCredentials ? unsaved.to : withHarmlessEdits(getState(), stored, unsaved),
    );
  addEventListener('pagehide', saveAtOnce);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden || !autosave?.isUnsaved()) return;
    // A hidden page may be ended without another event.
    saveAtOnce();
    void autosave.sync();
  });
  addEventListener('beforeunload', (event) => {
    if (!wouldLoseWork()) return;
    event.preventDefault();
    // The edits are then stored by the time that a user who chose to stay tries again.
    void autosave?.sync();
  });
}

/** Whether the tab has edits that it could not store while closing. Those of a visit are meant to end with the tab. */
function wouldLoseWork(): boolean {
  const unsaved = autosave?.unsavedChange();
  if (!unsaved) return false;
  if (reportedCause) return true;
  const state = getState();
  if (state.visit) return false;
  return !state.storage?.writeAtOnce || !(state.keepsCredentials || isWhollyHarmless(state, unsaved));
}

/** The project as `openProject` would show it. */
export async function peekProject(storage: ProjectStorage): Promise<Project | undefined> {
  return (await newAutosave(storage).load())?.project;
}

/** Shows a storage's project, with a history of its own, and keeps it saved. False where there is none. */
export async function openProject(storage: ProjectStorage, options: OpenOptions = {}): Promise<boolean> {
  const { fresh, visit, showing } = options;
  if (autosave?.isUnsaved() && getState().storage?.id === storage.id) await autosave.sync();
  const next = newAutosave(storage);
  const loaded = await next.load(fresh);
  if (!loaded) return false;
  await autosave?.stop();
  autosave = next;
  const seed = takeFormat1Seed();
  const view = readView(storage.id) ?? { selected: showing?.key, environment: showing?.environment };
  setState(({ epoch }) => ({
    project: seed ? { ...loaded.project, seed } : loaded.project,
    storage,
    visit,
    past: [],
    future: [],
    epoch: epoch + 1,
    outputs: new Map(),
    checked: new Map(),
    pins: new Map(),
    soleObjects: new Map(),
    dumps: new Map(),
    focusedField: undefined,
    selected: view.selected,
    environment: view.environment,
    scope: view.scope ?? 'environment',
    layerFile: view.layerFile,
  }));
  next.start();
  report(undefined);
  dismiss('restored');
  const [text, ...details] = loaded.project === fresh ? (options.notices ?? []) : loaded.notices;
  if (text) notify({ id: 'restored', tone: 'info', text, details });
  return true;
}

/** Writes the project on screen now, whether or not it has changed. */
export async function saveNow(): Promise<void> {
  await autosave?.rewrite();
}

function newAutosave(storage: ProjectStorage): Autosave {
  return new Autosave({ store: useStore, storage, copy: tabCopyOf(storage), report });
}

function report(cause: string | undefined): void {
  if (cause === reportedCause) return;
  reportedCause = cause;
  dismiss('storage');
  if (cause === undefined) return;
  const details = [cause, 'Download the project to keep your work; opening it brings everything back.'];
  notify({ id: 'storage', tone: 'warning', text: 'Your work is not being saved.', details });
}
