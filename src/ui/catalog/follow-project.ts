import { specEntries } from '../../project/file/paths.ts';
import { isPointer } from '../../project/in-place/pointer.ts';
import type { Project } from '../../project/project.ts';
import { environmentNames, resolveAddon } from '../../project/resolve.ts';
import { type RemoteSource, sourceId } from '../../sources/source.ts';
import { openedSources } from '../persistence/opened-sources.ts';
import { attempt } from '../state/notices.ts';
import { subscribe } from '../state/store.ts';
import { useChartState } from './chart-state.ts';

/** The published charts of all environments, also of addons that are switched off. */
export function remoteSources(project: Project): RemoteSource[] {
  const sources = [undefined, ...environmentNames(project)].flatMap((environment) =>
    Object.keys(project.spec.addons).map((key) => resolveAddon(project, key, environment).source),
  );
  const remote = sources.filter((source) => source.kind === 'remote');
  return [...new Map(remote.map((source) => [sourceId(source), source])).values()];
}

/** Watches the project, and loads every published chart that it names and that is not loaded yet. */
export function startFetchingCharts(): void {
  subscribe(({ project }, before) => {
    if (!project || namesSameCharts(project, before.project) || !remoteSources(project).some(isWanted)) return;
    void attempt('The charts could not be fetched.', async () => {
      const { loadChart } = await import('./load-chart.ts');
      await Promise.all(remoteSources(project).filter(isWanted).map(loadChart));
    });
  });
}

/** The files are compared too, because a version that is a `Pointer` changes without a change to the spec. */
function namesSameCharts(project: Project, before: Project | undefined): boolean {
  if (project.spec !== before?.spec) return false;
  if (project.files === before.files) return true;
  return specEntries(project.spec).every(
    ({ addon: { version } }) => !isPointer(version) || project.files.get(version) === before.files.get(version),
  );
}

function isWanted(source: RemoteSource): boolean {
  const id = sourceId(source);
  return !openedSources.has(id) && !useChartState.getState().absent.has(id);
}
