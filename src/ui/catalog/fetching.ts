import { unlessBadInput } from '../../data/input-error.ts';
import { type ChartRequest, FetchError, type FetchedChart, type FetchOptions } from '../../sources/remote/charts.ts';
import { pinnedSource, pullCommand } from '../../sources/remote/source.ts';
import type { RemoteSource } from '../../sources/source.ts';
import { keepFiles } from '../persistence/opened-sources.ts';
import { messageOf } from '../state/notices.ts';
import type { Fetching } from './chart-state.ts';
import { charts, chartWorker, fetchesThroughHelper } from './client.ts';
import { approve } from './consent.ts';

/**
 * Runs `work` with a way to cancel it, and reports how it goes. After success, the last report is `undefined`.
 * `request` is the one chart that the work is about, if there is just one.
 */
export async function runFetching(
  request: ChartRequest | undefined,
  work: (options: FetchOptions) => Promise<void>,
  report: (fetching: Fetching | undefined) => void,
): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  function cancel(): void {
    controller.abort();
    report({ status: 'cancelled' });
  }
  report({ status: 'running', cancel });
  try {
    await work({ signal, onProgress: (progress) => report({ status: 'running', progress, cancel }) });
    if (!signal.aborted) report(undefined);
  } catch (error) {
    if (signal.aborted) return;
    // Other fetches of the same work are cancelled, since their progress would overwrite the failure.
    controller.abort();
    const isBrowserLimit =
      !fetchesThroughHelper() && error instanceof FetchError && ['unreachable', 'login'].includes(error.kind);
    const command = isBrowserLimit && request ? commandFor(request) : undefined;
    report({ status: 'failed', message: messageOf(error), isBrowserLimit, command });
  }
}

function commandFor(request: ChartRequest): string | undefined {
  return (
    unlessBadInput(() => pullCommand(request)) ?? unlessBadInput(() => pullCommand({ ...request, chart: 'CHART' }))
  );
}

/** Gives the engine a fetched chart as the files of this source. */
export async function provideChart(source: RemoteSource, { archive, name }: FetchedChart): Promise<void> {
  keepFiles({ source, files: (await chartWorker().unpackChart(archive, name)).files });
}

/** Fetches a chart that the user has asked for by its address, and gives the source that pins it. */
export async function fetchPinned(request: ChartRequest, options: FetchOptions): Promise<RemoteSource> {
  approve(request);
  const chart = await charts.fetchChart(request, options);
  const source = pinnedSource(request, chart);
  await provideChart(source, chart);
  options.signal?.throwIfAborted();
  return source;
}
