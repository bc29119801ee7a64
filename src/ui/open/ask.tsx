import type { ReactElement, ReactNode } from 'react';
import { Dialog } from '../components/Dialog.tsx';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { subscribe } from '../state/store.ts';

/** Shows a dialog and waits for its answer. There is none if the user closes it. */
export function ask<Answer>(
  dialogFor: (answer: (answer: Answer) => void) => ReactElement,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    let given: Answer | undefined;
    const dialog = dialogFor((answer) => {
      given = answer;
      closeDialog();
    });
    openDialog(dialog);
    const unsubscribe = subscribe((state) => {
      if (state.dialog === dialog) return;
      unsubscribe();
      resolve(given);
    });
  });
}

/** Asks with a button for each answer. The last one is the likeliest. */
export function askWhich<Answer extends string>(
  title: string,
  body: ReactNode,
  labels: Record<Answer, string>,
): Promise<Answer | undefined> {
  const answers = Object.keys(labels) as Answer[];
  return ask((answer) => (
    <Dialog
      key={title}
      title={title}
      actions={answers.map((id) => (
        <button
          key={id}
          type="button"
          className={id === answers.at(-1) ? 'button primary' : 'button'}
          data-autofocus={id === answers.at(-1) || undefined}
          onClick={() => answer(id)}
        >
          {labels[id]}
        </button>
      ))}
    >
      {body}
    </Dialog>
  ));
}
