import { X } from 'lucide-react';
import { type MouseEvent, type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';
import { closeDialog } from '../state/dialogs.ts';
import { IconButton } from './IconButton.tsx';

interface DialogProps {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal dialog. Focus starts on the element marked `data-autofocus`, and returns to where it was. */
export function Dialog({ title, actions, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // Safari has no `closedby="any"`. The press counts too, so that a selection dragged out of the dialog leaves it open.
  const isPressedOutside = useRef(false);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a modal dialog closes on Escape by itself
    <dialog
      ref={dialog}
      className="dialog"
      aria-labelledby={titleId}
      onClose={closeDialog}
      onPointerDown={(event) => {
        isPressedOutside.current = isOnBackdrop(event);
      }}
      onClick={(event) => isPressedOutside.current && isOnBackdrop(event) && event.currentTarget.close()}
    >
      <div className="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </div>
      <div className="dialog-body">{children}</div>
      {actions && <div className="dialog-actions">{actions}</div>}
    </dialog>
  );
}

/** The dialog's children fill it, so an event reaches the element itself only through its backdrop. */
function isOnBackdrop({ target, currentTarget }: MouseEvent): boolean {
  return target === currentTarget;
}
