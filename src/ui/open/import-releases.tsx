import { type ReactElement, useState } from 'react';
import type { Files } from '../../data/files.ts';
import { formatPlace } from '../../data/input-error.ts';
import type { Imported } from '../../interop/import/import.ts';
import { describeImported, NOTE_HEADINGS } from '../../interop/import/report.ts';
import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { environmentNames, isEnabled, resolveAddon } from '../../project/resolve.ts';
import { requestFor } from '../../sources/remote/source.ts';
import { approve } from '../catalog/consent.ts';
import { remoteSources } from '../catalog/follow-project.ts';
import { Dialog } from '../components/Dialog.tsx';
import { visitBundle } from '../persistence/visits.ts';
import { currentEnvironment } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { ask } from './ask.tsx';
import './import-releases.css';

type Answer = 'import' | 'import and fetch' | 'plain';

/** Previews an import, and opens it apart from the user's own work. False if the user wants plain manifests instead. */
export async function offerImport(files: Files, name: string): Promise<boolean> {
  const kubeVersion = currentEnvironment(getState())?.kubeVersion ?? NEWEST_KUBE_VERSION;
  const imported = await engine.call('importReleases', files, kubeVersion);
  const answer = await ask<Answer>((give) => <ImportDialog name={name} imported={imported} answer={give} />);
  if (answer === undefined || answer === 'plain') return answer === undefined;
  if (answer === 'import and fetch') for (const source of remoteSources(imported.project)) approve(requestFor(source));
  await visitBundle({ project: imported.project, sources: imported.sources, notices: [] });
  return true;
}

interface ImportDialogProps {
  name: string;
  imported: Imported;
  answer: (answer: Answer) => void;
}

function ImportDialog({ name, imported, answer }: ImportDialogProps): ReactElement {
  const { project, notes } = imported;
  const [fetches, setFetches] = useState(true);
  const hasAddons = Object.keys(project.spec.addons).length > 0;
  const hosts = [...new Set(remoteSources(project).map(({ address }) => address.split('/')[2]))].sort();
  const actions = (
    <>
      <button type="button" className="button" data-autofocus={!hasAddons || undefined} onClick={() => answer('plain')}>
        Open as plain files
      </button>
      {hasAddons && (
        <button
          type="button"
          className="button primary"
          data-autofocus
          onClick={() => answer(fetches ? 'import and fetch' : 'import')}
        >
          Import
        </button>
      )}
    </>
  );
  return (
    <Dialog
      title={hasAddons ? `Import the releases of ${name}?` : `Nothing in ${name} can be imported`}
      actions={actions}
    >
      <div className="import">
        {hasAddons ? (
          <Addons imported={imported} />
        ) : (
          <p>A release needs the files that it refers to. Open them together, or open the repository’s folder.</p>
        )}
        {Object.entries(NOTE_HEADINGS).map(([kind, heading]) => {
          const own = notes.filter((note) => note.kind === kind);
          return (
            own.length > 0 && (
              <details key={kind} open={kind !== 'other'}>
                <summary>
                  {heading} ({own.length})
                </summary>
                {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
                <ul tabIndex={0} aria-label={heading}>
                  {own.map((note) => (
                    <li key={JSON.stringify(note)}>
                      <span>{note.message}</span> <code>{formatPlace(note)}</code>
                    </li>
                  ))}
                </ul>
              </details>
            )
          );
        })}
        {hosts.length > 0 && (
          <label>
            <input type="checkbox" checked={fetches} onChange={() => setFetches(!fetches)} />
            <span>Fetch the charts from {hosts.join(', ')}. None of your values are sent.</span>
          </label>
        )}
        {hasAddons && (
          <p className="help">
            This opens a copy. To edit the files themselves, run <code>addonsmith import . -o .</code> in the
            repository, and then <code>addonsmith serve .</code>
          </p>
        )}
      </div>
    </Dialog>
  );
}

function Addons({ imported: { project } }: { imported: Imported }): ReactElement {
  const names = environmentNames(project);
  const chartsOf = (key: string): string[] => {
    const used = names.filter((name) => isEnabled(project, key, name));
    return (used.length ? used : [undefined]).map((name) => {
      const { source, version } = resolveAddon(project, key, name);
      const chart = source.kind === 'remote' ? [source.address, source.chart] : ['a chart in the repository'];
      return [...chart, version].filter(Boolean).join(' ');
    });
  };
  return (
    <details open>
      <summary>{describeImported(project.spec)}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <ul tabIndex={0} aria-label="Addons to import">
        {Object.keys(project.spec.addons).map((key) => (
          <li key={key}>
            <strong>{key}</strong>
            {[...new Set(chartsOf(key))].map((chart) => (
              <code key={chart}>{chart}</code>
            ))}
          </li>
        ))}
      </ul>
    </details>
  );
}
