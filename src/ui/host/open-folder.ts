import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { PROJECT_FILE, startProject } from '../../project/project.ts';
import { openOwnProject } from '../persistence/own-projects.ts';
import { openProject, restore, saveNow } from '../persistence/session.ts';
import { attempt, dismiss, notify } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { backgroundEngine, engine } from '../worker/engines.ts';
import { servedFolder } from './folder.ts';
import { FolderStorage } from './folder-storage.ts';
import { ask } from './question.ts';

/** Shows the project of `addonsmith serve DIR`. If there is none, shows the user's own work and offers to start one. */
export async function openFolder(token: string): Promise<void> {
  const storage = new FolderStorage(`folder:${token}`, {
    folder: servedFolder(token),
    restore: (files) => restore({ kind: 'folder', files }),
    // The search for credentials renders each environment, which must not hold up typing.
    save: async (project, onto) =>
      (await (project.spec.environments ? backgroundEngine : engine).save(project, { kind: 'folder', onto })).files,
    ask,
    onUnused: tellOfUnused,
  });
  if (await openProject(storage)) return announce(storage);
  await openOwnProject();
  void attempt('The project could not be started.', () => offerProject(storage));
}

async function offerProject(storage: FolderStorage): Promise<void> {
  const answer = await ask({
    kind: 'offer',
    text: `The folder ${storage.title} has no project yet.`,
    explanation: `A project is ${PROJECT_FILE} and ordinary values files. Until then, edits stay in this browser.`,
    answers: ['Start a project there', 'Use what is on screen'],
  });
  const fresh = (answer === 1 && getState().project) || startProject(NEWEST_KUBE_VERSION);
  await openProject(storage, { fresh });
  await saveNow();
  announce(storage);
}

function tellOfUnused(paths: readonly string[]): void {
  const text = 'The project no longer uses these files. They stay in the folder until you delete them.';
  if (paths.length) notify({ id: 'unused-files', tone: 'info', text, details: [...paths] });
  else dismiss('unused-files');
}

function announce({ title }: FolderStorage): void {
  notify({ id: 'folder', tone: 'done', text: `Edits are saved to the files in ${title} as you make them.` });
}
