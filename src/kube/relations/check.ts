import type { Finding } from '../../data/finding.ts';
import type { Manifest } from '../manifest.ts';
import { toFinding } from '../rule.ts';
import { describeProblem } from '../sentence.ts';
import { type AddonManifests, Inventory } from './inventory.ts';
import { RELATION_CHECKS } from './rules.ts';

/** What no single object shows. A finding's line counts in the text that its manifest was read from. */
export function checkRelations(
  addons: readonly AddonManifests[],
  minor: number,
): { addon: number; manifest: Manifest; finding: Finding }[] {
  const inventory = new Inventory(addons);
  return RELATION_CHECKS.flatMap((rule) =>
    rule.run(inventory, minor).map(([{ addon, manifest }, problem]) => {
      const line = manifest.lineOf(problem.at.path);
      return { addon, manifest, finding: toFinding(rule, describeProblem(manifest, problem), line, problem.fix) };
    }),
  );
}
