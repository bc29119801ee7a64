import type { Workspace } from '../../project/project.ts';
import { dismiss, notify } from './notices.ts';
import { getState, setState, type Visit } from './store.ts';

const MAX_STEPS = 200;
const UNDOABLE = 'undoable';
const TYPING_PAUSE_MS = 1000;

let lastTyping: { place: string; at: number } | undefined;

/** Every change to the document comes through here. Keystrokes at one `typedAt` place, with no pause, undo as one. */
export function commit(change: (workspace: Workspace) => Workspace, typedAt?: string): void {
  const { workspace, past, epoch } = getState();
  const next = workspace && change(workspace);
  if (!workspace || next === workspace) return;
  dismiss(UNDOABLE);
  const continues = lastTyping && lastTyping.place === typedAt && Date.now() - lastTyping.at < TYPING_PAUSE_MS;
  lastTyping = typedAt === undefined ? undefined : { place: typedAt, at: Date.now() };
  setState({
    workspace: next,
    past: continues ? past : [...past.slice(1 - MAX_STEPS), workspace],
    future: [],
    epoch: typedAt === undefined ? epoch + 1 : epoch,
  });
}

export function undo(): void {
  const { workspace, past, future } = getState();
  const previous = past.at(-1);
  if (workspace && previous) travel(workspace, previous, past.slice(0, -1), [workspace, ...future]);
}

export function redo(): void {
  const { workspace, past, future } = getState();
  const [next, ...later] = future;
  if (workspace && next) travel(workspace, next, [...past, workspace], later);
}

/** Selects the addon that the step changes, so that no undo goes unseen. */
function travel(from: Workspace, workspace: Workspace, past: Workspace[], future: Workspace[]): void {
  lastTyping = undefined;
  dismiss(UNDOABLE);
  const changed = workspace.addons.find((entry) => !from.addons.includes(entry));
  setState(({ epoch, selected }) => ({
    workspace,
    past,
    future,
    epoch: epoch + 1,
    selected: changed?.key ?? selected,
  }));
}

/** Shows another document, with a history of its own. */
export function switchWorkspace(workspace: Workspace, visit: Visit | undefined): void {
  lastTyping = undefined;
  dismiss(UNDOABLE);
  setState(({ epoch }) => ({
    workspace,
    visit,
    past: [],
    future: [],
    epoch: epoch + 1,
    outputs: new Map(),
    pins: new Map(),
    focusedField: undefined,
  }));
}

/** Tells of the step just made, and offers to undo it until another follows. */
export function announceUndoable(text: string): void {
  notify({ id: UNDOABLE, tone: 'done', text, actions: [{ label: 'Undo', run: undo }] });
}
