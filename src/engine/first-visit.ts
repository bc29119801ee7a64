import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';
import type { Workspace } from '../project/project.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { createEngine } from './engine.ts';
import type { AddonDescription, AddonResult, BuiltinSummary } from './protocol.ts';

/** What a first visit shows: the first built-in, evaluated. The build stores it as `virtual:first-visit`. */
export interface FirstVisit {
  builtins: BuiltinSummary[];
  id: string;
  workspace: Workspace;
  description: AddonDescription;
  results: AddonResult[];
}

function evaluateFirstVisit(): FirstVisit {
  // The page renders again with a seed of its own as soon as its worker is there.
  const engine = createEngine({ builtins: BUILTINS, seed: new Uint8Array(32) });
  const [id = ''] = BUILTINS.keys();
  const source = { kind: 'builtin', id } as const;
  const empty = { kubeVersion: NEWEST_KUBE_VERSION, addons: [] };
  const workspace = { ...empty, addons: [engine.createEntry(empty, source)] };
  const description = engine.describe(source);
  return { builtins: engine.listBuiltins(), id, workspace, description, results: engine.evaluate(workspace) };
}

export const firstVisit: FirstVisit = evaluateFirstVisit();
