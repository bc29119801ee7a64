import { FetchError, type FetchedChart, type FetchOptions } from '../../sources/remote/charts.ts';
import { requestFor } from '../../sources/remote/source.ts';
import { type RemoteSource, sourceId } from '../../sources/source.ts';
import { setState } from '../state/store.ts';
import { setAbsence } from './chart-state.ts';
import { charts } from './client.ts';
import { isApproved } from './consent.ts';
import { provideChart, runFetching } from './fetching.ts';

/** Brings in a chart that the project names. Until the user has agreed to its address, only the cache is asked. */
export async function loadChart(source: RemoteSource): Promise<void> {
  const id = sourceId(source);
  let needsConsent = false;
  await runFetching(
    requestFor(source),
    async (options) => {
      const chart = await findChart(source, options);
      needsConsent = !chart;
      if (!chart) return;
      await provideChart(source, chart);
      // A shallow copy of the project triggers a new evaluation, now with the chart's files.
      setState(({ project }) => ({ project: project && { ...project } }));
    },
    (fetching) => setAbsence(id, needsConsent ? { status: 'unapproved' } : fetching),
  );
}

async function findChart(source: RemoteSource, options: FetchOptions): Promise<FetchedChart | undefined> {
  const request = requestFor(source);
  const fromCache = (): Promise<FetchedChart | undefined> =>
    charts.fetchChart(request, { ...options, offline: true }).catch((error) => {
      if (error instanceof FetchError && error.kind === 'offline') return undefined;
      throw error;
    });
  const pinned = request.digest ? await fromCache() : undefined;
  if (pinned || !isApproved(request)) return pinned ?? fromCache();
  try {
    return await charts.fetchChart(request, options);
  } catch (error) {
    const cached = error instanceof FetchError && error.kind === 'unreachable' && (await fromCache());
    if (cached) return cached;
    throw error;
  }
}
