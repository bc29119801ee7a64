import { Layers } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { specAt } from '../../project/edit.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { changeSettings } from '../state/addons.ts';
import { editedScope } from '../state/layers.ts';
import { currentEnvironmentName, currentFindings, currentKey } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { Setting, SettingInput } from './Setting.tsx';

const LABELS = { namespace: 'Namespace', release: 'Release name' };

/** Where the addon goes and under which name, for a tool that takes these. A search shows those that it matches. */
export const InstallationFields = memo(function InstallationFields({
  description: { defaultNamespace, defaultRelease },
  search,
}: {
  description: AddonDescription;
  search: string;
}): ReactElement | false {
  const key = useStore(currentKey);
  const matches = (setting: keyof typeof LABELS): boolean =>
    `${LABELS[setting]} --${setting}`.toLowerCase().includes(search.toLowerCase());
  const hasNamespace = defaultNamespace !== undefined && matches('namespace');
  const hasRelease = defaultRelease !== undefined && matches('release');
  return (
    (hasNamespace || hasRelease) && (
      <div className="installation">
        {hasNamespace && <InstallationField setting="namespace" fallback={defaultNamespace} />}
        {hasRelease && <InstallationField setting="release" fallback={key} />}
      </div>
    )
  );
});

/** An empty input inherits, and shows what it inherits as its placeholder. */
function InstallationField({ setting, fallback }: { setting: keyof typeof LABELS; fallback: string }): ReactElement {
  const { shared, own, environment, editsOwn, findings } = useDerived((state) => {
    const [key, environment] = [currentKey(state), currentEnvironmentName(state)];
    const { project } = state;
    return {
      shared: project && specAt(project, { key })[setting],
      own: project && environment && specAt(project, { key, environment })[setting],
      environment,
      editsOwn: editedScope(state) === 'environment',
      findings: currentFindings(state).filter((finding) => finding.setting === setting),
    };
  });
  const tag = own && (
    <span className="tag layer-tag" data-tone={editsOwn ? 'edited' : 'hides'}>
      <Layers aria-hidden /> {editsOwn ? 'set' : 'overridden'} in {environment}
    </span>
  );
  return (
    <Setting label={LABELS[setting]} tag={tag} findings={findings}>
      {(id) => (
        <SettingInput
          id={id}
          name={`--${setting}`}
          value={(editsOwn ? own : shared) ?? ''}
          placeholder={(editsOwn && shared) || fallback}
          aria-invalid={findings.some(({ severity }) => severity === 'error')}
          onChange={(typed) => changeSettings({ [setting]: typed || undefined }, setting)}
        />
      )}
    </Setting>
  );
}
