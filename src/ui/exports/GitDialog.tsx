import { Fragment, type ReactElement, useId, useState } from 'react';
import { gitPathFault, gitUrlFault } from '../../interop/export/git-location.ts';
import { type GitLocation, type GitQuestion, TOOL_NAMES, type Tool } from '../../interop/export/request.ts';
import { Dialog } from '../components/Dialog.tsx';
import { VERBATIM } from '../components/verbatim.ts';
import { closeDialog } from '../state/dialogs.ts';

const REASONS_SHOWN = 3;
const FIELDS = {
  url: { label: 'Repository address', faultOf: gitUrlFault },
  path: { label: 'Folder in the repository (. for its root)', faultOf: gitPathFault },
};

interface Props {
  tool: Tool;
  question: GitQuestion;
  suggested: GitLocation;
  onAnswer(git: GitLocation): void;
}

/** Asks where an export will lie in git, for a tool that has to read rendered manifests from there. */
export function GitDialog({ tool, question: { asked, reasons }, suggested, onAnswer }: Props): ReactElement {
  const [typed, setTyped] = useState(suggested);
  const [submitted, setSubmitted] = useState(false);
  const id = useId();
  const textOf = (part: keyof GitLocation): string => typed[part]?.trim() ?? '';
  const faultOf = (part: keyof GitLocation): string | undefined => FIELDS[part].faultOf(textOf(part));
  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    setSubmitted(true);
    if (asked.some(faultOf)) return;
    closeDialog();
    onAnswer(Object.fromEntries(asked.map((part) => [part, textOf(part)])));
  }
  return (
    <Dialog
      title="Where will the export lie in git?"
      actions={
        <>
          <button type="button" className="button" onClick={closeDialog}>
            Cancel
          </button>
          <button type="submit" form={id} className="button primary">
            Export
          </button>
        </>
      }
    >
      <p>
        {reasons.slice(0, REASONS_SHOWN).join(' ').replaceAll('`', '')}
        {reasons.length > REASONS_SHOWN && ` The same goes for ${reasons.length - REASONS_SHOWN} more.`}{' '}
        {TOOL_NAMES[tool]} reads those from the folder in which you unpack the export.
      </p>
      <form id={id} className="name-form" onSubmit={submit}>
        {asked.map((part, index) => {
          const fault = submitted ? faultOf(part) : undefined;
          return (
            <Fragment key={part}>
              <label htmlFor={`${id}-${part}`}>{FIELDS[part].label}</label>
              <input
                {...VERBATIM}
                id={`${id}-${part}`}
                type="text"
                data-autofocus={index === 0 || undefined}
                value={typed[part] ?? ''}
                aria-invalid={fault !== undefined}
                aria-describedby={`${id}-${part}-fault`}
                onChange={({ target }) => setTyped({ ...typed, [part]: target.value })}
              />
              <p id={`${id}-${part}-fault`} className="message error" aria-live="polite">
                {fault && `It ${fault}.`}
              </p>
            </Fragment>
          );
        })}
      </form>
    </Dialog>
  );
}
