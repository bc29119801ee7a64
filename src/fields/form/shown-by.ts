import type { Path } from '../../data/path.ts';
import { formatPath } from '../../data/path.ts';
import { uniquePaths } from '../../data/path-set.ts';

/** A chain of keys in CEL. A name that a bracket follows is a function, not a key. */
const REFERENCE = /\b(self|values)((?:\.\??\w+\b(?!\s*\())+)/g;

/** The other values that a field's `x-when` names. There, `self` is the object that holds the field. */
export function valuesNamedIn(condition: string, field: Path): Path[] {
  const named = [...condition.matchAll(REFERENCE)].map(([, root, keys = '']) => [
    ...(root === 'self' ? field.slice(0, -1) : []),
    ...keys.split(/\.\??/).slice(1),
  ]);
  return uniquePaths(named).filter((path) => formatPath(path) !== formatPath(field));
}
