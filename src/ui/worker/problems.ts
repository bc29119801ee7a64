import type { Finding } from '../../data/finding.ts';
import type { AddonResult } from '../../pipeline/result.ts';

/** Each addon's errors and warnings, by its key. */
export function problemsIn(results: Iterable<AddonResult>): Map<string, Finding[]> {
  return new Map(
    [...results].map(({ key, findings }) => [key, findings.filter(({ severity }) => severity !== 'info')]),
  );
}
