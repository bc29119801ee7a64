import type { Json, JsonObject } from '../../data/json.ts';
import type { Problem } from '../checks/check.ts';
import type { Rule } from '../rule.ts';
import type { Inventory, Placed } from './inventory.ts';

/** How to find the value that fixes a problem, where the faulty line may print none. */
export interface Remedy {
  /** Matches what addons call such a value: the last key of its path, or its last two with a dot between them. */
  key: RegExp;
  /** What to put in its place. */
  value?: Json;
  /** What to add to it, where it is a map. */
  entries?: JsonObject;
}

export interface RelationProblem extends Problem {
  remedy?: Remedy;
}

/** Like a `Check`, but over the whole project. */
export interface RelationCheck extends Rule {
  run(inventory: Inventory, minor: number): [Placed, RelationProblem][];
}

export function among(
  objects: readonly Placed[],
  check: (object: Placed) => RelationProblem | RelationProblem[] | false,
): [Placed, RelationProblem][] {
  return objects.flatMap((object) =>
    [check(object) || []].flat().map((found): [Placed, RelationProblem] => [object, found]),
  );
}

/** Such as `the DaemonSet agent of cilium`. The addon is named only where it is not that of `reader`. */
export function mention({ manifest, name, addon }: Placed, reader: Placed, { addons }: Inventory): string {
  return `the ${manifest.kind} ${name}${addon === reader.addon ? '' : ` of ${addons[addon]?.name}`}`;
}
