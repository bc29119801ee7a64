import type { ReactElement } from 'react';
import { Boundary } from '../components/Boundary.tsx';
import { FolderBanner } from '../host/FolderBanner.tsx';
import { DropTarget } from '../open/DropTarget.tsx';
import { FilePickers } from '../open/pickers.tsx';
import { useStore } from '../state/store.ts';
import { Introduction } from './Introduction.tsx';
import { Notices } from './Notices.tsx';
import { Panes } from './Panes.tsx';
import { useShortcuts } from './shortcuts.tsx';
import { TopBar } from './TopBar.tsx';
import { useKeptFocus } from './use-kept-focus.ts';
import { VisitBanner } from './VisitBanner.tsx';

export function App(): ReactElement {
  const dialog = useStore((state) => state.dialog);
  // No editor's undo history or draft may pass from one project to another.
  const storageId = useStore((state) => state.storage?.id);
  useShortcuts();
  useKeptFocus();
  return (
    <>
      <TopBar />
      <Introduction />
      <FolderBanner />
      <VisitBanner />
      <Boundary key={storageId}>
        <Panes />
      </Boundary>
      <Notices />
      {dialog}
      <FilePickers />
      <DropTarget />
    </>
  );
}
