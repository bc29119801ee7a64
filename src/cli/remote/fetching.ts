/** How a command fetches the published charts that its SOURCE names. It is loaded only when there are any. */
import { setMaxListeners } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Files, filesUnder, intoFolder } from '../../data/files.ts';
import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { shellQuote } from '../../data/shell.ts';
import { decodeText } from '../../data/text.ts';
import { withoutIgnored } from '../../formats/helm/chart/load.ts';
import { namedPaths } from '../../project/file/paths.ts';
import { parseSpec } from '../../project/file/read.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import { describeAddress, isInCatalog, parseAddress } from '../../sources/remote/address.ts';
import { unpackChart } from '../../sources/remote/archive.ts';
import { withDependencies } from '../../sources/remote/chart-folder.ts';
import { type ChartRequest, FetchError, type FetchedChart, type Progress } from '../../sources/remote/charts.ts';
import { missingDependencies } from '../../sources/remote/dependencies.ts';
import { pinnedSource, requestFor } from '../../sources/remote/source.ts';
import { type RemoteSource, sourceId } from '../../sources/source.ts';
import type { Context } from '../context.ts';
import { readFiles, refuseOutside } from '../read-files.ts';
import { createNodeClient } from './client.ts';

const MAX_LOCAL_DEPTH = 20;

export interface FetchSettings {
  offline?: boolean;
  /** Someone else may have chosen the addresses, so only the catalogue's and the mirror's are contacted. */
  isFromLink?: boolean;
}

/** Fetches the chart that the command line names. The library gets its files. */
export async function fetchSource(
  request: ChartRequest,
  settings: FetchSettings,
  context: Context,
): Promise<RemoteSource> {
  const [chart] = (await fetchAll([request], settings, context)) as [FetchedChart];
  const source = pinnedSource(request, chart);
  context.library.provide({ source, files: unpackChart(chart.archive, chart.name).files });
  return source;
}

/**
 * Gives the library the files of a project's published charts. With `onFailure`, a chart that cannot be fetched is
 * reported there, and the others are still fetched.
 */
export async function fetchSources(
  sources: readonly RemoteSource[],
  settings: FetchSettings,
  context: Context,
  onFailure?: (source: RemoteSource, error: InputError) => void,
): Promise<void> {
  const distinct = [...new Map(sources.map((source) => [sourceId(source), source])).values()];
  await withFetcher(distinct.length, settings, context, (fetchOne) =>
    distinct.map(async (source) => {
      try {
        const { archive, name } = await fetchOne(requestFor(source));
        context.library.provide({ source, files: unpackChart(archive, name).files });
      } catch (error) {
        if (!onFailure || !(error instanceof InputError)) throw error;
        onFailure(source, error);
      }
    }),
  );
}

/** Completes the chart that a folder is, or the charts that its project file names. Other folders stay as they are. */
export async function completeFolder(
  files: Files,
  folder: string,
  settings: FetchSettings,
  context: Context,
): Promise<Files> {
  const projectFile = files.get(PROJECT_FILE);
  if (!projectFile) return completeChart(files, { folder }, settings, context);
  const completed = new Map(files);
  // An invalid project file is ignored here. It is reported when the project is opened.
  const charts = unlessBadInput(() => namedPaths(parseSpec(decodeText(projectFile))).sources) ?? [];
  await Promise.all(
    charts.map(async (path) => {
      const prefix = path && `${path}/`;
      const chart = await completeChart(
        filesUnder(files, prefix),
        { folder: join(folder, path), root: folder },
        settings,
        context,
      );
      for (const [name, bytes] of intoFolder(chart, prefix)) completed.set(name, bytes);
    }),
  );
  return completed;
}

/**
 * A chart's files with what `helm dependency build` would add. The folder on disk is left as it is. A `file://`
 * dependency must lie within `root`, where one is given.
 */
async function completeChart(
  files: Files,
  { folder, root, depth = 0 }: { folder: string; root?: string; depth?: number },
  settings: FetchSettings,
  context: Context,
): Promise<Files> {
  const missing = missingDependencies(files);
  const published = missing.filter(({ source }) => !source.startsWith('file://'));
  const completed = new Map(withDependencies(files, await fetchAll(published, settings, context)));
  for (const { source, chart } of missing.filter((dependency) => !published.includes(dependency))) {
    const path = resolve(folder, source.slice('file://'.length));
    // A dependency that is skipped here is reported as missing by the render.
    if (depth === MAX_LOCAL_DEPTH || !existsSync(join(path, 'Chart.yaml'))) continue;
    if (root) refuseOutside(realpathSync.native(root), path);
    const own = await completeChart(
      withoutIgnored(readFiles(path)),
      { folder: path, root, depth: depth + 1 },
      settings,
      context,
    );
    for (const [name, bytes] of intoFolder(own, `charts/${chart}/`)) completed.set(name, bytes);
  }
  return completed;
}

function fetchAll(
  requests: readonly ChartRequest[],
  settings: FetchSettings,
  context: Context,
): Promise<FetchedChart[]> {
  return withFetcher(requests.length, settings, context, (fetchOne) => requests.map(fetchOne));
}

/** Runs the fetches that `start` begins side by side, and shows their progress. The first failure cancels the rest. */
async function withFetcher<T>(
  wanted: number,
  settings: FetchSettings,
  context: Context,
  start: (fetchOne: (request: ChartRequest) => Promise<FetchedChart>) => Promise<T>[],
): Promise<T[]> {
  const client = createNodeClient(context.env, context.tell);
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const received = new Map<string, number>();
  let done = 0;
  const onProgress = ({ subject, received: bytes, retry }: Progress): void => {
    if (retry) {
      context.progress?.('');
      context.tell(`${retry.reason}; trying again in ${Math.ceil(retry.seconds)} s`);
    }
    const total = [...received.set(subject, bytes).values()].reduce((sum, each) => sum + each, 0);
    const count = wanted > 1 ? `${done} of ${wanted} charts, ` : '';
    context.progress?.(`Fetching ${subject} (${count}${Math.round(total / 1000).toLocaleString('en')} kB)`);
  };
  async function fetchOne(request: ChartRequest): Promise<FetchedChart> {
    const needsConsent = settings.isFromLink && !context.env.ADDONSMITH_MIRROR?.trim() && !isInCatalog(request);
    try {
      return await client.fetchChart(request, {
        offline: settings.offline || needsConsent,
        signal: controller.signal,
        onProgress,
      });
    } catch (error) {
      if (!(error instanceof FetchError && error.kind === 'offline')) throw error;
      throw needsConsent ? askForConsent(request) : new InputError(`${error.message}. Run once without --offline`);
    } finally {
      done++;
    }
  }
  try {
    return await Promise.all(start(fetchOne));
  } finally {
    controller.abort();
    context.progress?.('');
  }
}

function askForConsent(request: ChartRequest): InputError {
  const { source, chart, version } = request;
  const named = !chart
    ? [source]
    : /^oci:/i.test(source)
      ? [`${source.replace(/\/+$/, '')}/${chart}`]
      : [chart, '--repo', source];
  const words = [...named, ...(version ? ['--version', version] : [])].map(shellQuote).join(' ');
  return new InputError(
    `the link names ${describeAddress(parseAddress(request))}, which is not in the catalogue and was not contacted. ` +
      `If you trust that address, fetch the chart once, and give the link again:\n  addonsmith check ${words}`,
  );
}
