import type { Project } from '../../project/project.ts';
import { dismiss, notify } from './notices.ts';
import { subscribe, useStore } from './store.ts';
import { UndoHistory } from './undo-history.ts';

const UNDOABLE = 'undoable';

const undoHistory = new UndoHistory(useStore);

subscribe((state, previous) => state.past !== previous.past && dismiss(UNDOABLE));

/** Every edit comes through here. `typedAt` names the control that is being typed in. */
export function commit(change: (project: Project) => Project, typedAt?: string): void {
  undoHistory.commit(change, typedAt);
}

export function undo(): void {
  undoHistory.undo();
}

export function redo(): void {
  undoHistory.redo();
}

/** Shows a notice with an Undo button for the last edit. It is withdrawn at the next edit. */
export function announceUndoable(text: string): void {
  notify({ id: UNDOABLE, tone: 'done', text, actions: [{ label: 'Undo', run: undo }] });
}
