import { expose } from 'comlink';
import { formatPlace, InputError } from '../../data/input-error.ts';
import { createEngine } from '../../engine/engine.ts';
import type { Engine } from '../../engine/protocol.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import type { Environment } from '../../project/resolve.ts';
import { withTokenRules } from '../../project/secrets/token-rules.ts';
import { BUILTINS } from '../../sources/builtins.ts';
import { type BriefResult, briefResults } from './brief-results.ts';
import { type Change, ChangeWriter } from './changes.ts';

export interface WorkerApi {
  call(method: keyof Engine, args: unknown[]): Promise<unknown>;
  /** `evaluate`, as what differs from the results of the previous call. */
  evaluateChanges(environment: Environment): Promise<Change[]>;
  /** `evaluate`, with little more than each addon's errors and warnings. */
  evaluateBriefly(environment: Environment): Promise<Map<string, BriefResult>>;
}

const guides = new Map<string, string>();
const engine = createEngine(BUILTINS, guides);
const changes = new ChangeWriter();

/** The calls that can bring an addon which is not built in. A visit that makes none never downloads the guides. */
const BRINGS_FILES = new Set<keyof Engine>(['provide', 'openSource', 'inspect', 'restore']);
/** Set once the guides are requested. Every call awaits it, so that calls are still answered in order. */
let guidesLoaded: Promise<void> | undefined;

async function loadGuides(): Promise<void> {
  // A chart has a whole form without its guide, so it still opens when the network has gone.
  const loaded = await import('../../sources/guide-texts.ts').catch(() => undefined);
  for (const [id, text] of loaded?.GUIDE_TEXTS ?? []) guides.set(id, text);
}

async function evaluate(environment: Environment): Promise<AddonResult[]> {
  await guidesLoaded;
  return engine.evaluate(environment);
}

const api: WorkerApi = {
  async call(method, args) {
    if (BRINGS_FILES.has(method)) guidesLoaded ??= loadGuides();
    await guidesLoaded;
    try {
      return await withTokenRules(() => Reflect.apply(engine[method], engine, args));
    } catch (error) {
      // Only an error's name and message cross to the page.
      const place = error instanceof InputError && formatPlace(error.place);
      throw place ? new InputError(`${place}: ${error.message}`) : error;
    }
  },
  evaluateChanges: async (environment) => changes.write(await evaluate(environment)),
  evaluateBriefly: async (environment) => briefResults(await evaluate(environment)),
};

expose(api);
