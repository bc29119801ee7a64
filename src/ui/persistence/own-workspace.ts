import { firstVisit } from 'virtual:first-visit';
import type { Restored, Saved } from '../../engine/protocol.ts';
import type { Workspace } from '../../project/project.ts';
import { commit } from '../state/history.ts';
import { messageOf } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { mergeWorkspaces } from './merge.ts';
import { gatherFiles } from './opened-sources.ts';
import { readTabBase, readTabCopy, writeTabBase, writeTabCopy } from './tab-storage.ts';
import { setAside } from './unreadable.ts';
import { readItem, writeItem } from './web-storage.ts';

const STORAGE_KEY = 'addonsmith:workspace';

/** The last time that this tab and the lasting storage agreed: the text there, and the workspace here. */
let agreed: { text: string | undefined; workspace: Workspace | undefined } = { text: undefined, workspace: undefined };
/** An unreadable document that could not be copied aside, and so must stay where it is. */
let protectedText: string | undefined;

/** Each addon's latest text that parsed. Lasting storage gets it in place of one that cannot be searched for secrets. */
export const lastParsed = new Map<string, string>();

export function storedText(): string | undefined {
  return readItem('localStorage', STORAGE_KEY);
}

export async function restore(saved: Saved): Promise<Restored> {
  const { workspace, notices } = await engine.call('restore', saved);
  return { workspace: await gatherFiles(workspace), notices };
}

/** For the copies of this tab: undefined where there is none, or it cannot be read. */
export async function restoreDocument(text: string | undefined): Promise<Restored | undefined> {
  return text === undefined ? undefined : restore({ kind: 'document', text }).catch(() => undefined);
}

async function restoreStored(text: string | undefined): Promise<Restored | undefined> {
  if (text === undefined) return undefined;
  try {
    const stored = await restore({ kind: 'document', text });
    for (const { key, values } of stored.workspace.addons) lastParsed.set(key, values);
    return stored;
  } catch (error) {
    // Anything but an `InputError` is the worker's failure, and says nothing about the document.
    if (!(error instanceof Error && error.name === 'InputError')) throw error;
    if (!setAside(text, messageOf(error))) protectedText = text;
    return undefined;
  }
}

/** The user's own work: this tab's copy, with what other tabs have saved since. Undefined on a first visit. */
export async function loadOwnWorkspace(): Promise<Restored | undefined> {
  const text = storedText();
  const [stored, copy] = await Promise.all([restoreStored(text), restoreDocument(readTabCopy())]);
  if (copy && (!stored || readTabBase() === text)) {
    // The copy may be ahead of the storage, so it counts as not yet saved.
    agree(text, undefined);
    return copy;
  }
  let own = stored;
  if (copy && stored) {
    const before = (await restoreDocument(readTabBase()))?.workspace;
    const workspace = mergeWorkspaces(
      { before: copy.workspace, now: copy.workspace },
      { before, now: stored.workspace },
    );
    own = { workspace, notices: [] };
    writeTabCopy(workspace);
  }
  agree(text, own?.workspace);
  return own;
}

/** The first built-in, which is not saved until the user changes something. */
export function startingWorkspace(): Workspace {
  agreed = { ...agreed, workspace: firstVisit.workspace };
  return firstVisit.workspace;
}

export function isSaved(workspace: Workspace): boolean {
  return agreed.workspace === workspace;
}

export function changedElsewhere(): boolean {
  return storedText() !== agreed.text;
}

export function writeStored(text: string, workspace: Workspace): ReturnType<typeof writeItem> {
  if (protectedText !== undefined && storedText() === protectedText) return 'full';
  const failure = writeItem('localStorage', STORAGE_KEY, text);
  if (!failure) agree(text, workspace);
  return failure;
}

/** Brings in what another tab has saved, as one step that can be undone. */
export async function followStorage(): Promise<void> {
  const text = storedText();
  const [theirs, before] = await Promise.all([restoreStored(text), restoreDocument(agreed.text)]);
  const { workspace: ours, visit } = getState();
  if (visit || !ours) return;
  if (!theirs) return agree(text, undefined);
  const base = agreed.workspace ?? ours;
  const merged = mergeWorkspaces({ before: base, now: ours }, { before: before?.workspace, now: theirs.workspace });
  agree(text, base === ours ? merged : base);
  commit(() => merged);
}

function agree(text: string | undefined, workspace: Workspace | undefined): void {
  agreed = { text, workspace };
  writeTabBase(text);
}
