import { expose } from 'comlink';
import type { Finding } from '../../data/finding.ts';
import { formatPlace, InputError } from '../../data/input-error.ts';
import { createEngine } from '../../engine/engine.ts';
import type { Engine } from '../../engine/protocol.ts';
import type { Environment } from '../../project/resolve.ts';
import { withTokenRules } from '../../project/secrets/token-rules.ts';
import { BUILTINS } from '../../sources/builtins.ts';
import { type Change, ChangeWriter } from './changes.ts';
import { problemsIn } from './problems.ts';

export interface WorkerApi {
  call(method: keyof Engine, args: unknown[]): Promise<unknown>;
  /** `evaluate`, as what differs from the results of the previous call. */
  evaluateChanges(environment: Environment): Change[];
  /** `evaluate`, with nothing but each addon's errors and warnings. */
  problemsOf(environment: Environment): Map<string, Finding[]>;
}

const engine = createEngine(BUILTINS);
const changes = new ChangeWriter();

const api: WorkerApi = {
  async call(method, args) {
    try {
      return await withTokenRules(() => Reflect.apply(engine[method], engine, args));
    } catch (error) {
      // Only an error's name and message cross to the page.
      const place = error instanceof InputError && formatPlace(error.place);
      throw place ? new InputError(`${place}: ${error.message}`) : error;
    }
  },
  evaluateChanges: (environment) => changes.write(engine.evaluate(environment)),
  problemsOf: (environment) => problemsIn(engine.evaluate(environment)),
};

expose(api);
