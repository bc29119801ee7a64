import { formatValues } from '../../data/yaml/edit.ts';
import { addAddon } from '../../project/add-addon.ts';
import { withAddonKeys } from '../../project/edit.ts';
import type { Project } from '../../project/project.ts';
import type { Installation } from '../../project/resolve.ts';
import type { CatalogEntry } from '../../sources/catalog.ts';
import { entryNamedBy } from '../../sources/remote/address.ts';
import type { ChartRequest, FetchOptions } from '../../sources/remote/charts.ts';
import type { RemoteSource } from '../../sources/source.ts';
import { offerUpdate } from '../open/offer-update.tsx';
import { addAddon as addToProject } from '../state/addons.ts';
import { closeDialog } from '../state/dialogs.ts';
import { commit } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { attempt } from '../state/notices.ts';
import { allInstallations } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { fetchPinned } from './fetching.ts';

/** Fetches a chart and adds it. If the project has another version of it, the user may move to this one instead. */
export async function addChart(request: ChartRequest, options: FetchOptions): Promise<void> {
  const source = await fetchPinned(request, options);
  const present = allInstallations(getState()).find(
    ({ source: other }) => other.kind === 'remote' && other.address === source.address && other.chart === source.chart,
  );
  if (present && present.version !== source.version) return offerVersion(present, source);
  const entry = entryNamedBy(source.address);
  await (entry && !present ? addEntry(entry, source, options) : addToProject(source));
  closeDialog();
}

/** Like a built-in, it starts from its guide's first preset. Several charts do not render without values. */
async function addEntry(entry: CatalogEntry, source: RemoteSource, { signal }: FetchOptions): Promise<void> {
  const { form, dialect } = await engine.call('describe', source);
  const [preset] = form.presets;
  const { project } = getState();
  if (!project || signal?.aborted) return;
  const added = withEntry(project, entry, source, preset ? formatValues(preset.values, dialect) : '');
  selectAddon(added.key);
  commit(() => added.project);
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
