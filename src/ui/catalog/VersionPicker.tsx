import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { ChartVersion } from '../../sources/remote/charts.ts';
import { findVersion } from '../../sources/remote/versions.ts';

interface VersionPickerProps {
  /** Newest first. */
  versions: ChartVersion[];
  /** A word or two for some of the versions, such as "in use". */
  remarks?: ReadonlyMap<string, string>;
  action: string;
  onChoose: (version: string) => void;
  /** Further buttons. */
  children?: ReactNode;
}

/** It starts on the newest version that is no pre-release. */
export function VersionPicker({ versions, remarks, action, onChoose, children }: VersionPickerProps): ReactElement {
  const [chosen, setChosen] = useState(() => (findVersion(versions) ?? versions[0])?.version ?? '');
  const select = useRef<HTMLSelectElement>(null);
  useEffect(() => select.current?.focus(), []);
  return (
    <div className="inline-form">
      <select
        ref={select}
        aria-label="Chart version"
        value={chosen}
        onChange={({ target }) => setChosen(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          onChoose(chosen);
        }}
      >
        {[...new Map(versions.map((listed) => [listed.version, listed])).values()].map(({ version, appVersion }) => {
          const notes = [appVersion && `app ${appVersion}`, remarks?.get(version)].filter(Boolean).join(', ');
          return (
            <option key={version} value={version}>
              {notes ? `${version} (${notes})` : version}
            </option>
          );
        })}
      </select>
      {children}
      <button type="button" className="button primary" disabled={!chosen} onClick={() => onChoose(chosen)}>
        {action}
      </button>
    </div>
  );
}
