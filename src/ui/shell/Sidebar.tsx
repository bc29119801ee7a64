import { CircleCheck, FileUp, FolderOpen, Globe, Keyboard, Plus } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { CheckVersionsButton, NewerVersion } from '../catalog/chart-controls.tsx';
import { isAwaited, useChartState } from '../catalog/chart-state.ts';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { errorsElsewhere } from '../environments/status.ts';
import { pick } from '../open/pickers.tsx';
import { UrlDialog } from '../open/UrlDialog.tsx';
import { openDialog } from '../state/dialogs.ts';
import { selectAddon } from '../state/navigation.ts';
import { allInstallations, currentKey, descriptionOf, findingsAt, isSwitchedOff } from '../state/selectors.ts';
import { useDerived } from '../state/use-derived.ts';
import { AddDialog } from './AddDialog.tsx';
import { FORMAT_NAMES } from './format-names.ts';
import { ShortcutsDialog } from './shortcuts.tsx';

export const Sidebar = memo(function Sidebar(): ReactElement {
  const absent = useChartState((state) => state.absent);
  const addons = useDerived(
    (state) =>
      allInstallations(state).map((installation) => {
        const found = state.results.has(installation.key) ? findingsAt(state, installation.key) : undefined;
        const isWaiting = found?.some(({ rule }) => rule === 'missing-files') && isAwaited(absent, installation.source);
        const findings = isWaiting ? undefined : found;
        const format = descriptionOf(state, installation)?.format;
        return {
          key: installation.key,
          current: installation.key === currentKey(state),
          about: [
            isWaiting ? 'Fetching…' : format && FORMAT_NAMES[format],
            installation.source.kind === 'builtin' ? 'built in' : installation.version,
          ]
            .filter(Boolean)
            .join(' · '),
          off: isSwitchedOff(state, installation),
          failing: errorsElsewhere(state, installation.key, absent).map(({ environment }) => environment),
          checked: findings !== undefined,
          severity: worstSeverity(findings?.filter(({ severity }) => severity !== 'info') ?? []),
        };
      }),
    (state) => [state, absent],
  );
  return (
    <nav className="sidebar" aria-label="Addons">
      <h2>Addons</h2>
      <ul>
        {addons.map(({ key, current, about, off, failing, checked, severity }) => (
          <li key={key}>
            <button
              type="button"
              className="addon"
              aria-current={current}
              data-off={off || undefined}
              title={key}
              onClick={() => selectAddon(key)}
            >
              <span className="addon-name">{key}</span>
              {severity ? (
                <SeverityIcon severity={severity} />
              ) : (
                checked && <CircleCheck className="severity fine" aria-hidden />
              )}
              <span className="help">{off ? 'Switched off' : about}</span>
              {failing.length > 0 && <span className="help fails">Fails in {failing.join(', ')}</span>}
              <NewerVersion addonKey={key} />
            </button>
          </li>
        ))}
      </ul>
      <div className="sidebar-actions">
        <button type="button" onClick={() => openDialog(<AddDialog />)}>
          <Plus aria-hidden /> Add addon
        </button>
        <button
          type="button"
          title="A template, a chart archive, a values file or a bundle"
          onClick={() => pick('files')}
        >
          <FileUp aria-hidden /> Open files…
        </button>
        <button
          type="button"
          title="A chart, a role, a Kubespray or kOps checkout, or an inventory"
          onClick={() => pick('folder')}
        >
          <FolderOpen aria-hidden /> Open folder…
        </button>
        <button type="button" title="A chart repository, registry or archive" onClick={() => openDialog(<UrlDialog />)}>
          <Globe aria-hidden /> Open URL…
        </button>
      </div>
      <div className="sidebar-actions sidebar-foot">
        <CheckVersionsButton />
        <button type="button" onClick={() => openDialog(<ShortcutsDialog />)}>
          <Keyboard aria-hidden /> Shortcuts
        </button>
      </div>
    </nav>
  );
});
