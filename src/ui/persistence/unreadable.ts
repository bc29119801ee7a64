import { saveFile } from '../exports/deliver.tsx';
import { dismiss, notify } from '../state/notices.ts';
import { local } from './web-storage.ts';

const PREFIX = 'addonsmith:unreadable:';

export function unreadableDocuments(): [key: string, text: string][] {
  return local.keys(PREFIX).map((key) => [key, local.read(key) ?? '']);
}

/** Copies a stored document that cannot be read to a place of its own. False if there is no room for the copy. */
export function setAside(text: string, reason: string): boolean {
  const key = unreadableDocuments().find(([, kept]) => kept === text)?.[0] ?? PREFIX + Date.now();
  offer(key, text, reason);
  return local.write(key, text) === undefined;
}

export function offerSetAside(): void {
  for (const [key, text] of unreadableDocuments()) offer(key, text);
}

function offer(key: string, text: string, reason?: string): void {
  const discard = (): void => {
    local.write(key, undefined);
    dismiss(key);
  };
  notify({
    id: key,
    tone: 'warning',
    text: 'A saved project could not be read. It is kept as it was.',
    details: reason ? [reason] : [],
    actions: [
      { label: 'Save it as a file', run: () => saveFile('addonsmith-unreadable.json', text), keepsNotice: true },
      { label: 'Delete it', run: discard },
    ],
  });
}
