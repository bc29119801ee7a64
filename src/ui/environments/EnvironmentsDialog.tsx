import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { environmentNames } from '../../project/resolve.ts';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/plural.ts';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { switchAddon } from '../state/environments.ts';
import { environmentOf } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { type AddonRow, type Cell, compareEnvironments } from './comparison.ts';
import { showIn } from './status.ts';
import { useReviews } from './use-reviews.ts';

/** The table of addons by environments: version, status, and the values that differ. */
export default function EnvironmentsDialog(): ReactElement | null {
  const state = useStore();
  const { project } = state;
  const reviews = useReviews(project);
  if (!project) return null;
  return (
    <Dialog title="Environments">
      <table className="environments">
        <thead>
          <tr>
            <th scope="col">Addon</th>
            {environmentNames(project).map((name) => (
              <th key={name} scope="col">
                <strong>{name}</strong>{' '}
                <span className="help">Kubernetes {environmentOf(project, name).kubeVersion}</span>
              </th>
            ))}
          </tr>
        </thead>
        {compareEnvironments(state, project, reviews).map((row) => (
          <AddonRows key={row.key} row={row} />
        ))}
      </table>
    </Dialog>
  );
}

function AddonRows({ row: { key, cells, differing } }: { row: AddonRow }): ReactElement {
  return (
    <tbody>
      <tr>
        <th scope="rowgroup">{key}</th>
        {cells.map((cell) => (
          <td key={cell.environment}>
            <AddonCell addonKey={key} cell={cell} />
          </td>
        ))}
      </tr>
      {differing.map(({ name, cells }) => (
        <tr key={name} className="differing">
          <th scope="row">
            <code>{name}</code>
          </th>
          {cells.map(({ environment, text, isOwn }) => (
            <td key={environment} data-own={isOwn || undefined}>
              <code title={isOwn ? `Set in ${environment}` : 'Inherited'}>{text}</code>
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
}

function AddonCell({ addonKey: key, cell }: { addonKey: string; cell: Cell }): ReactElement {
  const { environment, enabled, version, findings } = cell;
  const severity = worstSeverity(findings ?? []);
  const worst = findings?.filter((finding) => finding.severity === severity) ?? [];
  const show = (): void => {
    closeDialog();
    void showIn(environment, key, worst[0]);
  };
  return (
    <div className="environment-cell">
      <input
        type="checkbox"
        role="switch"
        className="switch"
        aria-label={`${key} in ${environment}`}
        aria-checked={enabled}
        checked={enabled}
        onChange={() => switchAddon({ key, environment }, !enabled)}
      />
      <button type="button" title={worst[0]?.message ?? `Show ${key} in ${environment}`} onClick={show}>
        {enabled &&
          findings &&
          (severity ? (
            <SeverityIcon severity={severity} decorative />
          ) : (
            <CircleCheck className="severity fine" aria-hidden />
          ))}
        {!enabled ? 'Off' : !findings ? 'Checking…' : severity ? plural(worst.length, severity) : 'No problems'}
        <span className="help">{version}</span>
      </button>
    </div>
  );
}
