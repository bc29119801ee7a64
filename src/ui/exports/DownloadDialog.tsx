import type { ReactElement } from 'react';
import type { Finding } from '../../data/finding.ts';
import { listSome } from '../../data/list-some.ts';
import type { Clash } from '../../interop/bundle/install/notes.ts';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/plural.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { goToFinding, selectAddon } from '../state/navigation.ts';

const ERRORS_LISTED = 5;

interface Props {
  errors: { key: string; finding: Finding }[];
  clashes: Clash[];
  save(): void;
}

/** Asks before a bundle is saved that has errors, or that lacks an object because another addon defines it too. */
export function DownloadDialog({ errors, clashes, save }: Props): ReactElement {
  const [firstError] = errors;
  const culprit = firstError?.key ?? clashes[0]?.winner ?? '';
  const showFirst = (): void => {
    closeDialog();
    selectAddon(culprit);
    if (firstError) goToFinding(firstError.finding);
  };
  const proceed = (): void => {
    closeDialog();
    save();
  };
  const troubles = [
    ...(errors.length ? [plural(errors.length, 'error')] : []),
    ...(clashes.length ? [`${plural(clashes.length, 'object')} defined twice`] : []),
  ];
  return (
    <Dialog
      title={`Download with ${troubles.join(' and ')}?`}
      actions={
        <>
          <button type="button" className="button" onClick={proceed}>
            Download anyway
          </button>
          <button type="button" className="button primary" data-autofocus onClick={showFirst}>
            Go to {firstError ? 'the first error' : culprit}
          </button>
        </>
      }
    >
      {firstError && <p>The cluster would refuse these manifests, or the addon would not work.</p>}
      {errors.slice(0, ERRORS_LISTED).map(({ key, finding }) => (
        <p key={key + finding.message + finding.outputLine} className="message">
          <SeverityIcon severity="error" />
          <span>
            <strong>{key}:</strong> {finding.message}
          </span>
        </p>
      ))}
      {errors.length > ERRORS_LISTED && <p className="help">And {errors.length - ERRORS_LISTED} more.</p>}
      {clashes.length > 0 && <Clashes clashes={clashes} />}
    </Dialog>
  );
}

function Clashes({ clashes }: { clashes: Clash[] }): ReactElement {
  const pairs = new Map<string, string[]>();
  for (const { object, loser, winner } of clashes) {
    const pair = `${winner} replaces what ${loser} defines:`;
    pairs.set(pair, [...(pairs.get(pair) ?? []), object]);
  }
  return (
    <>
      <p>
        A cluster holds one object of each name, so the bundle takes that of the later addon. To keep both, give one
        addon another release name or namespace.
      </p>
      {[...pairs].map(([pair, objects]) => (
        <p key={pair} className="message">
          <SeverityIcon severity="warning" />
          <span>
            <strong>{pair}</strong> {listSome(objects)}
          </span>
        </p>
      ))}
    </>
  );
}
