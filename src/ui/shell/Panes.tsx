import type { ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { AddonPicker } from '../catalog/AddonPicker.tsx';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { useMediaQuery } from '../components/use-media-query.ts';
import { SwitchedOff } from '../environments/SwitchedOff.tsx';
import { OutputPane } from '../output/OutputPane.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { showPane } from '../state/navigation.ts';
import { currentFindings, currentKey, isSwitchedOff } from '../state/selectors.ts';
import { type Pane, useStore } from '../state/store.ts';
import { InputPane } from './InputPane.tsx';
import { Sidebar } from './Sidebar.tsx';

const PANE_NAMES: Record<Pane, string> = { addons: 'Addons', input: 'Configure', output: 'Output' };

/** Three panes side by side, or on a narrow screen one at a time. */
export function Panes(): ReactElement {
  const narrow = useMediaQuery('(max-width: 900px)');
  const pane = useStore((state) => state.pane);
  if (narrow) {
    return (
      <>
        <main className="panes">{pane === 'addons' ? <Sidebar /> : pane === 'input' ? <Input /> : <Output />}</main>
        <PaneSwitch />
      </>
    );
  }
  return (
    <main className="panes">
      <Group>
        <Panel defaultSize={208} minSize={150} maxSize={400} groupResizeBehavior="preserve-pixel-size">
          <Sidebar />
        </Panel>
        <Separator className="separator" aria-label="Width of the addon list" />
        <Panel defaultSize="38%" minSize={340}>
          <Input />
        </Panel>
        <Separator className="separator" aria-label="Width of the form" />
        <Panel minSize={340}>
          <Output />
        </Panel>
      </Group>
    </main>
  );
}

function Input(): ReactElement | null {
  const addonKey = useStore(currentKey);
  const started = useStore((state) => state.project !== undefined);
  if (addonKey) return <InputPane addonKey={addonKey} />;
  if (!started) return null;
  return (
    <section className="welcome" aria-label="Add an addon">
      <h2>Add an addon</h2>
      <AddonPicker onBack={closeDialog} />
    </section>
  );
}

function Output(): ReactElement {
  const addonKey = useStore(currentKey);
  const started = useStore((state) => state.project !== undefined);
  const isOff = useStore(isSwitchedOff);
  if (isOff) return <SwitchedOff addonKey={addonKey} />;
  if (addonKey) return <OutputPane addonKey={addonKey} />;
  return (
    <div className="empty-state">
      {started ? 'Or drop your own chart, role or template anywhere on this page.' : 'Starting…'}
    </div>
  );
}

function PaneSwitch(): ReactElement {
  const current = useStore((state) => state.pane);
  const severity = useStore((state) => worstSeverity(currentFindings(state)));
  return (
    <nav className="pane-switch" aria-label="Panes">
      {(Object.keys(PANE_NAMES) as Pane[]).map((pane) => (
        <button key={pane} type="button" aria-current={pane === current} onClick={() => showPane(pane)}>
          {PANE_NAMES[pane]} {pane === 'output' && severity && <SeverityIcon severity={severity} />}
        </button>
      ))}
    </nav>
  );
}
