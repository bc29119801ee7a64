import { type ReactElement, useId, useState } from 'react';
import { Dialog } from '../components/Dialog.tsx';
import { VERBATIM } from '../components/verbatim.ts';
import { closeDialog } from '../state/dialogs.ts';
import { attempt } from '../state/notices.ts';

interface NameDialogProps {
  title: string;
  action: string;
  help?: string;
  /** The present name of what is renamed. Submitting it changes nothing. */
  present?: string;
  placeholder?: string;
  /** Why a name cannot be taken, as a sentence. */
  faultOf: (name: string) => string | undefined;
  onName: (name: string) => void | Promise<void>;
}

export function NameDialog({
  title,
  action,
  help,
  present,
  placeholder,
  faultOf,
  onName,
}: NameDialogProps): ReactElement {
  const [typed, setTyped] = useState(present ?? '');
  const [submitted, setSubmitted] = useState(false);
  const id = useId();
  const name = typed.trim();
  const fault = name === present ? undefined : faultOf(name);
  const shownFault = name || submitted ? fault : undefined;
  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    setSubmitted(true);
    if (fault) return;
    closeDialog();
    if (name !== present) void attempt('That did not work.', () => onName(name));
  }
  return (
    <Dialog
      title={title}
      actions={
        <>
          <button type="button" className="button" onClick={closeDialog}>
            Cancel
          </button>
          <button type="submit" form={id} className="button primary">
            {action}
          </button>
        </>
      }
    >
      {help && <p>{help}</p>}
      <form id={id} className="name-form" onSubmit={submit}>
        <label htmlFor={`${id}-name`}>Name</label>
        <input
          {...VERBATIM}
          id={`${id}-name`}
          type="text"
          data-autofocus
          placeholder={placeholder}
          value={typed}
          aria-invalid={shownFault !== undefined}
          aria-describedby={`${id}-fault`}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
        <p id={`${id}-fault`} className="message error" aria-live="polite">
          {shownFault}
        </p>
      </form>
    </Dialog>
  );
}
