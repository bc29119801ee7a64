import type { ReactElement } from 'react';
import type { AddonSettings } from '../../formats/addon.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { matchesSearch } from '../components/search.ts';
import { changeSettings, setHelmVersion } from '../state/addons.ts';
import { setSharedCrds } from '../state/cure.ts';
import { currentInstallation, currentKey, currentResult, helmVersion } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { Fold } from './Section.tsx';
import { Setting, SettingInput } from './Setting.tsx';

const API_VERSIONS = 'Installation Cluster Extra API versions --api-versions capabilities Share CRDs between addons';
const HELM_VERSION = 'Installation Helm version --helm';

interface FoundSettings {
  takesHelmVersion: boolean;
  takesApiVersions: boolean;
  switches: readonly { file: string; on: boolean }[];
}

/** What the addon's tool takes beside values, a namespace and a release, as far as it matches a search. */
export function useOtherSettings({ traits }: AddonDescription, search: string): FoundSettings {
  const switches = useDerived((state) => currentResult(state)?.switches ?? []);
  return {
    takesHelmVersion: traits.takesHelmVersion === true && matchesSearch(HELM_VERSION, search),
    takesApiVersions: traits.takesApiVersions && matchesSearch(API_VERSIONS, search),
    switches: switches.length > 1 ? switches.filter(({ file }) => matchesSearch(file, search)) : [],
  };
}

export function SettingsSection({
  takesHelmVersion,
  takesApiVersions,
  switches,
  searched,
}: FoundSettings & { searched: boolean }): ReactElement {
  const idPrefix = useStore(currentKey) + (searched ? '/filtered' : '');
  const { apiVersions, templates } = useDerived((state) => currentInstallation(state)?.settings) ?? {};
  const helm = useStore(helmVersion);
  const hasOtherAddons = useStore(({ project }) => Object.keys(project?.spec.addons ?? {}).length > 1);
  const sharesCrds = useStore(({ project }) => project?.spec.shareCrds !== false);
  return (
    <>
      {takesHelmVersion && (
        <Fold id={`${idPrefix}/helm`} title={`Helm ${helm}`} initiallyOpen={searched}>
          <Setting
            label="Helm version"
            flag="--helm"
            help="The Helm that you deploy with. It applies to every chart of the project."
          >
            {(id) => (
              <select
                id={id}
                name="--helm"
                aria-describedby={`${id}-about`}
                value={helm}
                onChange={({ target }) => setHelmVersion(target.value === '4' ? 4 : 3)}
              >
                <option value={4}>Helm 4</option>
                <option value={3}>Helm 3</option>
              </select>
            )}
          </Setting>
        </Fold>
      )}
      {takesApiVersions && (
        <Fold id={`${idPrefix}/settings`} title="API versions" initiallyOpen={searched}>
          <Setting
            label="Extra API versions"
            flag="--api-versions"
            help="APIs that your cluster has from addons outside this project, separated by commas. Charts look for them."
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
          {hasOtherAddons && (
            <Setting
              label="Share CRDs between addons"
              help="Every chart in the project finds the APIs that the other addons bring, as it would on the cluster."
            >
              {(id) => (
                <input
                  id={id}
                  type="checkbox"
                  role="switch"
                  className="switch"
                  aria-checked={sharesCrds}
                  checked={sharesCrds}
                  onChange={({ target }) => setSharedCrds(target.checked)}
                />
              )}
            </Setting>
          )}
        </Fold>
      )}
      {switches.length > 0 && (
        <Fold
          id={`${idPrefix}/templates`}
          title="Templates"
          description="The role decides which of its templates are rendered. You can overrule it here."
          initiallyOpen={searched}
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

/** Overrules whether a template is rendered. Toggling it again removes that, so the role decides once more. */
function toggled(templates: AddonSettings['templates'], file: string, on: boolean): AddonSettings['templates'] {
  const { [file]: overruled, ...others } = templates ?? {};
  if (overruled === undefined) return { ...others, [file]: on };
  return Object.keys(others).length ? others : undefined;
}
