import { ChevronDown, Copy, Download, Link } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Tool } from '../../interop/export/request.ts';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { attempt } from '../state/notices.ts';
import { currentDescription, currentKey, currentObject, renderFails } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { copyInstallCommand, copyManifests, copyObject, copyValues, saveValues } from './copy.ts';
import { download } from './download.tsx';
import { share } from './share.ts';

const VALUES_NAMES = {
  helm: 'A values file for Helm',
  ansible: 'A group_vars file for Ansible',
  kops: 'A fragment of the kOps cluster spec',
  manifests: 'Plain manifests have none',
};

export function ExportButtons(): ReactElement {
  const empty = useStore((state) => !currentKey(state));
  return (
    <div className="exports">
      <button
        type="button"
        className="button"
        disabled={empty}
        title="Put a link to this project on the clipboard"
        onClick={share}
      >
        <Link aria-hidden /> <span>Share</span>
      </button>
      <div className="split">
        <button
          type="button"
          className="button"
          disabled={empty}
          title="Put this addon’s manifests on the clipboard"
          onClick={() => copyManifests('addon')}
        >
          <Copy aria-hidden /> <span>Copy</span>
        </button>
        <Menu
          trigger={
            <button type="button" className="button" disabled={empty} aria-label="More exports">
              <ChevronDown aria-hidden />
            </button>
          }
        >
          <ExportItems />
        </Menu>
      </div>
      <div className="split">
        <button
          type="button"
          className="button primary"
          disabled={empty}
          title="Save all addons as a zip that installs with one command"
          onClick={download}
        >
          <Download aria-hidden /> <span>Download</span>
        </button>
        <Menu
          trigger={
            <button type="button" className="button primary" disabled={empty} aria-label="Export for a deploying tool">
              <ChevronDown aria-hidden />
            </button>
          }
        >
          <MenuItem description="An Application for each addon" onSelect={() => exportFor('argocd')}>
            Export for Argo CD
          </MenuItem>
          <MenuItem description="A HelmRelease for each addon" onSelect={() => exportFor('flux')}>
            Export for Flux
          </MenuItem>
          <MenuItem description="One helmfile, with values files" onSelect={() => exportFor('helmfile')}>
            Export for helmfile
          </MenuItem>
        </Menu>
      </div>
    </div>
  );
}

function exportFor(tool: Tool): Promise<void> {
  return attempt('Nothing was exported.', async () => (await import('./export-for.tsx')).exportFor(tool));
}

function ExportItems(): ReactElement {
  const object = useStore(currentObject);
  const fails = useStore(renderFails);
  const { format = 'manifests', traits, isChart } = useStore(currentDescription) ?? {};
  return (
    <>
      <MenuItem
        disabled={fails || !object}
        description={object && `${object.kind}/${object.name}`}
        onSelect={copyObject}
      >
        Copy one object
      </MenuItem>
      <MenuItem
        disabled={fails}
        description="Every addon’s manifests, in apply order"
        onSelect={() => copyManifests('all')}
      >
        Copy all addons
      </MenuItem>
      <MenuItem disabled={!traits?.takesValues} description={VALUES_NAMES[format]} onSelect={copyValues}>
        Copy the values
      </MenuItem>
      <MenuItem disabled={!traits?.takesValues} onSelect={saveValues}>
        Save the values as a file
      </MenuItem>
      {isChart && (
        <MenuItem description="helm upgrade --install …" onSelect={copyInstallCommand}>
          Copy the Helm command
        </MenuItem>
      )}
    </>
  );
}
