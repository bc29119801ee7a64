import type { ReactElement } from 'react';
import type { AddonSettings } from '../../formats/addon.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { changeSettings } from '../state/addons.ts';
import { currentInstallation, currentKey, currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { Fold } from './Section.tsx';
import { Setting, SettingInput } from './Setting.tsx';

/** What the addon's tool takes beside values, a namespace and a release. */
export function SettingsSection({ description }: { description: AddonDescription }): ReactElement {
  const addonKey = useStore(currentKey);
  const { apiVersions, templates } = useDerived((state) => currentInstallation(state)?.settings) ?? {};
  const switches = useDerived((state) => currentResult(state)?.switches ?? []);
  return (
    <>
      {description.traits.takesApiVersions && (
        <Fold id={`${addonKey}/settings`} title="Cluster" initiallyOpen={false}>
          <Setting
            label="Extra API versions"
            flag="--api-versions"
            help="APIs that your cluster has from other addons, separated by commas. Charts look for them."
          >
            {(id) => (
              <SettingInput
                id={id}
                name="--api-versions"
                value={apiVersions?.join(', ') ?? ''}
                placeholder="monitoring.coreos.com/v1"
                onChange={(typed) =>
                  changeSettings({ apiVersions: typed.match(/[^\s,]+/g) ?? undefined }, 'apiVersions')
                }
              />
            )}
          </Setting>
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
