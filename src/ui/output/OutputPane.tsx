import { WandSparkles } from 'lucide-react';
import { lazy, type ReactElement } from 'react';
import type { Output } from '../../workspace/engine-api.ts';
import type { AddonEntry } from '../../workspace/workspace.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { TabbedPane } from '../components/TabbedPane.tsx';
import { changeSettings } from '../state/addons.ts';
import { compareWith, showOutput } from '../state/navigation.ts';
import { currentOutput, renderFails } from '../state/selectors.ts';
import { type OutputTab, useStore } from '../state/store.ts';
import { ChangesView } from './ChangesView.tsx';
import { ManifestsView } from './ManifestsView.tsx';
import { ObjectPicker } from './ObjectPicker.tsx';
import { Problems } from './Problems.tsx';
import { NOTHING_RENDERED, SketchView } from './SketchView.tsx';
import { TemplatePicker, TemplateView } from './TemplateView.tsx';

const OverviewView = lazy(() => import('../overview/OverviewView.tsx'));

const TABS: Record<OutputTab, string> = {
  manifests: 'Manifests',
  changes: 'Changes',
  overview: 'Overview',
  template: 'Template',
};

export function OutputPane({ entry }: { entry: AddonEntry }): ReactElement {
  const tab = useStore((state) => state.outputTab);
  const output = useStore(currentOutput);
  const fails = useStore(renderFails);
  const stale = fails && output !== undefined && tab !== 'template';
  return (
    <section className="output" aria-label="Output">
      <TabbedPane
        label="Output views"
        tabs={TABS}
        current={tab}
        onSelect={showOutput}
        after={tab === 'manifests' ? <ObjectPicker /> : tab === 'template' && <TemplatePicker />}
      >
        {stale && (
          <p className="banner warning" role="status">
            <SeverityIcon severity="warning" decorative />
            <span>
              <strong>Stale.</strong> The present values do not render, so this is the last good output.
            </span>
          </p>
        )}
        {!fails && (output?.upgradable || entry.settings.upgrade) && tab !== 'template' && (
          <UpgradeBanner entry={entry} />
        )}
        <div className="view" data-stale={stale || undefined}>
          <View key={entry.key} entry={entry} tab={tab} output={output} fails={fails} />
        </div>
      </TabbedPane>
      <Problems />
    </section>
  );
}

interface ViewProps {
  entry: AddonEntry;
  tab: OutputTab;
  output: Output | undefined;
  fails: boolean;
}

function View({ entry, tab, output, fails }: ViewProps): ReactElement {
  if (tab === 'template') return <TemplateView source={entry.source} />;
  if (!output && !fails) return <EmptyState>Rendering…</EmptyState>;
  if (!output)
    return tab === 'manifests' ? <SketchView addonKey={entry.key} /> : <EmptyState>{NOTHING_RENDERED}</EmptyState>;
  if (tab === 'manifests') return <ManifestsView addonKey={entry.key} output={output} />;
  if (tab === 'changes') return <ChangesView text={output.text} />;
  return (
    <Boundary>
      <OverviewView addonKey={entry.key} />
    </Boundary>
  );
}

function UpgradeBanner({ entry }: { entry: AddonEntry }): ReactElement {
  const on = entry.settings.upgrade === true;
  return (
    <div className="banner">
      <WandSparkles aria-hidden />
      <span>
        {on
          ? 'Outdated APIs, labels and annotations are rewritten.'
          : 'These templates use APIs, labels or annotations that have successors.'}
      </span>
      {on && (
        <button type="button" className="link" onClick={() => compareWith('original')}>
          Show the diff
        </button>
      )}
      <label className="inline-label">
        Upgrade
        <input
          type="checkbox"
          role="switch"
          className="switch"
          name="--upgrade"
          aria-checked={on}
          checked={on}
          onChange={() => changeSettings(entry, { upgrade: on ? undefined : true })}
        />
      </label>
    </div>
  );
}
