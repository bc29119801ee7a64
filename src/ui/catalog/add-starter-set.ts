import { isTextLayer } from '../../data/layer.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { withoutAddon } from '../../project/edit.ts';
import { environmentNames } from '../../project/resolve.ts';
import { type CatalogEntry, type StarterSet, starterValues } from '../../sources/catalog.ts';
import type { FetchOptions } from '../../sources/remote/charts.ts';
import { plural } from '../components/plural.ts';
import { announceUndoable, commit } from '../state/history.ts';
import { selectAddon } from '../state/navigation.ts';
import { allInstallations, descriptionOf } from '../state/selectors.ts';
import { getState, type State } from '../state/store.ts';
import { withEntry } from './add-chart.ts';
import { fetchPinned } from './fetching.ts';

/**
 * How a member relates to the project. A first visit starts with a built-in, which gives way to the set's chart of the
 * same name as long as the user has set nothing in it.
 */
export function standingOf(state: State, id: string): 'new' | 'replaces' | 'present' {
  const namesake = allInstallations(state).find(({ key }) => key === id);
  if (!namesake || !state.project) return 'new';
  const { source, values, version, ...settings } = state.project.spec.addons[id] ?? {};
  const starting = descriptionOf(state, namesake)?.startingValues;
  const isUntouched =
    !Object.keys(settings).length &&
    !environmentNames(state.project).length &&
    namesake.layers.every((layer) => isTextLayer(layer) && layer.text === starting);
  return namesake.source.kind === 'builtin' && isUntouched ? 'replaces' : 'present';
}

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
