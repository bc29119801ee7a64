import { firstVisit } from 'virtual:first-visit';
import { startAutosave } from './persistence/autosave.ts';
import { keepOffline } from './persistence/offline.ts';
import { deleteUnusedFiles } from './persistence/opened-sources.ts';
import { storedText } from './persistence/own-workspace.ts';
import { offerSetAside, unreadableDocuments } from './persistence/unreadable.ts';
import { followAddress } from './persistence/visits.ts';
import { evaluationSettled, startEvaluating } from './state/evaluation.ts';
import { attempt } from './state/notices.ts';
import { engine } from './worker/engines.ts';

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
  await Promise.allSettled([keepOffline(), deleteUnusedFiles(documents), warmUpCharts()]);
}

/** Renders a small chart, so that the worker has compiled that code by the time the user opens a large one. */
async function warmUpCharts(): Promise<void> {
  const chart = firstVisit.builtins.find(({ format }) => format === 'helm');
  if (!chart) return;
  const entry = await engine.call('createEntry', firstVisit.workspace, { kind: 'builtin', id: chart.id });
  await engine.call('manifestsOf', entry, firstVisit.workspace.kubeVersion);
}
