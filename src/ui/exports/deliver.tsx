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

export interface Copied {
  text: string;
  /** What to tell the user once the text is on the clipboard. */
  notice: Omit<Notice, 'id'>;
}

/**
 * Call this inside the click, with nothing awaited before it. Safari and Firefox allow a write to the clipboard only
 * shortly after a click, and preparing the text can take longer, so the clipboard is handed a promise of the text.
 * Where the browser refuses the clipboard, as it does on plain HTTP, the text is shown to copy by hand.
 */
export async function copyText(prepare: () => Promise<Copied>): Promise<void> {
  const prepared = prepare();
  const blob = prepared.then(({ text }) => new Blob([text], { type: 'text/plain' }));
  const [{ text, notice }, isWritten] = await Promise.all([prepared, writeClipboard(blob), blob]);
  if (isWritten) return notify({ id: 'export', ...notice });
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
      {notice.details?.map((detail) => (
        <p key={detail}>{detail}</p>
      ))}
    </Dialog>,
  );
}

async function writeClipboard(blob: Promise<Blob>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return false;
  }
}
