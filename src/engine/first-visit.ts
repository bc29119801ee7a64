import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';
import { Evaluators } from '../pipeline/evaluators.ts';
import type { AddonResult } from '../pipeline/result.ts';
import { addAddon } from '../project/add-addon.ts';
import { startProject } from '../project/project.ts';
import { resolve } from '../project/resolve.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { type AddonDescription, type BuiltinSummary, describeAddon, listBuiltins } from '../sources/describe.ts';
import { Library } from '../sources/library.ts';

/**
 * What a first visit shows: the first built-in with its starting values, evaluated for the newest Kubernetes version.
 * The build stores it as `virtual:first-visit`.
 */
export interface FirstVisit {
  builtins: BuiltinSummary[];
  id: string;
  /** A built-in that is a chart, with which the page warms up its worker. */
  chartId: string | undefined;
  description: AddonDescription;
  results: AddonResult[];
}

function evaluateFirstVisit(): FirstVisit {
  const library = new Library(BUILTINS);
  const [id = ''] = BUILTINS.keys();
  const source = { kind: 'builtin', id } as const;
  const description = describeAddon(source, library);
  // The page renders again with a seed of its own as soon as its worker is there.
  const empty = { ...startProject(NEWEST_KUBE_VERSION), seed: '' };
  const { project } = addAddon(empty, { ...description, source, values: description.startingValues });
  return {
    builtins: listBuiltins(library),
    id,
    chartId: [...BUILTINS.keys()].find((other) => library.load({ kind: 'builtin', id: other }).addon.isChart),
    description,
    results: new Evaluators(library).evaluate(resolve(project)),
  };
}

export const firstVisit: FirstVisit = evaluateFirstVisit();
