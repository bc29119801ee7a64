import { isTextLayer } from '../../data/layer.ts';
import { environmentNames, type Installation } from '../../project/resolve.ts';
import { isSameChart } from '../../sources/remote/address.ts';
import type { ChartRequest } from '../../sources/remote/charts.ts';
import { requestFor } from '../../sources/remote/source.ts';
import { allInstallations, descriptionOf } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

/**
 * How an entry of the catalogue relates to the project. A first visit starts with a built-in, which gives way to the
 * chart of the same name as long as the user has set nothing in it.
 */
export function standingOf(state: State, id: string): 'new' | 'replaces' | 'present' {
  if (installationOf(state, { source: `catalog:${id}` })) return 'present';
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

/** The addon that has this chart, under whatever key and however its address is written. */
export function installationOf(state: State, request: ChartRequest): Installation | undefined {
  return allInstallations(state).find(
    ({ source }) => source.kind === 'remote' && isSameChart(requestFor(source), request),
  );
}
