import { formatValues } from '../../data/yaml/edit.ts';
import { withoutAddon } from '../../project/edit.ts';
import { type CatalogEntry, type StarterSet, starterValues } from '../../sources/catalog.ts';
import type { FetchOptions } from '../../sources/remote/charts.ts';
import { plural } from '../components/plural.ts';
import { announceUndoable, commit } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { getState } from '../state/store.ts';
import { withEntry } from './add-chart.ts';
import { fetchPinned } from './fetching.ts';
import { standingOf } from './standing.ts';

/** Fetches the members side by side, and adds all of them in one step that can be undone, or none. */
export async function addStarterSet(
  set: StarterSet,
  members: readonly CatalogEntry[],
  answers: Readonly<Record<string, string>>,
  options: FetchOptions,
  onFetched: (id: string) => void,
): Promise<void> {
  const fetched = await Promise.all(
    members.map(async (entry) => {
      const source = await fetchPinned({ source: `catalog:${entry.id}` }, options);
      onFetched(entry.id);
      return { entry, source };
    }),
  );
  const values = starterValues(set, answers);
  const replaced = members.filter(({ id }) => standingOf(getState(), id) === 'replaces');
  if (members[0]) selectAddon(members[0].id);
  commit((project) =>
    fetched.reduce(
      (grown, { entry, source }) =>
        withEntry(grown, entry, source, formatValues(values.get(entry.id) ?? {}, 'go')).project,
      replaced.reduce((rest, { id }) => withoutAddon(rest, id), project),
    ),
  );
  announceUndoable(`Added ${plural(members.length, 'addon')} for ${set.title}.`);
}
