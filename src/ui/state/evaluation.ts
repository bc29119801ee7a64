import { concatenate } from '../../data/text.ts';
import type { AddonResult } from '../../engine/protocol.ts';
import type { Workspace } from '../../project/project.ts';
import { engine } from '../worker/engines.ts';
import { messageOf } from './notices.ts';
import { currentEntry, sourceId } from './selectors.ts';
import { getState, type State, setState, subscribe } from './store.ts';

let running = false;

/** Keeps `results` in step with the workspace. One request runs at a time, so a burst of typing costs two renders. */
export function startEvaluating(): void {
  subscribe(() => void catchUp());
}

/** Resolves once the results are those of the present workspace. */
export function evaluationSettled(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (getState().workspace !== getState().evaluated) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = subscribe(check);
    check();
  });
}

async function catchUp(): Promise<void> {
  if (running) return;
  running = true;
  for (let state = getState(); state.workspace && state.workspace !== state.evaluated; state = getState()) {
    const { workspace } = state;
    // The worker answers in this order.
    const [, , changed] = await Promise.all([showFirstText(state), describeNewSources(workspace), evaluate(workspace)]);
    setState({ evaluated: workspace, ...withResults(workspace, changed) });
  }
  running = false;
}

/**
 * The user's own chart shows its text before its form is made and its output is checked, which take longer.
 * A visit gets its form first: a link may hold a template that never ends, and must be editable all the same.
 */
async function showFirstText(state: State): Promise<void> {
  const { workspace, visit, results } = state;
  const entry = currentEntry(state);
  if (!workspace || visit || entry?.source.kind !== 'files' || entry.settings.upgrade || results.has(entry.key)) return;
  try {
    const pieces = await engine.call('firstText', entry, workspace.kubeVersion);
    if (!pieces) return;
    const output = { text: concatenate(pieces), pieces, objects: [], upgradable: false };
    setState(({ outputs }) => ({ outputs: new Map(outputs).set(entry.key, output) }));
  } catch {
    // The worker was replaced, and the request for the description went with it.
    await describeNewSources(workspace);
  }
}

async function describeNewSources({ addons }: Workspace): Promise<void> {
  const fresh = addons.filter(({ source }) => !getState().descriptions.has(sourceId(source)));
  // A source that cannot be described has a finding that says why.
  await Promise.allSettled(
    fresh.map(async ({ source }) => {
      const description = await engine.call('describe', source);
      setState(({ descriptions }) => ({ descriptions: new Map(descriptions).set(sourceId(source), description) }));
    }),
  );
}

async function evaluate(workspace: Workspace): Promise<AddonResult[]> {
  try {
    return await engine.evaluateChanges(workspace);
  } catch (error) {
    const fix = 'Your work is unchanged. Undo the last edit or remove the addon; the next change renders again.';
    return workspace.addons.map(({ key }) => ({
      key,
      findings: [{ severity: 'error', rule: 'renderer-stopped', message: messageOf(error), fix }],
      values: {},
      hidden: getState().results.get(key)?.hidden ?? [],
      ineffective: [],
      secrets: getState().results.get(key)?.secrets ?? [],
    }));
  }
}

/** Shows results that are known in advance, until those of the worker arrive. */
export function showResults(workspace: Workspace, results: AddonResult[]): void {
  setState(withResults(workspace, results));
}

function withResults({ addons }: Workspace, changed: AddonResult[]): Pick<State, 'results' | 'outputs'> {
  const previous = getState();
  const results = new Map<string, AddonResult>();
  const outputs = new Map(previous.outputs);
  for (const { key } of addons) {
    const result = changed.find((candidate) => candidate.key === key) ?? previous.results.get(key);
    if (result) results.set(key, result);
    if (result?.output) outputs.set(key, result.output);
    // A first text that then fails was never a good output.
    else if (!previous.results.has(key)) outputs.delete(key);
  }
  for (const key of outputs.keys()) if (!results.has(key)) outputs.delete(key);
  return { results, outputs };
}
