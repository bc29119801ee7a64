import { listSome } from '../../data/list-some.ts';
import { openDialog } from '../state/dialogs.ts';
import { attempt, notify } from '../state/notices.ts';
import { openErrors } from '../state/unfinished.ts';
import { engine } from '../worker/engines.ts';
import { caveatsOf, environmentNotes, exportNotice } from './caveats.ts';
import { requireRendered, settledState } from './current.ts';
import { DownloadDialog } from './DownloadDialog.tsx';
import { saveFile } from './deliver.tsx';

export function download(): Promise<void> {
  return attempt('Nothing was downloaded.', async () => {
    const state = await settledState();
    const { name: environment, installations } = state.evaluated;
    const keys = installations.map(({ key }) => key);
    requireRendered(state, keys);
    const errors = installations.flatMap((installation) =>
      openErrors(state, installation).map((finding) => ({ key: installation.key, finding })),
    );
    const { bytes, command, secretFiles, notes, clashes } = await engine.call('bundle', state.project, environment);
    const name = `${keys.length === 1 ? keys[0] : 'addons'}${environment === undefined ? '' : `-${environment}`}.zip`;
    const secrets = secretFiles.length
      ? [`Its .gitignore lists the files that hold secrets: ${listSome(secretFiles)}.`]
      : [];
    const save = (): void => {
      saveFile(name, bytes);
      const text = `Saved ${name}. Unpack it, and run ${command} in its folder.`;
      notify({
        id: 'export',
        ...exportNotice(text, caveatsOf(state), [...environmentNotes(state), ...notes, ...secrets]),
      });
    };
    if (errors.length || clashes.length) openDialog(<DownloadDialog errors={errors} clashes={clashes} save={save} />);
    else save();
  });
}
