import { type ReactElement, useRef } from 'react';
import { requestFor } from '../../sources/remote/source.ts';
import { type RemoteSource, sourceId, sourceName } from '../../sources/source.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { plural } from '../components/plural.ts';
import { attempt } from '../state/notices.ts';
import { currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { ChartAddress } from './ChartAddress.tsx';
import { useChartState } from './chart-state.ts';
import { chartWorker } from './client.ts';
import { approve } from './consent.ts';
import { FetchStatus } from './FetchStatus.tsx';
import { remoteSources } from './follow-project.ts';
import { loadChart } from './load-chart.ts';

/** Stands in for the form of a published chart that is not here yet. */
export default function ChartStatus({ source }: { source: RemoteSource }): ReactElement {
  const absence = useChartState(({ absent }) => absent.get(sourceId(source)));
  const fault = useStore(
    (state) => currentResult(state)?.findings.find(({ rule }) => rule !== 'missing-files')?.message,
  );
  if (!absence) return <EmptyState>{fault ?? 'Loading…'}</EmptyState>;
  if (absence.status === 'unapproved') return <Consent />;
  return (
    <div className="chart-status">
      <h3>{`${sourceName(source)} ${source.version ?? ''}`}</h3>
      <p className="help">
        Your values are here, and wait for the chart from <ChartAddress request={requestFor(source)} />
      </p>
      <FetchStatus fetching={absence} />
      {absence.status !== 'running' && (
        <div className="inline-form">
          <button type="button" className="button primary" onClick={() => void loadChart(source)}>
            Try again
          </button>
          {absence.status === 'failed' && absence.command && <ArchivePicker source={source} />}
        </div>
      )}
    </div>
  );
}

/** Lists every address of the project that waits for consent, so that one answer serves for all. */
function Consent(): ReactElement {
  const absent = useChartState((state) => state.absent);
  const project = useStore((state) => state.project);
  const waiting = (project ? remoteSources(project) : []).filter(
    (source) => absent.get(sourceId(source))?.status === 'unapproved',
  );
  function agree(): void {
    for (const source of waiting) {
      approve(requestFor(source));
      void loadChart(source);
    }
  }
  return (
    <div className="chart-status">
      <h3>Fetch from outside the catalogue?</h3>
      <p className="help">Nothing has been fetched yet. Go on only if you trust where this project points:</p>
      <ul>
        {waiting.map((source) => (
          <li key={sourceId(source)}>
            {source.chart} {source.version} from <ChartAddress request={requestFor(source)} />
          </li>
        ))}
      </ul>
      <div className="inline-form">
        <button type="button" className="button primary" onClick={agree}>
          Fetch {waiting.length === 1 ? 'the chart' : plural(waiting.length, 'chart')}
        </button>
      </div>
    </div>
  );
}

function ArchivePicker({ source }: { source: RemoteSource }): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  async function adopt(file: File): Promise<void> {
    await chartWorker().adopt(requestFor(source), new Uint8Array(await file.arrayBuffer()), file.name);
    await loadChart(source);
  }
  return (
    <>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        Choose the archive…
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          target.value = '';
          if (file) void attempt('That archive cannot stand for this chart.', () => adopt(file));
        }}
      />
    </>
  );
}
