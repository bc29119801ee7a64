import type { Finding } from '../data/finding.ts';
import { findKind } from './api/table.ts';
import { inspect } from './inspect.ts';
import type { Manifest } from './manifest.ts';
import { toFinding } from './rule.ts';
import { describeProblem } from './sentence.ts';

export interface CheckContext {
  minor: number;
  /** The CustomResourceDefinitions of the project. */
  crds: readonly Manifest[];
}

/** What the API server of that version would say to one object. */
export function checkManifest(manifest: Manifest, context: CheckContext): Finding[] {
  return inspect(manifest, context).map(({ rule, problem }) =>
    toFinding(rule, describeProblem(manifest, problem), manifest.lineOf(problem.at.path), problem.fix),
  );
}

/** Whether its kind is not built in. Only then does `checkManifest` look at the CRDs. */
export function isCustom({ apiVersion, kind }: Manifest): boolean {
  return findKind(apiVersion, kind) === undefined;
}

export { isNamespaced } from './kinds.ts';
