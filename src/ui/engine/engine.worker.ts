import { expose } from 'comlink';
import { formatPlace, InputError } from '../../data/input-error.ts';
import { BUILTINS } from '../../workspace/builtins.ts';
import { createEngine } from '../../workspace/engine.ts';
import type { AddonResult, Engine } from '../../workspace/engine-api.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface WorkerApi {
  start(seed: Uint8Array): void;
  call(method: keyof Engine, args: unknown[]): unknown;
  /** `evaluate`, with only the results that differ from those of the previous call. */
  evaluateChanges(workspace: Workspace): AddonResult[];
}

let engine: Engine;
let sent = new Set<AddonResult>();

const api: WorkerApi = {
  start(seed) {
    engine = createEngine({ builtins: BUILTINS, seed });
  },
  call(method, args) {
    try {
      return Reflect.apply(engine[method], engine, args);
    } catch (error) {
      // Only an error's name and message cross to the page.
      const place = error instanceof InputError && formatPlace(error.place);
      throw place ? new InputError(`${place}: ${error.message}`) : error;
    }
  },
  evaluateChanges(workspace) {
    const results = engine.evaluate(workspace);
    const changed = results.filter((result) => !sent.has(result));
    sent = new Set(results);
    return changed;
  },
};

expose(api);
