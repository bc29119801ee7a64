import { firstVisit } from 'virtual:first-visit';
import type { Restored } from '../../engine/protocol.ts';
import { freeKey } from '../../project/names.ts';
import { showResults } from '../state/evaluation.ts';
import { commit, switchWorkspace } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt, dismiss, notify } from '../state/notices.ts';
import { getState, type Visit } from '../state/store.ts';
import { gatherFiles } from './opened-sources.ts';
import { loadOwnWorkspace, restore, restoreDocument, startingWorkspace } from './own-workspace.ts';
import { readTabCopy } from './tab-storage.ts';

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
  if (getState().workspace && !getState().visit) return;
  const own = await loadOwnWorkspace();
  show(own ?? { workspace: startingWorkspace(), notices: [] }, undefined);
}

async function openVisit(): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (fragment.startsWith(BUNDLE_FRAGMENT)) return resume({ id: fragment, from: 'bundle' }, undefined);
  if (fragment) return resume({ id: fragment, from: 'link' }, await restore({ kind: 'link', link: fragment }));
  if (location.search !== SERVED_QUERY) return false;
  const response = await fetch('source.zip');
  if (!response.ok) throw new Error('The server offers no source now. Run `addonsmith serve SOURCE` again.');
  const served = await restore({ kind: 'bundle', bytes: new Uint8Array(await response.arrayBuffer()) });
  return resume({ id: JSON.stringify(served.workspace), from: 'command line' }, served);
}

/** Edits that this tab has made to the same visit come back with it. */
async function resume(visit: Visit, fresh: Restored | undefined): Promise<boolean> {
  const restored = (await restoreDocument(readTabCopy(visit.id))) ?? fresh;
  if (restored) show(restored, visit);
  return restored !== undefined;
}

export async function visitBundle({ workspace, notices }: Restored): Promise<void> {
  const gathered = await gatherFiles(workspace);
  const id = BUNDLE_FRAGMENT + Date.now().toString(36);
  history.pushState(null, '', `${location.pathname}#${id}`);
  show({ workspace: gathered, notices }, { id, from: 'bundle' });
}

function show({ workspace, notices }: Restored, visit: Visit | undefined): void {
  switchWorkspace(workspace, visit);
  if (workspace === firstVisit.workspace) showResults(workspace, firstVisit.results);
  dismiss('restored');
  const [text, ...details] = notices;
  if (text) notify({ id: 'restored', tone: 'info', text, details });
}

export function leaveVisit(): Promise<void> {
  history.pushState(null, '', location.pathname);
  return followAddress();
}

/** Makes the visited addons the user's own, beside those that they already have. */
export async function keepVisit(): Promise<void> {
  const own = (await loadOwnWorkspace())?.workspace;
  const { workspace: visited, visit } = getState();
  if (!visited || !visit) return;
  const addons = [...(own?.addons ?? [])];
  const firstKept = addons.length;
  for (const entry of visited.addons)
    addons.push({
      ...entry,
      key: freeKey(
        entry.key,
        addons.map(({ key }) => key),
      ),
    });
  const { kubeVersion } = own?.addons.length ? own : visited;
  history.pushState(null, '', location.pathname);
  switchWorkspace(own ?? { kubeVersion, addons: [] }, undefined);
  commit(() => ({ kubeVersion, addons }));
  selectAddon(addons[firstKept]?.key ?? '');
  const retargeted = kubeVersion !== visited.kubeVersion;
  notify({
    id: 'kept',
    tone: retargeted ? 'info' : 'done',
    text: 'Added to your workspace.',
    details: retargeted
      ? [`It was made for Kubernetes ${visited.kubeVersion}; your workspace targets ${kubeVersion}.`]
      : [],
  });
}
