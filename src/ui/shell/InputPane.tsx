import { Ellipsis } from 'lucide-react';
import { lazy, type ReactElement, useEffect } from 'react';
import { isKustomized } from '../../kube/edit/kustomization.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { sourceName } from '../../sources/source.ts';
import { ChartStatus, DependenciesOffer, VersionButton } from '../catalog/chart-controls.tsx';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { IconButton } from '../components/IconButton.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { TabbedPane } from '../components/TabbedPane.tsx';
import { PlainText } from '../editors/PlainText.tsx';
import { ErrorsElsewhere } from '../environments/ErrorsElsewhere.tsx';
import { IgnoredRuleItems } from '../environments/IgnoreRule.tsx';
import { LayerBar } from '../environments/LayerBar.tsx';
import { FormView } from '../form/FormView.tsx';
import { useFormStore } from '../form/form-store.ts';
import { startInferring } from '../form/inferring.ts';
import { pick } from '../open/pickers.tsx';
import { UrlDialog } from '../open/UrlDialog.tsx';
import { removeAddon } from '../state/addons.ts';
import { openDialog } from '../state/dialogs.ts';
import { currentText, editedLayer } from '../state/layers.ts';
import { showInput } from '../state/navigation.ts';
import { currentDescription, currentInstallation, currentResult } from '../state/selectors.ts';
import { type InputTab, useStore } from '../state/store.ts';
import { resetAddon } from '../state/values.ts';
import { backgroundEngine } from '../worker/engines.ts';

const ValuesEditor = lazy(() => import('../editors/ValuesEditor.tsx'));
const PatchesView = lazy(() => import('../patches/PatchesView.tsx'));

const TABS: Partial<Record<InputTab, string>> = { form: 'Form', values: 'Values' };

export function InputPane({ addonKey }: { addonKey: string }): ReactElement {
  const tab = useStore((state) => state.inputTab);
  const description = useStore(currentDescription);
  const file = useStore((state) => editedLayer(state)?.file ?? '');
  const inferredSchema = useFormStore(({ inference }) => inference?.editorSchema);
  useEffect(() => startInferring(useStore, backgroundEngine), []);
  const showsPatches = useStore((state) => isKustomized(currentInstallation(state) ?? {})) || tab === 'patches';
  return (
    <section className="input" aria-label="Configuration">
      <TabbedPane
        label="Configuration views"
        tabs={showsPatches ? { ...TABS, patches: 'Patches' } : TABS}
        current={tab}
        onSelect={showInput}
        before={
          <>
            <h2>{description?.title ?? addonKey}</h2>
            <VersionButton />
          </>
        }
        after={<AddonMenu addonKey={addonKey} description={description} />}
      >
        <LayerBar />
        <DependenciesOffer />
        {tab === 'patches' ? (
          <Boundary key={`patches of ${addonKey}`}>
            <PatchesView />
          </Boundary>
        ) : tab === 'values' ? (
          <Boundary fallback={<PlainValues />}>
            <ValuesEditor key={file} file={file} schema={inferredSchema ?? description?.editorSchema} />
          </Boundary>
        ) : (
          <Boundary key={addonKey}>{description ? <FormView description={description} /> : <NotLoaded />}</Boundary>
        )}
      </TabbedPane>
      <ErrorsElsewhere addonKey={addonKey} />
    </section>
  );
}

function PlainValues(): ReactElement {
  return <PlainText label="Values" pieces={[useStore(currentText)]} />;
}

function AddonMenu({
  addonKey,
  description,
}: {
  addonKey: string;
  description: AddonDescription | undefined;
}): ReactElement {
  const untouched = useStore((state) => currentText(state) === '' && !currentInstallation(state)?.leftOut.length);
  const takesCluster = description?.traits.imports === 'cluster-manifest';
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label="Addon actions" />}>
      <MenuItem
        description={takesCluster ? 'From kops get -o yaml. It fills the form.' : 'It replaces the present values.'}
        onSelect={() => pick('values')}
      >
        {takesCluster ? 'Open a cluster manifest…' : 'Open a values file…'}
      </MenuItem>
      {description?.traits.imports === 'inventory' && (
        <MenuItem description="A folder with hosts and group_vars." onSelect={() => pick('inventory')}>
          Open an inventory…
        </MenuItem>
      )}
      <MenuItem description="For what the addon has no value for." onSelect={() => showInput('patches')}>
        Patches, images and mirror
      </MenuItem>
      <IgnoredRuleItems />
      <MenuItem disabled={untouched} onSelect={resetAddon}>
        Reset all values
      </MenuItem>
      <MenuItem onSelect={() => removeAddon(addonKey)}>Remove this addon</MenuItem>
    </Menu>
  );
}

/** For an addon whose files are still on their way, or did not come with its link. */
function NotLoaded(): ReactElement {
  const { source, version = '' } = useStore(currentInstallation) ?? {};
  const reason = useStore((state) => currentResult(state)?.findings[0]?.message);
  if (source?.kind === 'remote') return <ChartStatus source={source} />;
  if (!source || reason === undefined) return <EmptyState>Loading…</EmptyState>;
  if (source.kind === 'builtin') return <EmptyState>{reason}</EmptyState>;
  const { url } = source;
  return (
    <EmptyState>
      <p>
        Your values are here, and wait for the files of <strong>{`${sourceName(source)} ${version}`.trim()}</strong>.
      </p>
      <div className="inline-form">
        {url && (
          <button type="button" className="button primary" onClick={() => openDialog(<UrlDialog initialUrl={url} />)}>
            Fetch the chart…
          </button>
        )}
        <button type="button" className="button" onClick={() => pick('files')}>
          Choose the file…
        </button>
        <button type="button" className="button" onClick={() => pick('folder')}>
          Choose the folder…
        </button>
      </div>
    </EmptyState>
  );
}
