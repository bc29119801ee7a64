import { notify } from '../state/notices.ts';

/** Keeps the app for use offline. An update waits for the user, whose work the tab's copy carries across the reload. */
export async function keepOffline(): Promise<void> {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox('sw.js');
  let waiting = false;
  const update = (): void => {
    workbox.addEventListener('controlling', () => location.reload());
    // Another tab may have taken the update already.
    if (waiting) workbox.messageSkipWaiting();
    else location.reload();
  };
  const offer = (): void =>
    notify({
      id: 'update',
      tone: 'info',
      text: 'A new version of Addonsmith is ready.',
      actions: [{ label: 'Reload, keeping your work', run: update }],
    });
  workbox.addEventListener('waiting', () => {
    waiting = true;
    offer();
  });
  workbox.addEventListener('controlling', () => {
    waiting = false;
  });
  // Without a service worker the app still works, only not offline.
  await workbox.register().catch(() => undefined);
}
