import { type ReactElement, type ReactNode, useId } from 'react';
import type { AddonSettings } from '../../formats/addon.ts';
import { specAt } from '../../project/edit.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { VERBATIM } from '../components/verbatim.ts';
import { changeSettings } from '../state/addons.ts';
import { currentInstallation, currentKey, currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { useDraft } from './controls/use-draft.ts';
import { Fold } from './Section.tsx';

/** What the addon's tool takes beside values. */
export function SettingsSection({ description }: { description: AddonDescription }): ReactElement {
  const addonKey = useStore(currentKey);
  const { release, namespace, apiVersions, templates } =
    useStore((state) => currentInstallation(state)?.settings) ?? {};
  // An addon without a release of its own is installed under its key.
  const hasRelease = useStore((state) => {
    const { project } = state;
    const places = [undefined, currentInstallation(state)?.environment];
    return places.some((environment) => project && addonKey && specAt(project, { key: addonKey, environment }).release);
  });
  const { defaultRelease, defaultNamespace, traits } = description;
  const switches = useDerived((state) => currentResult(state)?.switches ?? []);
  const text =
    (flag: string, value: string, placeholder: string, read: (text: string) => AddonSettings) => (id: string) => (
      <SettingInput {...{ id, flag, value, placeholder }} onChange={(typed) => changeSettings(read(typed), flag)} />
    );
  return (
    <>
      {(defaultRelease !== undefined || defaultNamespace !== undefined) && (
        <Fold id={`${addonKey}/settings`} title="Installation" initiallyOpen={false}>
          {defaultRelease !== undefined && (
            <Setting label="Release name" flag="--release" help="Most object names start with it.">
              {text('--release', hasRelease ? (release ?? '') : '', addonKey ?? '', (typed) => ({
                release: typed || undefined,
              }))}
            </Setting>
          )}
          {defaultNamespace !== undefined && (
            <Setting label="Namespace" flag="--namespace" help="Where the addon is installed.">
              {text('--namespace', namespace ?? '', defaultNamespace, (typed) => ({ namespace: typed || undefined }))}
            </Setting>
          )}
          {traits.takesApiVersions && (
            <Setting
              label="Extra API versions"
              flag="--api-versions"
              help="APIs that your cluster has from other addons, separated by commas. Charts look for them."
            >
              {text('--api-versions', apiVersions?.join(', ') ?? '', 'monitoring.coreos.com/v1', (typed) => ({
                apiVersions: typed.match(/[^\s,]+/g) ?? undefined,
              }))}
            </Setting>
          )}
        </Fold>
      )}
      {switches.length > 1 && (
        <Fold
          id={`${addonKey}/templates`}
          title="Templates"
          description="The role decides which of its templates are rendered. You can overrule it here."
          initiallyOpen={false}
        >
          {switches.map(({ file, on }) => (
            <Setting key={file} label={file.slice(file.lastIndexOf('/') + 1)}>
              {(id) => (
                <input
                  id={id}
                  type="checkbox"
                  role="switch"
                  className="switch"
                  aria-checked={templates?.[file] ?? on}
                  checked={templates?.[file] ?? on}
                  onChange={({ target }) => changeSettings({ templates: toggled(templates, file, target.checked) })}
                />
              )}
            </Setting>
          ))}
        </Fold>
      )}
    </>
  );
}

/** Switching a template back hands the decision to the role again. */
function toggled(templates: AddonSettings['templates'], file: string, on: boolean): AddonSettings['templates'] {
  const { [file]: overruled, ...others } = templates ?? {};
  if (overruled === undefined) return { ...others, [file]: on };
  return Object.keys(others).length ? others : undefined;
}

interface SettingProps {
  label: string;
  flag?: string;
  help?: string;
  children: (id: string) => ReactNode;
}

function Setting({ label, flag, help, children }: SettingProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <div className="field-name">
        <div className="field-title">
          <label htmlFor={id}>{label}</label>
        </div>
        {flag && (
          <div className="field-key">
            <code>{flag}</code>
          </div>
        )}
      </div>
      {children(id)}
      {help && <p className="field-about help">{help}</p>}
    </div>
  );
}

interface SettingInputProps {
  id: string;
  flag: string;
  value: string;
  placeholder: string;
  onChange: (text: string) => void;
}

function SettingInput({ flag, value, onChange, ...attributes }: SettingInputProps): ReactElement {
  const [draft, setDraft] = useDraft();
  return (
    <input
      {...attributes}
      {...VERBATIM}
      type="text"
      name={flag}
      value={draft ?? value}
      onBlur={() => setDraft(undefined)}
      onChange={({ target }) => {
        onChange(target.value);
        setDraft(target.value);
      }}
    />
  );
}
