import { slug } from '../../project/names.ts';
import { SECRETS_FILE } from '../../project/project.ts';
import { saveFile } from '../exports/deliver.tsx';
import { attempt, notify } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { engine } from '../worker/engines.ts';

const LONGEST_NAME = 60;

/** Saves the project's folder as a zip, without manifests. No render has to succeed for it. */
export function downloadProject(): Promise<void> {
  return attempt('Nothing was downloaded.', async () => {
    const { project, storage } = getState();
    if (!project) return;
    const [{ files }, { zipFiles }] = await Promise.all([
      engine.save(project, { kind: 'folder' }),
      import('../../interop/bundle/layout.ts'),
    ]);
    const name = `${slug(storage?.title ?? '', LONGEST_NAME) || 'project'}.zip`;
    saveFile(name, zipFiles(files));
    const details = files.has(SECRETS_FILE) ? [`Its credentials are in ${SECRETS_FILE}, which git ignores.`] : [];
    notify({ id: 'export', tone: 'done', text: `Saved ${name}. Unpack it into your repository.`, details });
  });
}
