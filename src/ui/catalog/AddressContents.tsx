import { type ReactElement, useEffect, useState } from 'react';
import { entryNamedBy, isArchiveAddress, namedBy, parseAddress } from '../../sources/remote/address.ts';
import type { ChartRequest, FetchOptions, ListedChart } from '../../sources/remote/charts.ts';
import { findVersion } from '../../sources/remote/versions.ts';
import { ChoiceList } from '../components/ChoiceList.tsx';
import { openFiles } from '../open/open-files.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { allInstallations } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { addChart } from './add-chart.ts';
import { charts } from './client.ts';
import { FetchStatus } from './FetchStatus.tsx';
import { useFetching } from './use-fetching.ts';
import { VersionPicker } from './VersionPicker.tsx';

/** Fetches an address that the user typed, and lets them choose a chart and a version where there is a choice. */
export default function AddressContents({ source }: { source: string }): ReactElement {
  const [listed, setListed] = useState<ListedChart[]>();
  const [chosen, setChosen] = useState<ListedChart>();
  const [fetching, start] = useFetching();

  useEffect(() => {
    start({ source }, async (options) => {
      if (isArchiveAddress(source)) return openArchive(source, options);
      if (!/^oci:/i.test(source) && !entryNamedBy(source)) return setListed(await charts.listCharts(source, options));
      const address = parseAddress({ source });
      if (address.kind === 'registry' && (address.tag || address.manifestDigest)) return addChart({ source }, options);
      const versions = await charts.listVersions({ source }, options);
      setChosen({ name: namedBy(address).chart, description: '', deprecated: false, versions });
    });
  }, [source, start]);

  function open(chart: ListedChart, version: string): void {
    const request: ChartRequest = listed
      ? { source: source.replace(/\/(index\.yaml)?$/, ''), chart: chart.name, version }
      : { source, version };
    start(request, (options) => addChart(request, options));
  }

  return (
    <>
      {chosen && (
        <>
          <h3>{chosen.name}</h3>
          {chosen.description && <p className="help">{chosen.description}</p>}
          <VersionPicker versions={chosen.versions} action="Open chart" onChoose={(version) => open(chosen, version)}>
            {listed && (
              <button type="button" className="button" onClick={() => setChosen(undefined)}>
                Other charts
              </button>
            )}
          </VersionPicker>
        </>
      )}
      <FetchStatus fetching={fetching} />
      {listed && !chosen && (
        <ChoiceList
          choices={listed.map(({ name, description, deprecated, versions }) => ({
            id: name,
            title: name,
            detail: description,
            tag: deprecated ? 'deprecated' : (findVersion(versions) ?? versions[0])?.version,
          }))}
          onChoose={(name) => setChosen(listed.find((candidate) => candidate.name === name))}
        />
      )}
    </>
  );
}

/**
 * Opens the archive at a URL. Format 1 stored a fetched archive as opened files, so if an addon is waiting for this
 * URL, the archive is opened as files instead of being added as a published chart.
 */
async function openArchive(url: string, options: FetchOptions): Promise<void> {
  const waiting = allInstallations(getState()).find(
    ({ source }) => source.kind === 'files' && source.url === url,
  )?.source;
  if (waiting?.kind !== 'files') return addChart({ source: url }, options);
  const { archive } = await charts.fetchChart({ source: url }, options);
  closeDialog();
  await openFiles(Promise.resolve({ name: waiting.name, isFolder: false, files: new Map([[waiting.name, archive]]) }));
}
