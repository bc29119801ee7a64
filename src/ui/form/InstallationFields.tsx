import { Layers } from 'lucide-react';
import { memo, type ReactElement, useEffect, useRef } from 'react';
import { specAt } from '../../project/edit.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { matchesSearch } from '../components/search.ts';
import { changeSettings } from '../state/addons.ts';
import { editedScope } from '../state/layers.ts';
import { arrive } from '../state/navigation.ts';
import { currentEnvironmentName, currentFindings, currentInstallation, currentKey } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { Setting, SettingInput } from './Setting.tsx';

const LABELS = { namespace: 'Namespace', release: 'Release name' };
const ONLY_A_COPY = 'A change here does not reach your own files.';
type Name = keyof typeof LABELS;

/** The settings that the addon's tool takes, as far as they match a search. */
export function installationSettings({ defaultNamespace, defaultRelease }: AddonDescription, search: string): Name[] {
  const taken = { namespace: defaultNamespace !== undefined, release: defaultRelease !== undefined };
  return (['namespace', 'release'] as const).filter(
    (setting) => taken[setting] && matchesSearch(`Installation ${LABELS[setting]} --${setting}`, search),
  );
}

/** Where the addon goes and under which name. */
export const InstallationFields = memo(function InstallationFields({
  description,
  search,
}: {
  description: AddonDescription;
  search: string;
}): ReactElement | false {
  const key = useStore(currentKey);
  const settings = installationSettings(description, search);
  const fallbacks = { namespace: description.defaultNamespace ?? '', release: key };
  return (
    settings.length > 0 && (
      <div className="installation">
        {settings.map((setting) => (
          <InstallationField key={setting} setting={setting} fallback={fallbacks[setting]} />
        ))}
      </div>
    )
  );
});

/** An empty input inherits, and shows what it inherits as its placeholder. */
function InstallationField({ setting, fallback }: { setting: Name; fallback: string }): ReactElement {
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
  const isInPlace = useStore((state) => currentInstallation(state)?.isInPlace);
  const input = useRef<HTMLInputElement>(null);
  const sought = useStore(({ destination }) => destination?.kind === 'setting' && destination.setting === setting);
  useEffect(() => {
    if (!sought) return;
    input.current?.focus();
    arrive();
  }, [sought]);
  const tag = own && (
    <span className="tag layer-tag" data-tone={editsOwn ? 'edited' : 'hides'}>
      <Layers aria-hidden /> {editsOwn ? 'set' : 'overridden'} in {environment}
    </span>
  );
  return (
    <Setting label={LABELS[setting]} tag={tag} findings={findings} help={isInPlace ? ONLY_A_COPY : undefined}>
      {(id) => (
        <SettingInput
          ref={input}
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
