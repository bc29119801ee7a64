import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { type Project, startProject } from '../../project/project.ts';
import { Dialog } from '../components/Dialog.tsx';
import { type BrowserStorage, listProjects } from '../persistence/browser-storage.ts';
import { createProject, deleteProject, renameProject } from '../persistence/own-projects.ts';
import { local } from '../persistence/web-storage.ts';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { attempt } from '../state/notices.ts';
import { getState } from '../state/store.ts';
import { NameDialog } from './NameDialog.tsx';

const LONGEST_TITLE = 60;

function titleFault(title: string): string | undefined {
  if (!title || title.length > LONGEST_TITLE) return `Give it a name of up to ${LONGEST_TITLE} characters.`;
  return listProjects(local).some((other) => other.title === title)
    ? `There is already a project ${title}.`
    : undefined;
}

export function askNewProject(): void {
  const project = startProject(getState().project?.spec.kubeVersion ?? NEWEST_KUBE_VERSION);
  const create = (title: string): Promise<void> => createProject(title, project);
  openDialog(<NameDialog title="New project" action="Create" faultOf={titleFault} onName={create} />);
}

/** Stores the project on screen as a further one of this browser. */
export function askCopyProject(heading: string): void {
  const create = (title: string): Promise<void> => createProject(title, getState().project as Project);
  openDialog(<NameDialog title={heading} action="Create" faultOf={titleFault} onName={create} />);
}

export function askRenameProject(storage: BrowserStorage): void {
  const rename = (title: string): Promise<void> => renameProject(storage, title);
  openDialog(
    <NameDialog
      title="Rename the project"
      action="Rename"
      present={storage.title}
      faultOf={titleFault}
      onName={rename}
    />,
  );
}

/** `next` is the project to show afterwards. */
export function askDeleteProject(storage: BrowserStorage, next: string): void {
  const confirm = (): void => {
    closeDialog();
    void attempt('The project could not be deleted.', () => deleteProject(storage, next));
  };
  openDialog(
    <Dialog
      title={`Delete ${storage.title}?`}
      actions={
        <>
          <button type="button" className="button" data-autofocus onClick={closeDialog}>
            Cancel
          </button>
          <button type="button" className="button primary" onClick={confirm}>
            Delete
          </button>
        </>
      }
    >
      <p>Its addons and values are removed from this browser. This cannot be undone.</p>
    </Dialog>,
  );
}
