import { firstVisit } from 'virtual:first-visit';
import type { ReactElement } from 'react';
import { ChoiceList } from '../components/ChoiceList.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { addAddon } from '../state/addons.ts';
import { closeDialog } from '../state/dialogs.ts';
import { attempt } from '../state/notices.ts';
import { FORMAT_NAMES } from './format-names.ts';

export function AddDialog(): ReactElement {
  return (
    <Dialog title="Add an addon">
      <BuiltinList />
    </Dialog>
  );
}

export function BuiltinList(): ReactElement {
  function add(id: string): void {
    closeDialog();
    void attempt('The addon could not be added.', () => addAddon({ kind: 'builtin', id }));
  }
  return (
    <ChoiceList
      choices={firstVisit.builtins.map(({ id, description, format }) => ({
        id,
        title: id,
        detail: description,
        tag: FORMAT_NAMES[format],
      }))}
      onChoose={add}
    />
  );
}
