import { firstVisit } from 'virtual:first-visit';
import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';
import { addAddon } from '../project/add-addon.ts';
import { startProject } from '../project/project.ts';
import { resolveAddon } from '../project/resolve.ts';
import { startFetchingCharts } from './catalog/follow-project.ts';
import { storedDocuments } from './persistence/browser-storage.ts';
import { keepOffline } from './persistence/offline.ts';
import { deleteUnusedFiles } from './persistence/opened-sources.ts';
import { askForPersistence } from './persistence/own-projects.ts';
import { startSession } from './persistence/session.ts';
import { offerSetAside, unreadableDocuments } from './persistence/unreadable.ts';
import { followAddress } from './persistence/visits.ts';
import { local } from './persistence/web-storage.ts';
import { evaluationSettled, startEvaluating } from './state/evaluation.ts';
import { attempt } from './state/notices.ts';
import { startCheckingEnvironments } from './state/other-environments.ts';
import { startReviewing } from './state/review.ts';
import { setState, useStore } from './state/store.ts';
import { restoreUnfinished } from './state/unfinished.ts';
import { backgroundEngine, engine } from './worker/engines.ts';

/** Brings up the user's work, and then does what can wait. */
export async function start(): Promise<void> {
  setState({ descriptions: new Map([[firstVisit.id, firstVisit.description]]) });
  startEvaluating(useStore, engine);
  startCheckingEnvironments(useStore, backgroundEngine);
  startReviewing(useStore, backgroundEngine);
  restoreUnfinished();
  startFetchingCharts();
  startSession();
  askForPersistence();
  offerSetAside();
  addEventListener('popstate', () => void attempt('The project could not be opened.', followAddress));
  await attempt('Addonsmith could not start. Your saved work is unchanged; reload to try again.', async () => {
    await followAddress();
    await evaluationSettled();
  });
  const documents = [...storedDocuments(local), ...unreadableDocuments().map(([, text]) => text)];
  await Promise.allSettled([keepOffline(), deleteUnusedFiles(documents), warmUpCharts()]);
}

/** Renders a small chart, so that the worker has compiled that code by the time the user opens a large one. */
async function warmUpCharts(): Promise<void> {
  const { chartId } = firstVisit;
  if (!chartId) return;
  const source = { kind: 'builtin', id: chartId } as const;
  const identity = await engine.call('identify', source);
  const { project, key } = addAddon(startProject(NEWEST_KUBE_VERSION), {
    ...identity,
    source,
    values: identity.startingValues,
  });
  await engine.call('manifestsOf', resolveAddon(project, key));
}
