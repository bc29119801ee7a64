import type { Project } from '../../project/project.ts';
import type { Environment } from '../../project/resolve.ts';
import { evaluationSettled } from '../state/evaluation.ts';
import { getState, type State } from '../state/store.ts';

/** Waits until the last keystroke is evaluated, so that an export is never stale. Throws if there is no addon. */
export async function settledState(): Promise<State & { project: Project; evaluated: Environment }> {
  await evaluationSettled();
  const state = getState();
  const { project, evaluated } = state;
  if (!project || !evaluated || !Object.keys(project.spec.addons).length)
    throw new Error('The project has no addon yet.');
  return { ...state, project, evaluated };
}

export function requireRendered({ results }: State, keys: string[]): void {
  const failing = keys.find((key) => !results.get(key)?.output);
  if (failing === undefined) return;
  if (!results.has(failing)) throw new Error(`${failing} is switched off here.`);
  const reason = results.get(failing)?.findings.find(({ severity }) => severity === 'error')?.message ?? '';
  throw new Error(`${failing} does not render with its present values. ${reason}`);
}
