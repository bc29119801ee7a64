import type { Path } from '../../data/path.ts';
import { type Deps, joinDeps } from '../trace.ts';

/**
 * A path in the values, stored as a link to its parent. It can be used as `Deps`, and builds the path array only on
 * demand.
 */
export class Place {
  static readonly ROOT: Place = new Place(undefined, '');

  private spelled: Path | undefined;

  private constructor(
    readonly parent: Place | undefined,
    readonly key: string | number,
  ) {}

  static at(path: Path): Place {
    return path.reduce((place: Place, key) => place.child(key), Place.ROOT);
  }

  child(key: string | number): Place {
    return new Place(this, key);
  }

  get path(): Path {
    this.spelled ??= this.parent ? [...this.parent.path, this.key] : [];
    return this.spelled;
  }
}

/** Joins places into `Deps`. The root is left out, because depending on it would mean depending on every value. */
export function dependOnPlaces(places: readonly Place[]): Deps {
  let deps: Deps;
  for (const place of places) if (place.parent) deps = joinDeps(deps, place);
  return deps;
}
