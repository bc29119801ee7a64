import * as Tabs from '@radix-ui/react-tabs';
import type { ReactElement } from 'react';
import { isTextLayer } from '../../data/layer.ts';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { switchAddon } from '../state/environments.ts';
import { editedLayer, editedScope } from '../state/layers.ts';
import { editLayer } from '../state/navigation.ts';
import {
  currentEnvironmentName,
  currentFindings,
  currentInstallation,
  currentKey,
  isSwitchedOff,
} from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { hasLayers, layerChoices } from './layer-choices.ts';

/** The tabs that choose the layer that edits go to. It renders nothing if there is only one layer. */
export function LayerBar(): ReactElement | false {
  return useStore(hasLayers) && <LayerTabs />;
}

function LayerTabs(): ReactElement {
  const tabs = useDerived((state) =>
    layerChoices(state).map((choice) => ({
      ...choice,
      id: `${choice.scope} ${choice.file}`,
      severity: worstSeverity(
        currentFindings(state).filter(({ layer, severity }) => layer === choice.file && severity !== 'info'),
      ),
    })),
  );
  const current = useStore((state) => `${editedScope(state)} ${editedLayer(state)?.file}`);
  const assignments = useDerived((state) =>
    (currentInstallation(state)?.layers ?? []).flatMap((layer) => (isTextLayer(layer) ? [] : layer.assignments)),
  );
  const inValues = useStore((state) => state.inputTab === 'values');
  const select = (id: string): void => {
    const tab = tabs.find((candidate) => candidate.id === id);
    if (tab) editLayer(tab);
  };
  return (
    <Tabs.Root className="layer-bar" value={current} onValueChange={select}>
      <span aria-hidden>Edits go to</span>
      <Tabs.List className="segments" aria-label="Edits go to">
        {tabs.map(({ id, file, label, severity }) => (
          <Tabs.Trigger key={id} value={id} title={file} aria-controls={undefined}>
            {label} {severity && <SeverityIcon severity={severity} decorative />}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <EnabledSwitch />
      {inValues && assignments.length > 0 && (
        <p className="help">
          The project file also sets <code>{assignments.map((text) => text.split('=', 1)).join(', ')}</code>.
        </p>
      )}
    </Tabs.Root>
  );
}

function EnabledSwitch(): ReactElement | null {
  const [key, environment] = [useStore(currentKey), useStore(currentEnvironmentName)];
  const on = !useStore(isSwitchedOff);
  if (environment === undefined) return null;
  return (
    <label className="inline-label">
      <span>
        On <span className="where">in {environment}</span>
      </span>
      <input
        type="checkbox"
        role="switch"
        className="switch"
        aria-label={`On in ${environment}`}
        aria-checked={on}
        checked={on}
        onChange={() => switchAddon({ key, environment }, !on)}
      />
    </label>
  );
}
