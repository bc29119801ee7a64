import type { ReactElement } from 'react';
import type { Json } from '../../data/json.ts';
import { formatPath } from '../../data/path.ts';
import type { Installation } from '../../project/resolve.ts';
import type { SourceChanges } from '../../sources/compare.ts';
import type { OpenedSource } from '../../sources/source.ts';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/plural.ts';
import { addAddon, changeSource } from '../state/addons.ts';
import { closeDialog } from '../state/dialogs.ts';
import { announceUndoable } from '../state/history.ts';
import { compareWith, pinCurrentState, selectAddon } from '../state/navigation.ts';
import { attempt } from '../state/notices.ts';

interface UpdateDialogProps {
  installation: Installation;
  source: OpenedSource;
  version: string;
  /** Absent when the earlier files are not here to compare with. */
  changes: SourceChanges | undefined;
}

/** Offers to move an addon's overrides to other files of the same name. */
export function UpdateDialog({ installation, source, version, changes }: UpdateDialogProps): ReactElement {
  function update(): void {
    closeDialog();
    selectAddon(installation.key);
    if (changes) pinCurrentState();
    changeSource(installation.key, source, version);
    if (changes) compareWith('pinned');
    announceUndoable(`${installation.key} now uses the new files, with your values.`);
  }
  function addBeside(): void {
    closeDialog();
    void attempt('The addon could not be added.', () => addAddon(source));
  }
  return (
    <Dialog
      title={
        version && version !== installation.version
          ? `Move ${installation.key} from ${installation.version} to ${version}?`
          : `Use these files for ${installation.key}?`
      }
      actions={
        <>
          <button type="button" className="button" onClick={addBeside}>
            Add it separately
          </button>
          <button type="button" className="button primary" data-autofocus onClick={update}>
            Update, keeping my values
          </button>
        </>
      }
    >
      {changes ? (
        <Changes changes={changes} />
      ) : (
        <p>These are not the files that {installation.key} was configured with, so its manifests may differ.</p>
      )}
    </Dialog>
  );
}

function Changes({ changes: { obsolete, defaults } }: { changes: SourceChanges }): ReactElement {
  const show = (value: Json | undefined): string => (value === undefined ? '—' : JSON.stringify(value));
  return (
    <>
      <p className={obsolete.length ? 'message warning' : undefined}>
        {obsolete.length
          ? `These overrides no longer apply: ${obsolete.map(formatPath).join(', ')}.`
          : 'All your overrides still apply.'}
      </p>
      <h3>{plural(defaults.length, 'default')} changed</h3>
      {defaults.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th>Value</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {defaults.map(({ field, before, after, overridden }) => (
              <tr key={formatPath(field)}>
                <td>
                  <code>{formatPath(field)}</code> {overridden && <span className="tag">you override it</span>}
                </td>
                <td>
                  <code>{show(before)}</code>
                </td>
                <td>
                  <code>{show(after)}</code>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
