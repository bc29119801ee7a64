import { firstVisit } from 'virtual:first-visit';
import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { addAddon } from '../../project/add-addon.ts';
import { newSeed, type Project, startProject } from '../../project/project.ts';
import { showResults } from '../state/evaluation.ts';
import { messageOf } from '../state/notices.ts';
import { getState, setState, subscribe, useStore } from '../state/store.ts';
import { BrowserStorage, FIRST_PROJECT, listProjects } from './browser-storage.ts';
import { openProject, saveNow, storageEngine, tabCopyOf } from './session.ts';
import { readProjectId, writeProjectId } from './tab-storage.ts';
import { setAside } from './unreadable.ts';
import { local } from './web-storage.ts';

/** The project that was opened last, with which a new tab starts. */
const LATEST = 'addonsmith:latest';

/** The storage of one of the browser's projects: by default, the one that this tab or else any tab showed last. */
export function ownStorage(id = readProjectId() ?? latestProjectId()): BrowserStorage {
  return new BrowserStorage(id, {
    local,
    engine: storageEngine,
    keepsCredentials: () => getState().keepsCredentials,
    setAside: (text, error) => setAside(text, messageOf(error)),
  });
}

/** Without `fresh`, a project that is not stored yet starts with the first built-in, and is saved at its first edit. */
export async function openOwnProject(storage = ownStorage(), fresh?: Project): Promise<void> {
  const starting = fresh ?? startingProject();
  await openProject(storage, { fresh: starting });
  if (!fresh && getState().project === starting) showResults(useStore, firstVisit.results);
  writeProjectId(storage.id);
  if (storage.id !== latestProjectId()) local.write(LATEST, storage.id);
}

/** Shows another of the browser's projects. It clears a link or a folder from the URL, which a reload would reopen. */
export async function switchToProject(id: string, fresh?: Project): Promise<void> {
  await openOwnProject(ownStorage(id), fresh);
  if (location.hash || location.search) history.pushState(null, '', location.pathname);
}

/** Stores a project under a name, and shows it. */
export async function createProject(title: string, project: Project): Promise<void> {
  // A first project that was never edited would otherwise be missing from the list.
  if (getState().storage instanceof BrowserStorage) await saveNow();
  const storage = ownStorage(newSeed().slice(0, 12));
  storage.rename(title);
  await switchToProject(storage.id, project);
  await saveNow();
}

export async function renameProject(storage: BrowserStorage, title: string): Promise<void> {
  storage.rename(title);
  await saveNow();
  setState(({ epoch }) => ({ epoch: epoch + 1 }));
}

/** Deletes the project on screen, and shows another. */
export async function deleteProject(storage: BrowserStorage, next: string): Promise<void> {
  // Opened files with credentials outlast the project, unless they are sealed first.
  if (getState().keepsCredentials) await rememberCredentials(false);
  await openOwnProject(ownStorage(next));
  storage.remove();
  tabCopyOf(storage).remove();
}

export async function rememberCredentials(keepsCredentials: boolean): Promise<void> {
  setState({ keepsCredentials });
  await saveNow();
}

/** At the first edit, asks the browser not to clear this site's storage when it runs short of space. */
export function askForPersistence(): void {
  const unsubscribe = subscribe(({ past, storage }) => {
    if (!past.length || !(storage instanceof BrowserStorage)) return;
    unsubscribe();
    // Browsers offer it only on HTTPS and loopback, and a refusal changes nothing.
    navigator.storage?.persist().catch(() => undefined);
  });
}

function latestProjectId(): string {
  const ids = listProjects(local).map(({ id }) => id);
  return (
    [local.read(LATEST), FIRST_PROJECT].find((id) => id !== undefined && ids.includes(id)) ?? ids[0] ?? FIRST_PROJECT
  );
}

function startingProject(): Project {
  const { id, description } = firstVisit;
  const first = { ...description, source: { kind: 'builtin', id }, values: description.startingValues } as const;
  return addAddon(startProject(NEWEST_KUBE_VERSION), first).project;
}
