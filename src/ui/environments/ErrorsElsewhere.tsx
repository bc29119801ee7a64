import type { ReactElement } from 'react';
import { useChartState } from '../catalog/chart-state.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { useDerived } from '../state/use-derived.ts';
import { errorsElsewhere, showIn } from './status.ts';

/** Tells that the addon fails in an environment that is not on screen, as it may after an edit that all share. */
export function ErrorsElsewhere({ addonKey }: { addonKey: string }): ReactElement | null {
  const absent = useChartState((state) => state.absent);
  const [first, ...others] = useDerived(
    (state) => errorsElsewhere(state, addonKey, absent),
    (state) => [state, addonKey, absent],
  );
  if (!first) return null;
  const { environment, finding } = first;
  return (
    <div className="banner elsewhere" role="status">
      <SeverityIcon severity="error" decorative />
      <span>
        <strong>
          Fails in {environment}
          {others.length > 0 && ` and ${others.length > 1 ? `${others.length} more` : others[0]?.environment}`}.
        </strong>{' '}
        {finding.message}
      </span>
      <button type="button" className="button small" onClick={() => showIn(environment, addonKey, finding)}>
        Show {environment}
      </button>
    </div>
  );
}
