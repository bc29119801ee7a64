import { WandSparkles } from 'lucide-react';
import { lazy, type ReactElement } from 'react';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { TabbedPane } from '../components/TabbedPane.tsx';
import { ObjectButtons } from '../outline/ObjectButtons.tsx';
import { changeSettings } from '../state/addons.ts';
import { compareWith, showOutput } from '../state/navigation.ts';
import { currentInstallation, currentOutput, renderFails } from '../state/selectors.ts';
import { type OutputTab, setState, useStore } from '../state/store.ts';
import { ManifestsView } from './ManifestsView.tsx';
import { Problems } from './Problems.tsx';
import { NOTHING_RENDERED, SketchView } from './SketchView.tsx';
import { TemplatePicker, TemplateView } from './TemplateView.tsx';

const ChangesView = lazy(() => import('../changes/ChangesView.tsx'));
const OverviewView = lazy(() => import('../overview/OverviewView.tsx'));

const TABS: Record<OutputTab, string> = {
  manifests: 'Manifests',
  changes: 'Changes',
  overview: 'Overview',
  template: 'Template',
};

export function OutputPane({ addonKey }: { addonKey: string }): ReactElement {
  const tab = useStore((state) => state.outputTab);
  const stale = useStore((state) => renderFails(state) && currentOutput(state) !== undefined) && tab !== 'template';
  return (
    <section className="output" aria-label="Output">
      <TabbedPane
        label="Output views"
        tabs={TABS}
        current={tab}
        onSelect={showOutput}
        after={tab === 'manifests' ? <ObjectButtons /> : tab === 'template' && <TemplatePicker />}
      >
        {stale && (
          <p className="banner warning" role="status">
            <SeverityIcon severity="warning" decorative />
            <span>
              <strong>Stale.</strong> The present values do not render, so this is the last good output.
            </span>
          </p>
        )}
        {tab !== 'template' && <UpgradeBanner />}
        <div className="view" data-stale={stale || undefined}>
          <View key={addonKey} addonKey={addonKey} tab={tab} />
        </div>
      </TabbedPane>
      <Problems addonKey={addonKey} />
    </section>
  );
}

function View({ addonKey, tab }: { addonKey: string; tab: OutputTab }): ReactElement | undefined {
  const source = useStore((state) => currentInstallation(state)?.source);
  const output = useStore(currentOutput);
  const fails = useStore(renderFails);
  if (tab === 'template') return source && <TemplateView source={source} />;
  if (!output && !fails) return <EmptyState>Rendering…</EmptyState>;
  if (!output)
    return tab === 'manifests' ? <SketchView addonKey={addonKey} /> : <EmptyState>{NOTHING_RENDERED}</EmptyState>;
  if (tab === 'manifests') return <ManifestsView addonKey={addonKey} output={output} />;
  return (
    <Boundary key={tab}>
      {tab === 'changes' ? <ChangesView addonKey={addonKey} output={output} /> : <OverviewView addonKey={addonKey} />}
    </Boundary>
  );
}

function UpgradeBanner(): ReactElement | null {
  const on = useStore((state) => currentInstallation(state)?.settings.upgrade === true);
  const offered = useStore((state) => !renderFails(state) && currentOutput(state)?.upgradable);
  if (!on && !offered) return null;

  function toggle(): void {
    changeSettings({ upgrade: on ? undefined : true });
    // Whenever Changes is opened next, it shows the rewrite.
    if (!on) setState({ baseline: 'original' });
  }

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
          onChange={toggle}
        />
      </label>
    </div>
  );
}
