import type { Path } from '../../data/path.ts';
import { dependOnPlaces, Place } from './place.ts';
import { type Traced, traced } from './traced.ts';
import { GoList, GoMap, GoStruct, int64, SizedInt, type Value } from './value.ts';

/** Decoded data. A `bigint` comes in as int64, as from Go's decoders; Go values come in as they are. */
export type Plain = Value | readonly Plain[] | ReadonlyMap<string, Plain> | { readonly [key: string]: Plain };

/**
 * Brings data in as fresh maps and lists, which stand at `paths` in the values: `[[]]` for the root, none for data
 * that is no value, and several where more than one place can supply it (a subchart's globals).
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
