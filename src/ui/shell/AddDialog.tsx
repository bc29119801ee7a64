import type { ReactElement } from 'react';
import { AddonPicker } from '../catalog/AddonPicker.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { openDialog } from '../state/dialogs.ts';

export function AddDialog(): ReactElement {
  return (
    <Dialog title="Add an addon">
      <AddonPicker onBack={() => openDialog(<AddDialog />)} />
    </Dialog>
  );
}
