import { applyChange } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { dismiss, notify } from './notices.ts';
import { currentKey } from './selectors.ts';
import { getState, type Step, setState, type Visit } from './store.ts';

const MAX_STEPS = 200;
const UNDOABLE = 'undoable';
const TYPING_PAUSE_MS = 1000;

let lastTyping: { place: string; at: number } | undefined;

/** Every edit comes through here. Keystrokes at one `typedAt` place, with no pause, undo as one. */
export function commit(change: (project: Project) => Project, typedAt?: string): void {
  const state = getState();
  const { project, past, epoch, environment, scope, layerFile } = state;
  const next = project && change(project);
  if (!project || !next || next === project) return;
  dismiss(UNDOABLE);
  const last = past.at(-1);
  const isTyping = lastTyping && lastTyping.place === typedAt && Date.now() - lastTyping.at < TYPING_PAUSE_MS;
  lastTyping = typedAt === undefined ? undefined : { place: typedAt, at: Date.now() };
  const view = { selected: state.selected ?? currentKey(state), environment, scope, layerFile };
  setState({
    project: next,
    past:
      isTyping && last?.to === project
        ? past.with(-1, { ...last, to: next })
        : [...past.slice(1 - MAX_STEPS), { from: project, to: next, view }],
    future: [],
    epoch: typedAt === undefined ? epoch + 1 : epoch,
  });
}

export function undo(): void {
  const { past, future } = getState();
  const step = past.at(-1);
  if (step) travel({ ...step, from: step.to, to: step.from }, past.slice(0, -1), [step, ...future]);
}

export function redo(): void {
  const { past, future } = getState();
  const [step, ...later] = future;
  if (step) travel(step, [...past, step], later);
}

/** Only the step's own edits are made, so what came from elsewhere stays. It shows where, so that none goes unseen. */
function travel(step: Step, past: Step[], future: Step[]): void {
  lastTyping = undefined;
  dismiss(UNDOABLE);
  setState(({ project, epoch }) => ({
    project: project && applyChange(project, step),
    past,
    future,
    epoch: epoch + 1,
    ...step.view,
  }));
}

/** Shows another project, with a history of its own. */
export function switchProject(project: Project, visit: Visit | undefined): void {
  lastTyping = undefined;
  dismiss(UNDOABLE);
  setState(({ epoch }) => ({
    project,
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
