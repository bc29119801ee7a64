import type { Evaluators } from '../../pipeline/evaluators.ts';
import type { Comparisons, RunAside } from './comparisons.ts';
import type { ChangesEngine } from './protocol.ts';

export function createChangesEngine(evaluators: Evaluators, runAside: RunAside): ChangesEngine {
  let loading: Promise<Comparisons> | undefined;
  const load = (): Promise<Comparisons> => {
    loading ??= import('./comparisons.ts').then(({ Comparisons }) => new Comparisons(evaluators, runAside));
    return loading;
  };
  return {
    readDump: async (dump) => (await load()).readDump(dump),
    setDumps: async (dumps) => (await load()).setDumps(dumps),
    compare: async (question) => (await load()).compare(question),
    changedLines: async (question, id) => (await load()).changedLines(question, id),
    refusals: async (environment, pins) => (await load()).refusals(environment, pins),
    summarizeMove: async (environment, key, kubeVersion) => (await load()).summarizeMove(environment, key, kubeVersion),
  };
}
