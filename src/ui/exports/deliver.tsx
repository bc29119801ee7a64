import { Dialog } from '../components/Dialog.tsx';
import { openDialog } from '../state/dialogs.ts';
import { type Notice, notify } from '../state/notices.ts';

const DOWNLOAD_START_MS = 60_000;

export function saveFile(name: string, content: string | Uint8Array): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}

/** Where the browser refuses the clipboard, as it does on plain HTTP, the text is shown to copy by hand. */
export async function copyText(text: string, done: Omit<Notice, 'id'>): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ id: 'export', ...done });
  } catch {
    openDialog(
      <Dialog title="Copy this text">
        <p>The browser did not allow access to the clipboard.</p>
        <textarea
          data-autofocus
          readOnly
          rows={10}
          aria-label="Text to copy"
          value={text}
          onFocus={({ target }) => target.select()}
        />
        {done.details?.map((detail) => (
          <p key={detail}>{detail}</p>
        ))}
      </Dialog>,
    );
  }
}
