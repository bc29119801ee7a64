import { firstVisit } from 'virtual:first-visit';
import { withAddonsOf } from '../../project/edit-combine.ts';
import type { Restored } from '../../project/saved/saved.ts';
import { serializeProject } from '../../project/serialize.ts';
import { showResults } from '../state/evaluation.ts';
import { commit, switchProject } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt, dismiss, notify } from '../state/notices.ts';
import { getState, type Visit } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { gatherFiles } from './opened-sources.ts';
import { loadOwnProject, restore, restoreDocument, startingProject } from './own-project.ts';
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
  if (getState().project && !getState().visit) return;
  const own = await loadOwnProject();
  show(own ?? { project: startingProject(), sources: [], notices: [] }, undefined);
  if (!own) showResults(firstVisit.results);
}

async function openVisit(): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (fragment.startsWith(BUNDLE_FRAGMENT)) return resume({ id: fragment, from: 'bundle' }, undefined);
  if (fragment) return resume({ id: fragment, from: 'link' }, await restore({ kind: 'link', link: fragment }));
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
async function resume(visit: Visit, fresh: Restored | undefined): Promise<boolean> {
  const restored = (await restoreDocument(readTabCopy(visit.id))) ?? fresh;
  if (restored) show(restored, visit);
  return restored !== undefined;
}

export async function visitBundle(restored: Restored): Promise<void> {
  await gatherFiles(restored);
  const id = BUNDLE_FRAGMENT + Date.now().toString(36);
  history.pushState(null, '', `${location.pathname}#${id}`);
  show(restored, { id, from: 'bundle' });
}

function show({ project, notices }: Restored, visit: Visit | undefined): void {
  switchProject(project, visit);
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
  const own = (await loadOwnProject())?.project;
  const { project: visited, visit } = getState();
  if (!visited || !visit) return;
  const start = own && Object.keys(own.spec.addons).length ? own : undefined;
  const { project, keys } = start ? withAddonsOf(start, visited) : { project: visited, keys: [] };
  const { kubeVersion } = project.spec;
  history.pushState(null, '', location.pathname);
  switchProject(own ?? { ...visited, spec: { ...visited.spec, addons: {} }, files: new Map() }, undefined);
  commit(() => project);
  selectAddon(keys[0] ?? '');
  const retargeted = kubeVersion !== visited.spec.kubeVersion;
  notify({
    id: 'kept',
    tone: retargeted ? 'info' : 'done',
    text: 'Added to your project.',
    details: retargeted
      ? [`It was made for Kubernetes ${visited.spec.kubeVersion}; your project targets ${kubeVersion}.`]
      : [],
  });
}
