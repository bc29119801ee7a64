import type { Finding } from '../../data/finding.ts';
import type { AddonResult } from '../../pipeline/result.ts';

/** As much of a result as is shown of an environment that is not on screen. */
export interface BriefResult {
  /** The errors and warnings. */
  findings: Finding[];
  /** By `formatPath`: the values that must be masked. */
  secrets: string[];
}

/** By the addon's key. */
export function briefResults(results: Iterable<AddonResult>): Map<string, BriefResult> {
  return new Map(
    [...results].map(({ key, findings, secrets, credentials }) => [
      key,
      { findings: findings.filter(({ severity }) => severity !== 'info'), secrets: [...secrets, ...credentials] },
    ]),
  );
}
