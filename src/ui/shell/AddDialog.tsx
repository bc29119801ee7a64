import type { ReactElement } from 'react';
import { AddonPicker } from '../catalog/AddonPicker.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { openDialog } from '../state/dialogs.ts';

export function AddDialog({ query = '' }: { query?: string }): ReactElement {
  return (
    <Dialog title="Add an addon">
      <AddonPicker initialQuery={query} onBack={(typed) => openDialog(<AddDialog query={typed} />)} />
    </Dialog>
  );
}
