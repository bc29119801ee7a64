import { listSome } from '../../data/list-some.ts';
import { resolveAll } from '../../project/resolve.ts';
import { sourceId } from '../../sources/source.ts';
import { loadChart } from '../catalog/load-chart.ts';
import { openedSources } from '../persistence/opened-sources.ts';
import { notify } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { pinAll, pinId } from './baselines.ts';

/** Pins every addon of every environment as a git revision of the served folder has it. */
export async function pinRevision(revision: string): Promise<void> {
  const { storage } = getState();
  const old = await storage?.readRevision?.(revision);
  const { project } = getState();
  if (!old || !project || getState().storage !== storage) return;
  const earlier = resolveAll(old).flatMap(({ installations }) => installations);
  const published = earlier.flatMap(({ source }) => (source.kind === 'remote' ? source : []));
  const absent = new Map(published.map((source) => [sourceId(source), source]));
  await Promise.all([...absent].filter(([id]) => !openedSources.has(id)).map(([, source]) => loadChart(source)));
  pinAll(earlier.map((installation) => ({ ...installation, revision })));

  const present = resolveAll(project).flatMap(({ installations }) => installations);
  const details = [
    { own: present, others: earlier, words: 'New since then' },
    { own: earlier, others: present, words: 'Removed since then' },
  ].flatMap(({ own, others, words }) => {
    const ids = new Set(others.map(pinId));
    const names = own
      .filter((installation) => !ids.has(pinId(installation)))
      .map(({ key, environment }) => (environment ? `${key} in ${environment}` : key));
    return names.length ? `${words}: ${listSome(names)}.` : [];
  });
  if (details.length) notify({ id: 'revision', tone: 'info', text: `${revision} has other addons.`, details });
}
