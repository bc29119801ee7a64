import type { LineOrigin } from '../../pipeline/origins.ts';
import { engine } from '../worker/engines.ts';
import { currentKey, renderFails } from './selectors.ts';
import { getState } from './store.ts';

/** Where a line of the preview comes from. A stale preview has no answer. */
export async function traceCurrentLine(line: number): Promise<LineOrigin | undefined> {
  const state = getState();
  if (!state.evaluated || renderFails(state)) return undefined;
  return engine.call('traceLine', state.evaluated, currentKey(state), line).catch(() => undefined);
}
