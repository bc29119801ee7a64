import type { Path } from '../../data/path.ts';
import { type Deps, joinDeps } from '../trace.ts';

/** A place in the values. It serves as `Deps`, and spells its path only when asked. */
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

/** The root is left out: a line that names it would name every value. */
export function dependOnPlaces(places: readonly Place[]): Deps {
  let deps: Deps;
  for (const place of places) if (place.parent) deps = joinDeps(deps, place);
  return deps;
}
