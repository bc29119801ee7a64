import { FOLDER_PARAMETER } from '../../engine/helper-protocol.ts';
import type { Restored } from '../../project/saved/saved.ts';
import { serializeProject } from '../../project/serialize.ts';
import { attempt } from '../state/notices.ts';
import { getState, type Visit } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { storeSources } from './browser-storage.ts';
import { gatherFiles } from './opened-sources.ts';
import { openOwnProject } from './own-projects.ts';
import type { ProjectStorage } from './project-storage.ts';
import { openProject, restore, saveNow, storageEngine } from './session.ts';

/** Each opened bundle has an address, so that it survives a reload while the bare address shows the user's own work. */
const BUNDLE_FRAGMENT = 'opened-bundle-';
/** `addonsmith serve SOURCE` offers its source under this query. Only this one file name is ever fetched. */
const SERVED_QUERY = '?open=source.zip';

/** Shows what the address names. Where that cannot be opened, the user's own work shows, with the reason. */
export async function followAddress(): Promise<void> {
  let opened = false;
  await attempt('This link could not be opened. Your own work is unchanged.', async () => {
    opened = await openVisit();
  });
  if (opened) return;
  history.replaceState(null, '', location.pathname);
  if (!getState().project || getState().visit) await openOwnProject();
}

async function openVisit(): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (fragment.startsWith(BUNDLE_FRAGMENT)) return resume({ id: fragment, from: 'bundle' }, undefined);
  if (fragment) return resume({ id: fragment, from: 'link' }, await restore({ kind: 'link', link: fragment }));
  const token = new URLSearchParams(location.search).get(FOLDER_PARAMETER);
  if (token) {
    await (await import('../host/open-folder.ts')).openFolder(token);
    return true;
  }
  if (location.search !== SERVED_QUERY) return false;
  const response = await fetch('source.zip');
  if (!response.ok) throw new Error('The server offers no source now. Run `addonsmith serve SOURCE` again.');
  const bytes = new Uint8Array(await response.arrayBuffer());
  const found = await engine.call('inspect', new Map([['source.zip', bytes]]), 'source.zip');
  if (found.kind !== 'project') throw new Error('The server offers no project.');
  await gatherFiles(found.restored);
  const id = serializeProject({ ...found.restored.project, seed: '' });
  return resume({ id, from: 'command line' }, found.restored);
}

/** Edits that this tab has made to the same visit come back with it. */
async function resume(visit: Visit, restored: Restored | undefined): Promise<boolean> {
  const opened = await openProject(visitStorage(visit), { ...restored, fresh: restored?.project, visit });
  if (restored?.sources.length) void saveNow();
  return opened;
}

/**
 * The storage of a visit, whose project is kept only in the `TabCopy`. Opened files may be too large for that, and are
 * stored.
 */
function visitStorage({ id }: Visit): ProjectStorage {
  return {
    id,
    title: 'Opened project',
    read: async () => undefined,
    async write(project, { lastParsed }) {
      if (!project.sources.size) return undefined;
      await storeSources(project, (await storageEngine.redact(project, lastParsed)).omitted, storageEngine);
      return undefined;
    },
    watch: () => () => undefined,
  };
}

export async function visitBundle(restored: Restored): Promise<void> {
  await gatherFiles(restored);
  const id = BUNDLE_FRAGMENT + Date.now().toString(36);
  history.pushState(null, '', `${location.pathname}#${id}`);
  await resume({ id, from: 'bundle' }, restored);
}

export function leaveVisit(): Promise<void> {
  history.pushState(null, '', location.pathname);
  return followAddress();
}
