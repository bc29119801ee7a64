import { type ReactElement, useCallback, useEffect, useState } from 'react';
import { unlessBadInput } from '../../data/input-error.ts';
import type { Installation } from '../../project/resolve.ts';
import { entryNamedBy } from '../../sources/remote/address.ts';
import type { ChartRequest, ChartVersion } from '../../sources/remote/charts.ts';
import { Dialog } from '../components/Dialog.tsx';
import { addChart, offerVersion } from './add-chart.ts';
import { ChartAddress } from './ChartAddress.tsx';
import { charts } from './client.ts';
import { approve, isApproved } from './consent.ts';
import { FetchStatus } from './FetchStatus.tsx';
import { fetchPinned } from './fetching.ts';
import { useFetching } from './use-fetching.ts';
import { VersionPicker } from './VersionPicker.tsx';

interface VersionDialogProps {
  name: string;
  /** The chart, without a version. */
  request: ChartRequest;
  /** The addon that is to change its version. Without one, the chosen version is added. */
  installation?: Installation;
  onBack?: () => void;
}

export function VersionDialog({ name, request, installation, onBack }: VersionDialogProps): ReactElement {
  const [versions, setVersions] = useState<ChartVersion[]>();
  const [fetching, start] = useFetching();
  const entry = unlessBadInput(() => entryNamedBy(request.source));
  const list = useCallback(() => {
    approve(request);
    start(request, async (options) => setVersions(await charts.listVersions(request, options)));
  }, [request, start]);
  useEffect(() => {
    if (isApproved(request)) list();
  }, [request, list]);

  function choose(version: string): void {
    const wanted = { ...request, version };
    start(wanted, async (options) =>
      installation ? offerVersion(installation, await fetchPinned(wanted, options)) : addChart(wanted, options),
    );
  }
  const remarks = new Map([
    [entry?.version ?? '', 'the form was written for it'],
    [installation?.version ?? '', 'in use'],
  ]);
  const back = onBack && (
    <button type="button" className="button" onClick={onBack}>
      Other addons
    </button>
  );
  return (
    <Dialog title={`Versions of ${name}`}>
      {entry?.retired && <p className="message warning">{entry.retired}</p>}
      <p className="help">
        From <ChartAddress request={request} />
        {entry && (
          <>
            {' · '}
            <a className="link" href={entry.docs} target="_blank" rel="noreferrer">
              Documentation
            </a>
          </>
        )}
      </p>
      {versions?.length === 0 && <p>This address lists no versions.</p>}
      {versions?.length ? (
        <VersionPicker
          versions={versions}
          remarks={remarks}
          action={installation ? 'Compare…' : 'Add'}
          onChoose={choose}
        >
          {back}
        </VersionPicker>
      ) : (
        fetching?.status !== 'running' && (
          <div className="inline-form">
            {back}
            <button type="button" className="button primary" onClick={list}>
              {fetching || versions ? 'Try again' : 'Ask this address'}
            </button>
          </div>
        )
      )}
      <FetchStatus fetching={fetching} />
    </Dialog>
  );
}
