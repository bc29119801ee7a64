import { Redo2, Undo2 } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { KUBE_VERSIONS, NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { IconButton } from '../components/IconButton.tsx';
import { EnvironmentPicker } from '../environments/EnvironmentPicker.tsx';
import { ExportButtons } from '../exports/ExportButtons.tsx';
import { ProjectPicker } from '../projects/ProjectPicker.tsx';
import { setKubeVersion } from '../state/addons.ts';
import { redo, undo } from '../state/history.ts';
import { currentEnvironment } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';

export const TopBar = memo(function TopBar(): ReactElement {
  const target = useStore((state) => currentEnvironment(state)?.kubeVersion ?? NEWEST_KUBE_VERSION);
  const canUndo = useStore((state) => state.past.length > 0);
  const canRedo = useStore((state) => state.future.length > 0);
  // A link from the command line may name a patch release, or a version outside the table.
  const versions = KUBE_VERSIONS.includes(target) ? KUBE_VERSIONS : [...KUBE_VERSIONS, target];
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" alt="" width={22} height={22} /> <span>Addonsmith</span>
      </h1>
      <ProjectPicker />
      <EnvironmentPicker />
      <label className="inline-label target">
        <span>Kubernetes</span>
        <select aria-label="Kubernetes version" value={target} onChange={(event) => setKubeVersion(event.target.value)}>
          {versions.toReversed().map((version) => (
            <option key={version}>{version}</option>
          ))}
        </select>
      </label>
      <div className="history">
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
      </div>
      <ExportButtons />
    </header>
  );
});
