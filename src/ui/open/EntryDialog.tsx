import type { ReactElement } from 'react';
import type { Entry } from '../../formats/addon.ts';
import { ChoiceList } from '../components/ChoiceList.tsx';
import { Dialog } from '../components/Dialog.tsx';

interface EntryDialogProps {
  name: string;
  entries: Entry[];
  onChoose: (path: string) => void;
}

export function EntryDialog({ name, entries, onChoose }: EntryDialogProps): ReactElement {
  const choices = entries.map(({ path, title }) => ({ id: path, title, detail: path === title ? '' : path }));
  return (
    <Dialog title={`Choose an addon from ${name}`}>
      <ChoiceList choices={choices} onChoose={onChoose} />
    </Dialog>
  );
}
