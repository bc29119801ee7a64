import type { Finding } from '../../data/finding.ts';
import { type Environment, environmentNames } from '../../project/resolve.ts';
import { type BriefResult, briefResults } from '../worker/brief-results.ts';
import type { EngineClient } from '../worker/client.ts';
import { messageOf } from './notices.ts';
import { currentEnvironmentName, environmentOf } from './selectors.ts';
import type { Store } from './store.ts';

const PAUSE_MS = 400;

/**
 * Keeps `checked` in step with the project. The environments that are not on screen are evaluated one at a time, only
 * while typing pauses, and by an engine of their own, so that they never delay a keystroke.
 */
export function startCheckingEnvironments(store: Store, engine: Pick<EngineClient, 'evaluateBriefly'>): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;

  function record(environment: Environment, results: ReadonlyMap<string, BriefResult>): void {
    const { name } = environment;
    if (name === undefined) return;
    store.setState(({ checked }) => ({ checked: new Map(checked).set(name, { environment, results }) }));
  }

  function nextOutdated(): Environment | undefined {
    const state = store.getState();
    const { project, checked } = state;
    if (!project || timer !== undefined) return undefined;
    return environmentNames(project)
      .filter((name) => name !== currentEnvironmentName(state))
      .map((name) => environmentOf(project, name))
      .find((environment) => checked.get(environment.name ?? '')?.environment !== environment);
  }

  async function checkOutdated(): Promise<void> {
    timer = undefined;
    if (running) return;
    running = true;
    for (let next = nextOutdated(); next; next = nextOutdated()) {
      const environment = next;
      record(environment, await engine.evaluateBriefly(environment).catch((error) => unchecked(environment, error)));
    }
    running = false;
  }

  store.subscribe(({ project, environment, evaluated, results }, previous) => {
    if (evaluated && evaluated !== previous.evaluated) record(evaluated, briefResults(results.values()));
    if (!project?.spec.environments || (project === previous.project && environment === previous.environment)) return;
    clearTimeout(timer);
    timer = setTimeout(checkOutdated, PAUSE_MS);
  });
}

function unchecked({ installations }: Environment, error: unknown): Map<string, BriefResult> {
  const fix = 'Show the environment to render it again.';
  const finding: Finding = { severity: 'error', rule: 'renderer-stopped', message: messageOf(error), fix };
  return new Map(installations.map(({ key }) => [key, { findings: [finding], secrets: [] }]));
}
