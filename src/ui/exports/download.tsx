import type { Finding } from '../../data/finding.ts';
import type { Project } from '../../project/project.ts';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/plural.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { goToFinding, selectAddon } from '../state/navigation.ts';
import { attempt, notify } from '../state/notices.ts';
import { openErrors } from '../state/unfinished.ts';
import { engine } from '../worker/engines.ts';
import { requireRendered, settledState } from './current.ts';
import { saveFile } from './deliver.tsx';

const FAILURE = 'Nothing was downloaded.';
const ERRORS_LISTED = 5;

export function download(): Promise<void> {
  return attempt(FAILURE, async () => {
    const state = await settledState();
    const keys = state.evaluated.installations.map(({ key }) => key);
    requireRendered(state, keys);
    const errors = state.evaluated.installations.flatMap((installation) =>
      openErrors(state, installation).map((finding) => ({ key: installation.key, finding })),
    );
    if (errors.length) askFirst(state.project, state.evaluated.name, errors);
    else await saveBundle(state.project, state.evaluated.name);
  });
}

async function saveBundle(project: Project, environment: string | undefined): Promise<void> {
  const { bytes, secretFiles } = await engine.call('bundle', project, environment);
  const keys = Object.keys(project.spec.addons);
  const name = `${keys.length === 1 ? keys[0] : 'addons'}.zip`;
  saveFile(name, bytes);
  notify({
    id: 'export',
    tone: secretFiles.length ? 'info' : 'done',
    text: `Saved ${name}. Unpack it, and run kubectl apply -k on the folder.`,
    details: secretFiles.length
      ? [`These files hold secrets, and its .gitignore lists them: ${secretFiles.join(', ')}.`]
      : [],
  });
}

function askFirst(
  project: Project,
  environment: string | undefined,
  errors: { key: string; finding: Finding }[],
): void {
  const showFirst = (): void => {
    closeDialog();
    if (!errors[0]) return;
    selectAddon(errors[0].key);
    goToFinding(errors[0].finding);
  };
  const proceed = (): void => {
    closeDialog();
    void attempt(FAILURE, () => saveBundle(project, environment));
  };
  openDialog(
    <Dialog
      title={`Download with ${plural(errors.length, 'error')}?`}
      actions={
        <>
          <button type="button" className="button" onClick={proceed}>
            Download anyway
          </button>
          <button type="button" className="button primary" data-autofocus onClick={showFirst}>
            Go to the first error
          </button>
        </>
      }
    >
      <p>The cluster would refuse these manifests, or the addon would not work.</p>
      {errors.slice(0, ERRORS_LISTED).map(({ key, finding }) => (
        <p key={key + finding.message + finding.outputLine} className="message">
          <SeverityIcon severity="error" />
          <span>
            <strong>{key}:</strong> {finding.message}
          </span>
        </p>
      ))}
      {errors.length > ERRORS_LISTED && <p className="help">And {errors.length - ERRORS_LISTED} more.</p>}
    </Dialog>,
  );
}
