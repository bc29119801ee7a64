import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { IconButton } from '../components/IconButton.tsx';
import { pick } from '../open/pickers.tsx';
import { storedDocuments } from '../persistence/browser-storage.ts';
import { local } from '../persistence/web-storage.ts';
import { openDialog } from '../state/dialogs.ts';
import { useStore } from '../state/store.ts';
import { AddDialog } from './AddDialog.tsx';

const HIDDEN_KEY = 'addonsmith-introduced';

/**
 * Tells someone who has no stored work what this is. It goes once they add an addon, but outlasts their first edit,
 * so that the form does not move while they type.
 */
export function Introduction(): ReactElement | null {
  const [wanted, setWanted] = useState(
    () => !location.hash && !local.read(HIDDEN_KEY) && !storedDocuments(local).length,
  );
  const hasMovedOn = useStore(
    ({ visit, project }) => visit !== undefined || Object.keys(project?.spec.addons ?? {}).length > 1,
  );
  if (wanted && hasMovedOn) setWanted(false);
  if (!wanted) return null;

  function hide(): void {
    local.write(HIDDEN_KEY, 'yes');
    setWanted(false);
  }

  return (
    <aside className="banner introduction" aria-label="Introduction">
      <span>
        <strong>Configure Kubernetes addons and get checked manifests, all in your browser.</strong> Change a field
        below,{' '}
        <button type="button" className="link" onClick={() => openDialog(<AddDialog />)}>
          pick another addon
        </button>{' '}
        or{' '}
        <button type="button" className="link" onClick={() => pick('files')}>
          open your own chart
        </button>
        .
      </span>
      <IconButton icon={X} label="Hide the introduction" onClick={hide} />
    </aside>
  );
}
