import { isTextLayer } from '../../data/layer.ts';
import { concatenate } from '../../data/text.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import type { Environment } from '../../project/resolve.ts';
import { sourceId } from '../../sources/source.ts';
import { withRefusals } from '../changes/refusals.ts';
import type { EngineClient } from '../worker/client.ts';
import { assignmentsId } from './layers.ts';
import { messageOf } from './notices.ts';
import {
  allInstallations,
  currentEnvironment,
  currentInstallation,
  descriptionOf,
  isSwitchedOff,
} from './selectors.ts';
import { type State, type Store, useStore } from './store.ts';

export type EvaluatingEngine = Pick<EngineClient, 'call' | 'evaluateChanges'>;

/** Keeps `results` in step with the project. One request runs at a time, so a burst of typing costs two renders. */
export function startEvaluating(store: Store, engine: EvaluatingEngine): void {
  let running = false;
  store.subscribe(async () => {
    if (running) return;
    running = true;
    for (let environment = outdated(store); environment; environment = outdated(store)) {
      // The worker answers in this order.
      const [, , changed] = await Promise.all([
        showFirstText(store, engine),
        describeNew(store, engine),
        evaluate(store, engine, environment),
      ]);
      store.setState((state) => ({ evaluated: environment, ...withResults(state, environment, changed) }));
    }
    running = false;
  });
}

/** Resolves once the results are those of the present project and environment. */
export function evaluationSettled(store: Store = useStore): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (outdated(store)) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = store.subscribe(check);
    check();
  });
}

/** The environment on screen if it still has to be evaluated, and otherwise undefined. */
function outdated({ getState }: Store): Environment | undefined {
  const environment = currentEnvironment(getState());
  return environment === getState().evaluated ? undefined : environment;
}

/**
 * The user's own chart shows its text before its form is made and its output is checked, which take longer.
 * A visit gets its form first: a link may hold a template that never ends, and must be editable all the same.
 */
async function showFirstText(store: Store, engine: EvaluatingEngine): Promise<void> {
  const { getState, setState } = store;
  const state = getState();
  const installation = currentInstallation(state);
  if (!installation || state.visit || isSwitchedOff(state)) return;
  const { key, source, settings } = installation;
  if (source.kind === 'builtin' || settings.upgrade || state.results.has(key)) return;
  try {
    const pieces = await engine.call('firstText', installation);
    if (!pieces) return;
    const output = { text: concatenate(pieces), pieces, objects: [], upgradable: false };
    setState(({ outputs }) => ({ outputs: new Map(outputs).set(key, output) }));
  } catch {
    // The worker was replaced, and the request for the description went with it.
    await describeNew(store, engine);
  }
}

/**
 * Fetches the descriptions and `--set` values that the store lacks. Failures are ignored, since findings report them.
 */
async function describeNew({ getState, setState }: Store, engine: EvaluatingEngine): Promise<void> {
  await Promise.allSettled(
    allInstallations(getState()).map(async (installation) => {
      const { source, layers } = installation;
      const known = descriptionOf(getState(), installation);
      const description = known ?? (await engine.call('describe', source));
      if (!known) setState((now) => ({ descriptions: new Map(now.descriptions).set(sourceId(source), description) }));
      for (const layer of layers) {
        if (isTextLayer(layer) || getState().assignments.has(assignmentsId(description, layer))) continue;
        const values = await engine.call('readOverrides', source, [layer]);
        setState((now) => ({ assignments: new Map(now.assignments).set(assignmentsId(description, layer), values) }));
      }
    }),
  );
}

async function evaluate(
  { getState }: Store,
  engine: EvaluatingEngine,
  environment: Environment,
): Promise<AddonResult[]> {
  try {
    return await withRefusals(await engine.evaluateChanges(environment), environment, getState(), engine);
  } catch (error) {
    const fix = 'Your work is unchanged. Undo the last edit or remove the addon; the next change renders again.';
    return environment.installations.map(({ key }) => ({
      key,
      findings: [{ severity: 'error', rule: 'renderer-stopped', message: messageOf(error), fix }],
      values: {},
      hidden: getState().results.get(key)?.hidden ?? [],
      ineffective: [],
      secrets: getState().results.get(key)?.secrets ?? [],
      credentials: getState().results.get(key)?.credentials ?? [],
    }));
  }
}

/** Shows precomputed results, until those of the worker arrive. */
export function showResults({ getState, setState }: Store, results: AddonResult[]): void {
  const environment = currentEnvironment(getState());
  if (environment) setState(withResults(getState(), environment, results));
}

function withResults(
  previous: State,
  { name, installations }: Environment,
  changed: AddonResult[],
): Pick<State, 'results' | 'outputs'> {
  const results = new Map<string, AddonResult>();
  // The last good output of one environment says nothing about another.
  const outputs = new Map(previous.evaluated && previous.evaluated.name !== name ? [] : previous.outputs);
  for (const { key } of installations) {
    const result = changed.find((candidate) => candidate.key === key) ?? previous.results.get(key);
    if (result) results.set(key, result);
    if (result?.output) outputs.set(key, result.output);
    // If the first evaluation fails, the early text from `showFirstText` must not stay as the last good output.
    else if (!previous.results.has(key)) outputs.delete(key);
  }
  for (const key of outputs.keys()) if (!results.has(key)) outputs.delete(key);
  return { results, outputs };
}
