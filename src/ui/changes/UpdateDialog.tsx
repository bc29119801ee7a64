import { type ReactElement, type ReactNode, useCallback, useMemo, useState } from 'react';
import type { Json } from '../../data/json.ts';
import { formatPath, startsWith } from '../../data/path.ts';
import type { ChangeQuestion } from '../../engine/changes/protocol.ts';
import type { SourceChanges } from '../../sources/compare.ts';
import type { Rename } from '../../sources/renamed.ts';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/plural.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { withFullStop } from '../components/sentence.ts';
import { useAnswer } from '../components/use-answer.ts';
import { engine } from '../worker/engines.ts';
import { ChangeList } from './ChangeList.tsx';
import { Fold } from './Fold.tsx';
import './changes.css';

/** `beside` adds the other version as an addon of its own. */
export type UpdateAnswer = 'beside' | { renames: readonly Rename[] };

interface UpdateDialogProps {
  title: string;
  /** Absent when the earlier files are not here to compare with. */
  changes: SourceChanges | undefined;
  /** The comparison for the new version, with these values moved. */
  questionFor(renames: readonly Rename[]): ChangeQuestion | undefined;
  answer(answer: UpdateAnswer): void;
}

/** Shows what another version means for the user's overrides and for the cluster, before they accept it. */
export function UpdateDialog({ title, changes, questionFor, answer }: UpdateDialogProps): ReactElement {
  const [renames, setRenames] = useState<readonly Rename[]>(changes?.renamed ?? []);
  const question = useMemo(() => changes && questionFor(renames), [changes, questionFor, renames]);
  const { value, failure, current } = useAnswer(
    useCallback(() => question && engine.call('compare', question), [question]),
  );
  const isRefused = !value?.failed && value?.changes.some(({ action }) => action === 'refused');
  const others = changes?.defaults.filter(({ overridden }) => !overridden) ?? [];
  return (
    <Dialog
      title={title}
      actions={
        <>
          <button type="button" className="button" onClick={() => answer('beside')}>
            Add it separately
          </button>
          <button type="button" className="button primary" data-autofocus onClick={() => answer({ renames })}>
            {isRefused ? 'Update anyway, keeping my values' : 'Update, keeping my values'}
          </button>
        </>
      }
    >
      {changes ? (
        <div className="update" aria-busy={!current}>
          <h3>Your values</h3>
          {value?.failed === 'after' && (
            <Note severity="error">It does not render with your values: {withFullStop(value.reason)}</Note>
          )}
          <Overrides
            changes={changes}
            renames={renames}
            setRenames={setRenames}
            renders={value && value.failed !== 'after'}
          />
          {value?.failed !== 'after' && (
            <h3>
              {question?.against.kind === 'dump'
                ? 'In the cluster'
                : `In a cluster that runs the ${question?.against.kind === 'pinned' ? 'pinned' : 'present'} state`}
            </h3>
          )}
          {!value && question && <p className="help">{failure ?? 'Comparing…'}</p>}
          {value?.failed === 'before' && (
            <p className="help">The old version does not render, so there is nothing to compare with.</p>
          )}
          {value && !value.failed && question && <ChangeList question={question} result={value} />}
          {others.length > 0 && (
            <Fold title={`${plural(others.length, 'default')} changed`}>{() => <Defaults defaults={others} />}</Fold>
          )}
        </div>
      ) : (
        <p>These are not the files that it was configured with, so its manifests may differ.</p>
      )}
    </Dialog>
  );
}

function Note({ severity, children }: { severity: 'error' | 'warning' | 'info'; children: ReactNode }): ReactElement {
  return (
    <div className={`change-finding ${severity}`}>
      <SeverityIcon severity={severity} />
      <p>{children}</p>
    </div>
  );
}

interface OverridesProps {
  changes: SourceChanges;
  renames: readonly Rename[];
  setRenames(renames: readonly Rename[]): void;
  /** Undefined until it is known. */
  renders: boolean | undefined;
}

function Overrides({
  changes: { obsolete, retyped, renamed, defaults },
  renames,
  setRenames,
  renders,
}: OverridesProps): ReactElement {
  const lost = obsolete.filter((path) => !renames.some(({ from }) => startsWith(path, from)));
  const shadowed = defaults.filter(
    ({ overridden, before, after }) => overridden && before !== undefined && after !== undefined,
  );
  return (
    <>
      {renamed.map((rename) => (
        <label key={formatPath(rename.from)} className="update-rename">
          <input
            type="checkbox"
            checked={renames.includes(rename)}
            onChange={({ target }) =>
              setRenames(target.checked ? [...renames, rename] : renames.filter((other) => other !== rename))
            }
          />
          <span>
            Move <code>{formatPath(rename.from)}</code> to <code>{formatPath(rename.to)}</code>, which seems to be its
            new name
          </span>
        </label>
      ))}
      {retyped.map(({ field, was, is }) => (
        <Note key={formatPath(field)} severity="warning">
          You set {formatPath(field)} to {was}, but it is now {is}.
        </Note>
      ))}
      {lost.length > 0 && (
        <Note severity="warning">These overrides no longer apply: {lost.map(formatPath).join(', ')}.</Note>
      )}
      {renders && !retyped.length && !obsolete.length && <p>All your overrides still apply.</p>}
      {shadowed.length > 0 && (
        <>
          <p>Your values win over {shadowed.length > 1 ? 'these new defaults' : 'this new default'}:</p>
          <Defaults defaults={shadowed} />
        </>
      )}
    </>
  );
}

function Defaults({ defaults }: Pick<SourceChanges, 'defaults'>): ReactElement {
  const show = (value: Json | undefined): string => (value === undefined ? '—' : JSON.stringify(value));
  return (
    <table className="table">
      <thead>
        <tr>
          <th>Value</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {defaults.map(({ field, before, after }) => (
          <tr key={formatPath(field)}>
            {[formatPath(field), show(before), show(after)].map((text, column) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the columns are fixed
              <td key={column}>
                <code>{text}</code>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
