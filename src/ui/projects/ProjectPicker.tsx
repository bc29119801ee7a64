import { Folder } from 'lucide-react';
import type { ReactElement } from 'react';
import { MenuItem } from '../components/Menu.tsx';
import { askAddEnvironment } from '../environments/EnvironmentPicker.tsx';
import { pick } from '../open/pickers.tsx';
import { BrowserStorage, listProjects } from '../persistence/browser-storage.ts';
import { ownStorage, rememberCredentials, switchToProject } from '../persistence/own-projects.ts';
import { local } from '../persistence/web-storage.ts';
import { attempt } from '../state/notices.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { downloadProject } from './download-project.ts';
import { Picker, PickerItem, PickerSeparator } from './Picker.tsx';
import { askCopyProject, askDeleteProject, askNewProject, askRenameProject } from './project-dialogs.tsx';

export function ProjectPicker(): ReactElement {
  const title = useDerived(
    ({ storage }) => (storage ?? ownStorage()).title,
    ({ storage, epoch }) => [storage, epoch],
  );
  return (
    <Picker kind="Project" icon={Folder} current={title}>
      <ProjectItems />
    </Picker>
  );
}

function ProjectItems(): ReactElement {
  const storage = useStore((state) => state.storage);
  const keepsCredentials = useStore((state) => state.keepsCredentials);
  const hasEnvironments = useStore((state) => state.project?.spec.environments !== undefined);
  const own = storage instanceof BrowserStorage ? storage : undefined;
  const projects = listProjects(local);
  const other = projects.find(({ id }) => id !== own?.id);
  const listed = own && !projects.some(({ id }) => id === own.id) ? [own, ...projects] : projects;
  return (
    <>
      {other && (
        <>
          {listed.map(({ id, title }) => (
            <PickerItem
              key={id}
              role="menuitemradio"
              checked={id === own?.id}
              onSelect={() => id !== own?.id && attempt('The project could not be opened.', () => switchToProject(id))}
            >
              {title}
            </PickerItem>
          ))}
          <PickerSeparator />
        </>
      )}
      {!hasEnvironments && (
        <MenuItem
          description="For staging and prod, which differ in a few values."
          onSelect={() => askAddEnvironment()}
        >
          Add an environment…
        </MenuItem>
      )}
      <MenuItem description="addonsmith.yaml and the values files, for git." onSelect={downloadProject}>
        Download the project
      </MenuItem>
      {own && (
        <PickerItem
          role="menuitemcheckbox"
          checked={keepsCredentials}
          description={
            keepsCredentials
              ? 'They are stored unencrypted in this browser.'
              : 'Otherwise they last as long as this tab.'
          }
          onSelect={() => rememberCredentials(!keepsCredentials)}
        >
          Remember credentials on this device
        </PickerItem>
      )}
      <PickerSeparator />
      <MenuItem onSelect={askNewProject}>New project…</MenuItem>
      <MenuItem onSelect={() => pick('folder')}>Open a project’s folder…</MenuItem>
      <MenuItem onSelect={() => pick('files')}>Open a project’s zip…</MenuItem>
      <MenuItem onSelect={() => askCopyProject('Copy the project')}>Make a copy…</MenuItem>
      {own && <MenuItem onSelect={() => askRenameProject(own)}>Rename…</MenuItem>}
      {own && other && <MenuItem onSelect={() => askDeleteProject(own, other.id)}>Delete…</MenuItem>}
    </>
  );
}
