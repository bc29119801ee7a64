import { Layers } from 'lucide-react';
import { lazy, type ReactElement, Suspense } from 'react';
import type { Severity } from '../../data/finding.ts';
import { environmentNameFault } from '../../project/edit-environments.ts';
import { environmentNames } from '../../project/resolve.ts';
import { MenuItem } from '../components/Menu.tsx';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { NameDialog } from '../projects/NameDialog.tsx';
import { Picker, PickerItem, PickerSeparator } from '../projects/Picker.tsx';
import { openDialog } from '../state/dialogs.ts';
import { addEnvironment, removeEnvironment, renameEnvironment, selectEnvironment } from '../state/environments.ts';
import { currentEnvironmentName } from '../state/selectors.ts';
import { getState, type State } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { ALL_ENVIRONMENTS } from './layer-choices.ts';

const EnvironmentsDialog = lazy(() => import('./EnvironmentsDialog.tsx'));

function faultOf(name: string): string | undefined {
  const { project } = getState();
  return project && environmentNameFault(project, name);
}

/** With `original`, the new environment is a copy of that one. */
export function askAddEnvironment(original?: string): void {
  openDialog(
    <NameDialog
      title={original ? `Copy ${original}` : 'Add an environment'}
      help={
        original
          ? undefined
          : 'An environment starts with the addons and values that all share. It can then differ in values, versions, namespaces and which addons are on.'
      }
      action="Add"
      placeholder="prod"
      faultOf={faultOf}
      onName={(name) => addEnvironment(name, original)}
    />,
  );
}

function askRename(name: string): void {
  const rename = (newName: string): void => renameEnvironment(name, newName);
  openDialog(<NameDialog title={`Rename ${name}`} action="Rename" present={name} faultOf={faultOf} onName={rename} />);
}

function compare(): void {
  openDialog(
    <Suspense>
      <EnvironmentsDialog />
    </Suspense>,
  );
}

function environmentsIn(state: State): { name: string; isCurrent: boolean; severity: Severity | undefined }[] {
  return (state.project ? environmentNames(state.project) : []).map((name) => ({
    name,
    isCurrent: name === currentEnvironmentName(state),
    severity: worstSeverity([...(state.checked.get(name)?.results.values() ?? [])].flatMap(({ findings }) => findings)),
  }));
}

/** The top bar's menu of environments. It renders nothing while the project has none. */
export function EnvironmentPicker(): ReactElement | null {
  const environments = useDerived(environmentsIn);
  if (!environments.length) return null;
  const current = environments.find(({ isCurrent }) => isCurrent)?.name;
  const failsElsewhere = environments.some(({ isCurrent, severity }) => !isCurrent && severity === 'error');
  return (
    <Picker
      kind="Environment"
      icon={Layers}
      current={current ?? ALL_ENVIRONMENTS}
      status={failsElsewhere && <span className="picker-alert" title="Another environment has errors" />}
    >
      <PickerItem
        role="menuitemradio"
        checked={!current}
        description="What they share."
        onSelect={() => selectEnvironment(undefined)}
      >
        {ALL_ENVIRONMENTS}
      </PickerItem>
      {environments.map(({ name, isCurrent, severity }) => (
        <PickerItem
          key={name}
          role="menuitemradio"
          checked={isCurrent}
          status={severity && <SeverityIcon severity={severity} />}
          onSelect={() => selectEnvironment(name)}
        >
          {name}
        </PickerItem>
      ))}
      <PickerSeparator />
      <MenuItem onSelect={compare}>Compare environments…</MenuItem>
      <MenuItem onSelect={() => askAddEnvironment()}>Add an environment…</MenuItem>
      {current && (
        <>
          <MenuItem onSelect={() => askAddEnvironment(current)}>{`Copy ${current}…`}</MenuItem>
          <MenuItem onSelect={() => askRename(current)}>{`Rename ${current}…`}</MenuItem>
          <MenuItem onSelect={() => removeEnvironment(current)}>{`Remove ${current}`}</MenuItem>
        </>
      )}
    </Picker>
  );
}
