import { type ReactElement, useCallback } from 'react';
import type { Files } from '../../data/files.ts';
import { withDependencies } from '../../sources/remote/chart-folder.ts';
import type { FetchOptions } from '../../sources/remote/charts.ts';
import type { OpenedSource } from '../../sources/source.ts';
import { useAnswer } from '../components/use-answer.ts';
import { keepFiles, openedSources } from '../persistence/opened-sources.ts';
import { commit } from '../state/history.ts';
import { engine } from '../worker/engines.ts';
import { ChartAddress } from './ChartAddress.tsx';
import { charts, chartWorker } from './client.ts';
import { FetchStatus } from './FetchStatus.tsx';
import { useFetching } from './use-fetching.ts';

/** Offers to fetch what an opened chart's lock file names and its `charts/` folder lacks. */
export default function MissingDependencies({ source }: { source: OpenedSource }): ReactElement | undefined {
  const { digest, entry } = source;
  const files = openedSources.get(digest)?.files;
  const answer = useAnswer(useCallback(() => files && chartWorker().missingDependencies(files, entry), [files, entry]));
  const missing = (answer.current && answer.value?.filter((locked) => !locked.source.startsWith('file:'))) || [];
  const [fetching, start] = useFetching();
  if (!files || !missing.length) return undefined;

  async function complete(given: Files, options: FetchOptions): Promise<void> {
    const fetched = await Promise.all(missing.map((request) => charts.fetchChart(request, options)));
    const opened = await engine.openSource(withDependencies(given, fetched, entry), entry, source.name);
    const replace = ([path, known]: [string, OpenedSource]): [string, OpenedSource] => [
      path,
      known.digest === digest ? { ...known, digest: opened.source.digest } : known,
    ];
    keepFiles(opened);
    commit((project) => ({ ...project, sources: new Map([...project.sources].map(replace)) }));
  }
  return (
    <div className="chart-dependencies">
      <p>The chart's lock file names dependencies that are not in its folder:</p>
      <ul>
        {missing.map((request) => (
          <li key={`${request.chart} ${request.version}`}>
            {request.chart} {request.version} from <ChartAddress request={request} />
          </li>
        ))}
      </ul>
      <FetchStatus fetching={fetching} />
      {fetching?.status !== 'running' && (
        <button
          type="button"
          className="button primary"
          onClick={() => start(undefined, (options) => complete(files, options))}
        >
          Fetch the dependencies
        </button>
      )}
    </div>
  );
}
