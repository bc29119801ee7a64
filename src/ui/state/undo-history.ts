import { applyChange } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { currentKey } from './selectors.ts';
import type { Step, Store } from './store.ts';

const MAX_STEPS = 200;
const TYPING_PAUSE_MS = 1000;

/** The one history of a tab's own edits, whichever view they were made in. */
export class UndoHistory {
  private lastTyping: { place: string; at: number } | undefined;

  constructor(private readonly store: Store) {}

  /** Applies an edit as one undo step. Keystrokes with the same `typedAt` and no pause between them share a step. */
  commit(change: (project: Project) => Project, typedAt?: string): void {
    const state = this.store.getState();
    const { project, past, epoch, environment, scope, layerFile } = state;
    const next = project && change(project);
    if (!project || !next || next === project) return;
    const { lastTyping } = this;
    const last = past.at(-1);
    const isTyping = lastTyping && lastTyping.place === typedAt && Date.now() - lastTyping.at < TYPING_PAUSE_MS;
    this.lastTyping = typedAt === undefined ? undefined : { place: typedAt, at: Date.now() };
    const view = { selected: state.selected ?? currentKey(state), environment, scope, layerFile };
    this.store.setState({
      project: next,
      past:
        isTyping && last?.to === project
          ? past.with(-1, { ...last, to: next })
          : [...past.slice(1 - MAX_STEPS), { from: project, to: next, view }],
      future: [],
      epoch: typedAt === undefined ? epoch + 1 : epoch,
    });
  }

  undo(): void {
    const { past, future } = this.store.getState();
    const step = past.at(-1);
    if (step) this.travel({ ...step, from: step.to, to: step.from }, past.slice(0, -1), [step, ...future]);
  }

  redo(): void {
    const { past, future } = this.store.getState();
    const [step, ...later] = future;
    if (step) this.travel(step, [...past, step], later);
  }

  /** Applies a step as a merge, so that edits from other tabs or from disk stay, and shows where it was made. */
  private travel(step: Step, past: Step[], future: Step[]): void {
    this.lastTyping = undefined;
    this.store.setState(({ project, epoch }) => ({
      project: project && applyChange(project, step),
      past,
      future,
      epoch: epoch + 1,
      ...step.view,
    }));
  }
}
