import { type ReactElement, useEffect, useRef, useState } from 'react';
import { shellQuote } from '../../data/shell.ts';
import type { RepositoryChart } from '../../sources/chart-index.ts';
import { ChoiceList } from '../components/ChoiceList.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { VERBATIM } from '../components/verbatim.ts';
import { closeDialog } from '../state/dialogs.ts';
import { attempt, messageOf } from '../state/notices.ts';
import { backgroundEngine, engine } from '../worker/engines.ts';
import { fetchBytes, type Progress, UnreachableError } from './fetch-bytes.ts';
import { openSource } from './open-files.tsx';

const ARCHIVE = /\.(tgz|tar\.gz|zip)$/i;

interface Failure {
  message: string;
  /** What fetches the chart outside the browser. */
  command?: string;
}

/** Opens a chart by the address of its archive or its repository. Nothing is fetched before the user asks. */
export function UrlDialog({ initialUrl = '' }: { initialUrl?: string }): ReactElement {
  const [address, setAddress] = useState(initialUrl);
  const [charts, setCharts] = useState<RepositoryChart[]>();
  const [chart, setChart] = useState<RepositoryChart>();
  const { progress, failure, fetchThen } = useFetching();

  const openArchive = (url: string, command: string, digest?: string): Promise<void> =>
    fetchThen(url, command, async (bytes) => {
      const source = await engine.call('openChartArchive', bytes, url, digest);
      closeDialog();
      await attempt('The chart could not be opened.', () => openSource(source));
    });

  function submit(): Promise<void> {
    const url = /^\w+:\/\//.test(address.trim()) ? address.trim() : `https://${address.trim()}`;
    setCharts(undefined);
    setChart(undefined);
    if (url.startsWith('oci:') || ARCHIVE.test(url.replace(/[?#].*/, '')))
      return openArchive(url, `helm pull ${shellQuote(url)}`);
    const repository = url.replace(/\/(index\.yaml)?$/, '');
    const index = `${repository}/index.yaml`;
    return fetchThen(index, `helm pull CHART --repo ${shellQuote(repository)}`, async (bytes) => {
      setCharts(await backgroundEngine.call('readChartIndex', bytes, index));
    });
  }

  function openVersion({ url, version, digest }: RepositoryChart['versions'][number]): Promise<void> {
    const command = url.startsWith('oci:')
      ? `helm pull ${shellQuote(url.replace(/:[^/:]+$/, ''))} --version ${shellQuote(version)}`
      : `helm pull ${shellQuote(url)}`;
    return openArchive(url, command, digest);
  }

  return (
    <Dialog title="Open a chart by its address">
      <form
        className="inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <input
          {...VERBATIM}
          data-autofocus
          type="text"
          inputMode="url"
          aria-label="Address of a chart repository or archive"
          placeholder="https://charts.example.com, or …/chart-1.2.3.tgz"
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
        <button type="submit" className="button primary" disabled={!address.trim()}>
          Fetch
        </button>
      </form>
      {!charts && !failure && <p className="help">Your browser fetches it directly. None of your values are sent.</p>}
      {progress && (
        <label className="inline-label">
          <progress value={progress.total && progress.received} max={progress.total} />
          {Math.round(progress.received / 1000).toLocaleString('en')} kB
        </label>
      )}
      {failure && <FailureMessage {...failure} />}
      {chart ? (
        <VersionPicker chart={chart} onBack={() => setChart(undefined)} onOpen={openVersion} />
      ) : (
        charts && (
          <ChoiceList
            choices={charts.map(({ name, description, deprecated, versions }) => ({
              id: name,
              title: name,
              detail: description,
              tag: deprecated ? 'deprecated' : versions[0]?.version,
            }))}
            onChoose={(name) => setChart(charts.find((candidate) => candidate.name === name))}
          />
        )
      )}
    </Dialog>
  );
}

interface Fetching {
  progress: Progress | undefined;
  failure: Failure | undefined;
  fetchThen(url: string, command: string, use: (bytes: Uint8Array) => Promise<void>): Promise<void>;
}

/** One download at a time. A new one, or closing the dialog, cancels it. */
function useFetching(): Fetching {
  const [progress, setProgress] = useState<Progress>();
  const [failure, setFailure] = useState<Failure>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  return {
    progress,
    failure,
    async fetchThen(url, command, use) {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      setFailure(undefined);
      setProgress({ received: 0, total: undefined });
      try {
        if (url.startsWith('oci:'))
          throw new UnreachableError('This chart is in an OCI registry, which browsers cannot read.');
        if (!/^https?:/i.test(url) || !URL.canParse(url)) throw new Error(`${url} is not a web address.`);
        await use(await fetchBytes(url, signal, setProgress));
      } catch (error) {
        if (signal.aborted) return;
        setFailure({ message: messageOf(error), command: error instanceof UnreachableError ? command : undefined });
      }
      setProgress(undefined);
    },
  };
}

function FailureMessage({ message, command }: Failure): ReactElement {
  return (
    <div role="alert">
      <p className="message error">{message}</p>
      {command && (
        <>
          <p>Fetch it with Helm, and drop the archive on this page:</p>
          <pre className="command">{command}</pre>
        </>
      )}
    </div>
  );
}

interface VersionPickerProps {
  chart: RepositoryChart;
  onBack: () => void;
  onOpen: (version: RepositoryChart['versions'][number]) => void;
}

function VersionPicker({ chart: { name, description, versions }, onBack, onOpen }: VersionPickerProps): ReactElement {
  const [index, setIndex] = useState(
    Math.max(
      0,
      versions.findIndex(({ version }) => !version.includes('-')),
    ),
  );
  const select = useRef<HTMLSelectElement>(null);
  useEffect(() => select.current?.focus(), []);
  const chosen = versions[index];
  return (
    <>
      <h3>{name}</h3>
      <p className="help">{description}</p>
      <div className="inline-form">
        <select
          ref={select}
          aria-label="Chart version"
          value={index}
          onChange={({ target }) => setIndex(Number(target.value))}
        >
          {versions.map(({ version, appVersion, url }, position) => (
            <option key={url} value={position}>
              {appVersion ? `${version} (app ${appVersion})` : version}
            </option>
          ))}
        </select>
        <button type="button" className="button" onClick={onBack}>
          Other charts
        </button>
        <button type="button" className="button primary" onClick={() => chosen && onOpen(chosen)}>
          Open chart
        </button>
      </div>
    </>
  );
}
