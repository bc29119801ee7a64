import { type ReactElement, useEffect, useState } from 'react';
import { isImportableText } from '../../interop/import/sniff.ts';
import { openFiles } from './open-files.tsx';
import { readDropped, readPicked } from './read-picked.ts';

/** Takes files that are dropped or pasted anywhere on the page, and the pasted text of releases. */
export function DropTarget(): ReactElement | null {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const claims = (event: Event, transfer: DataTransfer | null): transfer is DataTransfer => {
      if (!transfer?.types.includes('Files')) return false;
      event.preventDefault();
      event.stopPropagation();
      return true;
    };
    addEventListener('dragover', (event) => setDragging(claims(event, event.dataTransfer)), options);
    addEventListener('dragleave', (event) => event.relatedTarget === null && setDragging(false), options);
    addEventListener(
      'drop',
      (event) => {
        setDragging(false);
        if (claims(event, event.dataTransfer)) void openFiles(readDropped(event.dataTransfer));
      },
      options,
    );
    addEventListener(
      'paste',
      (event) => {
        const files = [...(event.clipboardData?.files ?? [])].filter(({ type }) => !type.startsWith('image/'));
        if (files.length && claims(event, event.clipboardData)) void openFiles(readPicked(files));
        // Text that is pasted into an editor stays there. A one-line input could not hold releases, so that paste is
        // taken.
        const isInEditor = event.target instanceof Element && event.target.closest('textarea, .monaco-editor');
        const text = files.length || isInEditor ? '' : (event.clipboardData?.getData('text/plain') ?? '');
        if (!isImportableText(text)) return;
        event.preventDefault();
        event.stopPropagation();
        void openFiles(readPicked([new File([text], 'pasted.yaml')]));
      },
      options,
    );
    return () => listening.abort();
  }, []);
  if (!dragging) return null;
  return (
    <div className="drop-target">
      <strong>Drop to open</strong>
      <span>
        A chart, a role, a template, a values file, an inventory, a bundle or a GitOps repository. It stays in your
        browser.
      </span>
    </div>
  );
}
