import { isArchiveAddress } from '../../sources/remote/address.ts';
import { requestFor } from '../../sources/remote/source.ts';
import { newerVersion } from '../../sources/remote/versions.ts';
import { type RemoteSource, sourceId, sourceName } from '../../sources/source.ts';
import { plural } from '../components/plural.ts';
import { dismiss, messageOf, notify } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { useChartState } from './chart-state.ts';
import { charts } from './client.ts';
import { isApproved } from './consent.ts';
import { remoteSources } from './follow-project.ts';

const NOTICE = 'newer-versions';

/** Asks the sources of the project's charts for newer versions, and says which could not be asked. */
export async function checkVersions(): Promise<void> {
  const { project } = getState();
  const sources = (project ? remoteSources(project) : []).filter(({ address }) => !isArchiveAddress(address));
  const controller = new AbortController();
  const actions = [{ label: 'Cancel', run: () => controller.abort() }];
  notify({ id: NOTICE, tone: 'info', text: 'Looking for newer versions…', actions });
  const newer = new Map<string, string>();
  const unchecked: string[] = [];
  await Promise.all(
    sources.map(async (source) => {
      try {
        const version = await findNewer(source, controller.signal);
        if (version) newer.set(sourceId(source), version);
      } catch (error) {
        unchecked.push(`${sourceName(source)} was not checked: ${messageOf(error)}`);
      }
    }),
  );
  if (controller.signal.aborted) return dismiss(NOTICE);
  useChartState.setState({ newer });
  const checked = sources.length - unchecked.length;
  const text = `${plural(checked, 'chart')} checked, ${newer.size || 'none'} with a newer version.`;
  notify({ id: NOTICE, tone: unchecked.length ? 'warning' : 'done', text, details: unchecked });
}

async function findNewer(source: RemoteSource, signal: AbortSignal): Promise<string | undefined> {
  const request = requestFor(source);
  if (!isApproved(request)) throw new Error('you have not agreed to its address. Open its list of versions to do so');
  const versions = await charts.listVersions(request, { signal });
  // A range says nothing of which version is in use.
  const isExact = versions.some(({ version }) => version === source.version);
  return newerVersion(versions, (isExact && source.version) || (await engine.call('identify', source)).version);
}
