import type { ReactElement } from 'react';
import { EmptyState } from '../components/EmptyState.tsx';
import { switchAddon } from '../state/environments.ts';
import { currentEnvironmentName } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';

/** Stands in for the output of an addon that is off in the environment on screen. */
export function SwitchedOff({ addonKey }: { addonKey: string }): ReactElement {
  const environment = useStore(currentEnvironmentName);
  return (
    <EmptyState>
      <p>
        {addonKey} is switched off{environment && ` in ${environment}`}. Its values are kept.
      </p>
      <button type="button" className="button" onClick={() => switchAddon({ key: addonKey, environment }, true)}>
        Switch it on
      </button>
    </EmptyState>
  );
}
