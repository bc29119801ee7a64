import type { Path } from '../../data/path.ts';
import { dependOnPlaces, Place } from './place.ts';
import { type Traced, traced } from './traced.ts';
import { GoList, GoMap, GoStruct, int64, SizedInt, type Value } from './value.ts';

/**
 * Plain data that can be turned into Go values. A `bigint` becomes an int64, as from Go's decoders. Go values pass
 * through unchanged.
 */
export type Plain = Value | readonly Plain[] | ReadonlyMap<string, Plain> | { readonly [key: string]: Plain };

/**
 * Turns plain data into new Go maps and lists. `paths` says where the data lies in the values, for tracing: `[[]]` for
 * the root, `[]` for data that does not come from the values, and several paths if more than one place can supply it,
 * as for a subchart's globals.
 */
export function importValue(plain: Plain, paths: readonly Path[] = []): Traced {
  return importAt(plain, paths.map(Place.at));
}

function importAt(plain: Plain, places: readonly Place[]): Traced {
  if (typeof plain === 'bigint') return traced(int64(plain), dependOnPlaces(places));
  if (typeof plain !== 'object' || plain === null || isGoObject(plain)) return traced(plain, dependOnPlaces(places));
  const member = (item: Plain, key: string | number): Traced =>
    importAt(item, places.length ? places.map((place) => place.child(key)) : places);
  let collection: GoList | GoMap;
  if (Array.isArray(plain)) {
    collection = new GoList(plain.map(member));
  } else {
    collection = new GoMap();
    for (const [key, item] of plain instanceof Map ? plain : Object.entries(plain)) {
      collection.entries.set(key, member(item, key));
    }
  }
  collection.places = places;
  return traced(collection);
}

function isGoObject(plain: object): plain is Extract<Value, object> {
  return (
    plain instanceof SizedInt ||
    plain instanceof GoList ||
    plain instanceof GoMap ||
    plain instanceof GoStruct ||
    plain instanceof Uint8Array
  );
}
