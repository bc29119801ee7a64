import { startAutosave } from './persistence/autosave.ts';
import { keepOffline } from './persistence/offline.ts';
import { deleteUnusedFiles } from './persistence/opened-sources.ts';
import { storedText } from './persistence/own-workspace.ts';
import { offerSetAside, unreadableDocuments } from './persistence/unreadable.ts';
import { followAddress } from './persistence/visits.ts';
import { evaluationSettled, startEvaluating } from './state/evaluation.ts';
import { attempt } from './state/notices.ts';

/** Brings up the user's work, and then does what can wait. */
export async function start(): Promise<void> {
  startEvaluating();
  startAutosave();
  offerSetAside();
  addEventListener('popstate', () => void attempt('The workspace could not be opened.', followAddress));
  await attempt('Addonsmith could not start. Your saved work is unchanged; reload to try again.', async () => {
    await followAddress();
    await evaluationSettled();
  });
  const documents = [storedText() ?? '', ...unreadableDocuments().map(([, text]) => text)];
  await Promise.allSettled([keepOffline(), deleteUnusedFiles(documents)]);
}
