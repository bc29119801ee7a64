import type { Path } from '../data/path.ts';
import type { Term } from './term.ts';

/** The step that stands for every item of a list, or every value of a map. No key is a number. */
export const EACH = -1;

/** A condition of a template, and those around it. */
export interface Guard {
  readonly condition: Term;
  /** False in the `else` branch. */
  readonly holds: boolean;
  readonly outer: Guard | undefined;
}

/** A place in a Kubernetes object. */
export interface Landing {
  /** More than one where the template chooses. Empty where nothing tells. */
  readonly kinds: ReadonlySet<string>;
  readonly apiVersions: ReadonlySet<string>;
  /** With `EACH` for a list's index, and for a key that a value supplies. */
  readonly path: Path;
}

/** One thing that the templates may do with a value, whether or not they do it under the present values. */
export interface Use {
  /** From the root of the values. It may hold `EACH`. */
  readonly path: Path;
  /**
   * - `tested`: it decides a condition, or is compared.
   * - `printed`: it is one whole scalar of the output.
   * - `serialised`: it is printed as YAML or JSON, with all that it holds.
   * - `key`: the keys of this map, or the indexes of this list, are printed.
   * - `consumed`: it is part of a longer text, or goes into a function whose result is not followed.
   */
  readonly how: 'tested' | 'printed' | 'serialised' | 'key' | 'consumed';
  readonly guard: Guard | undefined;
  readonly landing?: Landing | undefined;
  /** The constant that it is compared with. */
  readonly literal?: string | undefined;
  /** Whether it is run as a template first, as by `tpl`. */
  readonly templated?: boolean | undefined;
}
