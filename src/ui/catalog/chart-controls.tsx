/** What the shell shows of published charts. Each part loads the rest of its code when it is first needed. */
import { ArrowUp, ChevronDown, RefreshCw } from 'lucide-react';
import { lazy, type ReactElement } from 'react';
import { sourceId } from '../../sources/source.ts';
import { Boundary } from '../components/Boundary.tsx';
import { openDialog } from '../state/dialogs.ts';
import { attempt } from '../state/notices.ts';
import { allInstallations, currentDescription, currentInstallation, renderFails } from '../state/selectors.ts';
import { getState, useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { useChartState } from './chart-state.ts';

export const ChartStatus = lazy(() => import('./ChartStatus.tsx'));
const MissingDependencies = lazy(() => import('./MissingDependencies.tsx'));

/** The version of the published chart on screen. It opens the list of versions. */
export function VersionButton(): ReactElement | undefined {
  const shown = useDerived((state) => {
    const { source, key, version } = currentInstallation(state) ?? {};
    return source?.kind === 'remote' && { key, version: version || currentDescription(state)?.version || 'newest' };
  });
  if (!shown) return undefined;
  return (
    <button
      type="button"
      className="chart-version"
      aria-label={`${shown.version}: choose another version`}
      onClick={() => void attempt('The versions cannot be shown.', openVersions)}
    >
      {shown.version} <ChevronDown aria-hidden />
    </button>
  );
}

async function openVersions(): Promise<void> {
  const { VersionDialog } = await import('./VersionDialog.tsx');
  const installation = currentInstallation(getState());
  if (installation?.source.kind !== 'remote') return;
  const { address, chart } = installation.source;
  // The tag or digest is cut from an OCI address, since it would conflict with the version that the user picks.
  const source = address.replace(/^(oci:\/\/[^/]+\/[^:@]+).*/, '$1');
  openDialog(<VersionDialog name={installation.key} request={{ source, chart }} installation={installation} />);
}

/** Names the newer version of an addon's chart, once the user has asked for those. */
export function NewerVersion({ addonKey }: { addonKey: string }): ReactElement | undefined {
  const newer = useChartState((state) => state.newer);
  const version = useStore((state) => {
    const source = newer.size ? allInstallations(state).find(({ key }) => key === addonKey)?.source : undefined;
    return source && newer.get(sourceId(source));
  });
  if (!version) return undefined;
  return (
    <span className="newer-version">
      <ArrowUp aria-hidden /> {version} is available
    </span>
  );
}

export function CheckVersionsButton(): ReactElement | undefined {
  const hasCharts = useStore((state) => allInstallations(state).some(({ source }) => source.kind === 'remote'));
  const check = async (): Promise<void> => (await import('./check-versions.ts')).checkVersions();
  if (!hasCharts) return undefined;
  return (
    <button type="button" onClick={() => void attempt('The versions could not be checked.', check)}>
      <RefreshCw aria-hidden /> Check for updates
    </button>
  );
}

/** Offers to fetch an opened chart's dependencies. They are looked for only while the chart fails to render. */
export function DependenciesOffer(): ReactElement | undefined {
  const source = useDerived((state) =>
    renderFails(state) && currentDescription(state)?.isChart ? currentInstallation(state)?.source : undefined,
  );
  if (source?.kind !== 'files') return undefined;
  return (
    <Boundary key={source.digest}>
      <MissingDependencies source={source} />
    </Boundary>
  );
}
