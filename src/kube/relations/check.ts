import type { Finding } from '../../data/finding.ts';
import { notChecked } from '../kinds.ts';
import type { Manifest } from '../manifest.ts';
import { toFinding } from '../rule.ts';
import { describeProblem } from '../sentence.ts';
import { type AddonManifests, Inventory, MAX_PAIRS } from './inventory.ts';
import type { RelationProblem } from './relation.ts';
import { RELATION_CHECKS } from './rules.ts';

/** What no single object shows. A finding's line counts in the text that its manifest was read from. */
export function checkRelations(
  addons: readonly AddonManifests[],
  minor: number,
): { addon: number; manifest: Manifest; finding: Finding; problem?: RelationProblem }[] {
  const inventory = new Inventory(addons);
  const found = RELATION_CHECKS.flatMap((rule) =>
    rule.run(inventory, minor).map(([{ addon, manifest }, problem]) => {
      const line = manifest.lineOf(problem.at.path);
      return {
        addon,
        manifest,
        problem,
        finding: toFinding(rule, describeProblem(manifest, problem), line, problem.fix),
      };
    }),
  );
  const [first] = inventory.objects;
  if (!first || !inventory.ignoresSelectors) return found;
  const { addon, manifest } = first;
  const message = `Selectors are not checked: with the objects, they make more than the limit of ${MAX_PAIRS / 1e6} million pairs.`;
  return [
    ...found,
    { addon, manifest, finding: toFinding(notChecked, message, manifest.line, 'Check fewer objects at once.') },
  ];
}
