import { type Deps, joinDeps } from '../trace.ts';
import { dependOnPlaces } from './place.ts';
import { allDeps, type Traced } from './traced.ts';
import { GoList, GoMap, type Value } from './value.ts';

/**
 * The values that decide whether a list or map has this member. Unlike `Run.condition`, it does not read the member's
 * content.
 */
export function presenceOf(member: Traced<Value | undefined>): Deps {
  const { value, pieces } = member;
  const isCollection = value instanceof GoMap || value instanceof GoList;
  return joinDeps(allDeps(member), isCollection ? dependOnPlaces(value.places) : pieces && allDeps(pieces.flow));
}
