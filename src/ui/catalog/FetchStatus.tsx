import type { ReactElement } from 'react';
import type { Progress } from '../../sources/remote/charts.ts';
import type { Fetching } from './chart-state.ts';

/** The progress of a fetch, or why it failed and what works instead. */
export function FetchStatus({ fetching }: { fetching: Fetching | undefined }): ReactElement | undefined {
  if (fetching?.status === 'running') {
    const { progress, cancel } = fetching;
    return (
      <div className="fetch-progress">
        <span className="help">{describeProgress(progress)}</span>
        <progress aria-label="Download" value={progress?.total && progress.received} max={progress?.total} />
        <button type="button" className="button small" onClick={cancel}>
          Cancel
        </button>
      </div>
    );
  }
  if (fetching?.status !== 'failed') return undefined;
  return (
    <div className="fetch-failure" role="alert">
      <p className="message error">{fetching.message}</p>
      {fetching.isBrowserLimit && (
        <p>
          Run <code>addonsmith serve</code> on your machine: its page can fetch from any host, with your Helm logins.
          {fetching.command && ' Or fetch the archive with Helm, and open it here:'}
        </p>
      )}
      {fetching.command && <pre className="command">{fetching.command}</pre>}
    </div>
  );
}

function describeProgress(progress: Progress | undefined): string {
  if (!progress) return 'Fetching…';
  const { subject, received, retry } = progress;
  if (retry) return `${retry.reason}. Trying again in ${Math.ceil(retry.seconds)} s…`;
  return `Fetching ${subject}${received ? `, ${Math.ceil(received / 1000).toLocaleString('en')} kB` : '…'}`;
}
