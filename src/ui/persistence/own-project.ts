import { firstVisit } from 'virtual:first-visit';
import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { addAddon } from '../../project/add-addon.ts';
import { applyChange } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { newProject } from '../../project/project.ts';
import type { Restored, Saved } from '../../project/saved/saved.ts';
import { messageOf } from '../state/notices.ts';
import { getState, setState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { gatherFiles } from './opened-sources.ts';
import { readTabBase, readTabCopy, writeTabBase, writeTabCopy } from './tab-storage.ts';
import { setAside } from './unreadable.ts';
import { readItem, writeItem } from './web-storage.ts';

const STORAGE_KEY = 'addonsmith:workspace';

/** The last time that this tab and the lasting storage agreed: the text there, and the project here. */
let agreed: { text: string | undefined; project: Project | undefined } = { text: undefined, project: undefined };
/** An unreadable document that could not be copied aside, and so must stay where it is. */
let protectedText: string | undefined;

/** Each values file's latest text that parsed. Lasting storage gets it in place of one that cannot be searched for secrets. */
export const lastParsed = new Map<string, string>();

export function storedText(): string | undefined {
  return readItem('localStorage', STORAGE_KEY);
}

export async function restore(saved: Saved): Promise<Restored> {
  const restored = await engine.call('restore', saved);
  await gatherFiles(restored);
  return restored;
}

/** For the copies of this tab: undefined where there is none, or it cannot be read. */
export async function restoreDocument(text: string | undefined): Promise<Restored | undefined> {
  return text === undefined ? undefined : restore({ kind: 'document', text }).catch(() => undefined);
}

async function restoreStored(text: string | undefined): Promise<Restored | undefined> {
  if (text === undefined) return undefined;
  try {
    const stored = await restore({ kind: 'document', text });
    for (const [file, values] of stored.project.files) lastParsed.set(file, values);
    return stored;
  } catch (error) {
    // Anything but an `InputError` is the worker's failure, and says nothing about the document.
    if (!(error instanceof Error && error.name === 'InputError')) throw error;
    if (!setAside(text, messageOf(error))) protectedText = text;
    return undefined;
  }
}

/** The user's own work: this tab's copy, with what other tabs have saved since. Undefined on a first visit. */
export async function loadOwnProject(): Promise<Restored | undefined> {
  const text = storedText();
  const [stored, copy] = await Promise.all([restoreStored(text), restoreDocument(readTabCopy())]);
  if (copy && (!stored || readTabBase() === text)) {
    // The copy may be ahead of the storage, so it counts as not yet saved.
    agree(text, undefined);
    return copy;
  }
  let own = stored;
  if (copy && stored) {
    const from = (await restoreDocument(readTabBase()))?.project ?? copy.project;
    const project = applyChange(copy.project, { from, to: stored.project });
    own = { project, sources: [], notices: [] };
    writeTabCopy(project);
  }
  agree(text, own?.project);
  return own;
}

/** The first built-in, which is not saved until the user changes something. */
export function startingProject(): Project {
  const { id, description } = firstVisit;
  const first = { ...description, source: { kind: 'builtin', id }, values: description.startingValues } as const;
  const { project } = addAddon(newProject(NEWEST_KUBE_VERSION), first);
  agreed = { ...agreed, project };
  return project;
}

export function isSaved(project: Project): boolean {
  return agreed.project === project;
}

export function changedElsewhere(): boolean {
  return storedText() !== agreed.text;
}

export function writeStored(text: string, project: Project): ReturnType<typeof writeItem> {
  if (protectedText !== undefined && storedText() === protectedText) return 'full';
  const failure = writeItem('localStorage', STORAGE_KEY, text);
  if (!failure) agree(text, project);
  return failure;
}

/** Brings in what another tab has saved. */
export async function followStorage(): Promise<void> {
  const text = storedText();
  const [theirs, before] = await Promise.all([restoreStored(text), restoreDocument(agreed.text)]);
  const { project: ours, visit } = getState();
  if (visit || !ours) return;
  if (!theirs) return agree(text, undefined);
  const merged = applyChange(ours, { from: before?.project ?? agreed.project ?? ours, to: theirs.project });
  agree(text, agreed.project === ours ? merged : undefined);
  setState(({ epoch }) => ({ project: merged, epoch: epoch + 1 }));
}

function agree(text: string | undefined, project: Project | undefined): void {
  agreed = { text, project };
  writeTabBase(text);
}
