import { formatValues } from '../../data/yaml/edit.ts';
import { addAddon } from '../../project/add-addon.ts';
import { withAddonKeys, withoutAddon } from '../../project/edit.ts';
import type { Project } from '../../project/project.ts';
import type { Installation } from '../../project/resolve.ts';
import type { CatalogEntry } from '../../sources/catalog.ts';
import { entryNamedBy } from '../../sources/remote/address.ts';
import type { ChartRequest, FetchOptions } from '../../sources/remote/charts.ts';
import { requestFor } from '../../sources/remote/source.ts';
import type { RemoteSource } from '../../sources/source.ts';
import { offerUpdate } from '../open/offer-update.tsx';
import { addAddon as addToProject } from '../state/addons.ts';
import { closeDialog } from '../state/dialogs.ts';
import { announceUndoable, commit } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { fetchPinned } from './fetching.ts';
import { installationOf, standingOf } from './standing.ts';

/** Fetches a chart and adds it. If the project has another version of it, the user may move to this one instead. */
export async function addChart(request: ChartRequest, options: FetchOptions): Promise<void> {
  const source = await fetchPinned(request, options);
  const present = installationOf(getState(), requestFor(source));
  if (present && present.version !== source.version) return offerVersion(present, source);
  const entry = entryNamedBy(source.address);
  await (entry && !present ? addEntry(entry, source, options) : addToProject(present?.source ?? source));
  closeDialog();
}

/** Like a built-in, it starts from its guide's first preset. Several charts do not render without values. */
async function addEntry(entry: CatalogEntry, source: RemoteSource, { signal }: FetchOptions): Promise<void> {
  const { form, dialect } = await engine.call('describe', source);
  const [preset] = form.presets;
  const { project } = getState();
  if (!project || signal?.aborted) return;
  const replaces = standingOf(getState(), entry.id) === 'replaces';
  const rest = replaces ? withoutAddon(project, entry.id) : project;
  const added = withEntry(rest, entry, source, preset ? formatValues(preset.values, dialect) : '');
  selectAddon(added.key);
  commit(() => added.project);
  if (replaces) announceUndoable(`The chart replaced the built-in ${entry.id}, in which nothing was set.`);
}

export function withEntry(
  project: Project,
  { id, namespace }: CatalogEntry,
  source: RemoteSource,
  values: string,
): { project: Project; key: string } {
  const { project: added, key } = addAddon(project, { source, name: id, version: source.version ?? '', values });
  return { project: withAddonKeys(added, { key }, { namespace }), key };
}

/** Offers an update. Its dialog replaces the one that fetched the version, so a failure is shown as a notice. */
export function offerVersion(installation: Installation, source: RemoteSource): Promise<void> {
  return attempt('The version could not be changed.', async () => {
    await offerUpdate(installation, source, source.version ?? '');
  });
}
