import type { Deps } from '../trace.ts';

/** Hears of a text whose characters are visited as if they were the items of a list. */
export type LoopListener = (text: string, deps: Deps) => void;

/** Evaluation is synchronous, which makes one current listener safe. */
let current: LoopListener | undefined;

export function listeningForLoops<T>(listener: LoopListener, run: () => T): T {
  const outer = current;
  current = listener;
  try {
    return run();
  } finally {
    current = outer;
  }
}

export function noteLoopOver(text: string, deps: Deps): void {
  current?.(text, deps);
}
