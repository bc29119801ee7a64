import type { Finding } from '../data/finding.ts';
import { isObject, type JsonObject } from '../data/json.ts';
import { getAt } from '../data/path.ts';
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

interface MissingKey {
  holder: JsonObject;
  key: string;
}

/** Kept beside the findings, because those are printed and sent to the page, and a holder may be large or secret. */
const MISSING = new WeakMap<Finding, MissingKey>();

/** What the API server of that version would say to one object. */
export function checkManifest(manifest: Manifest, context: CheckContext): Finding[] {
  return inspect(manifest, context).map(({ rule, problem }) => {
    const { path } = problem.at;
    const finding = toFinding(rule, describeProblem(manifest, problem), manifest.lineOf(path), problem.fix);
    const [holder, key] = [getAt(manifest.object, path.slice(0, -1)), path.at(-1)];
    if (isObject(holder) && typeof key === 'string' && !Object.hasOwn(holder, key))
      MISSING.set(finding, { holder, key });
    return finding;
  });
}

/** For a finding of `checkManifest` on a key that is absent, and so has no line of its own. */
export function missingKeyOf(finding: Finding): MissingKey | undefined {
  return MISSING.get(finding);
}

/** Whether its kind is not built in. Only then does `checkManifest` look at the CRDs. */
export function isCustom({ apiVersion, kind }: Manifest): boolean {
  return findKind(apiVersion, kind) === undefined;
}

export { isNamespaced } from './kinds.ts';
