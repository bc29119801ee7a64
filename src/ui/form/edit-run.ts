import { type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path, startsWith } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { readValues } from '../../data/yaml/values.ts';
import { type Combining, resetValue, withClaimedKeys, writeValue } from './overrides.ts';

/** How many removals stay open. Each open edit is replayed at every keystroke. */
const MAX_OPEN_EDITS = 6;

export interface FieldEdit {
  path: Path;
  /** `undefined` unsets the field. */
  value: Json | undefined;
  /** The keys of the map at `path` that belong to other fields. */
  claimed?: string[];
  /** What the program does while the value is unset and has no default. */
  fallback?: Json | undefined;
  /** The input that was typed in, where the edit is a keystroke. */
  typedAt?: string | undefined;
}

interface OpenEdit extends FieldEdit {
  /** Whether it removed values from the text. This is computed only once another edit follows. */
  removes?: boolean;
}

/**
 * Consecutive form edits to one values text, with no other change between them. While the user types, a field passes
 * through states such as empty, a repeated key or its default. Writing each in turn would remove the field's line and
 * add it again elsewhere. So the latest edit stays open: the next edit of that field replaces it, and is applied to the
 * earlier text. An edit that removed something also stays open while other fields are edited.
 */
export class EditRun {
  /** The text with every edit made. */
  text: string;
  private readonly combining: Combining;
  /** The overrides before the first edit. */
  private readonly original: JsonObject;
  /** The text without the open edits. */
  private settled: string;
  private open: OpenEdit[] = [];

  /** Throws an `InputError` if the text does not parse. */
  constructor(combining: Combining, text: string) {
    this.combining = combining;
    this.original = readValues(text, combining.dialect);
    this.settled = text;
    this.text = text;
  }

  /** Returns the new text. */
  edit(edit: FieldEdit): string {
    const pending = this.open.filter((earlier) => !this.isReplaced(earlier, edit));
    const open = pending.filter((earlier) => isApart(earlier, edit) && this.removes(earlier)).slice(-MAX_OPEN_EDITS);
    const settled = this.apply(
      this.settled,
      pending.filter((earlier) => !open.includes(earlier)),
    );
    // The removals come last, so that a block which the edit fills does not vanish in between.
    this.text = this.apply(settled, [edit, ...open]);
    this.settled = settled;
    this.open = [...open, { ...edit }];
    return this.text;
  }

  /**
   * Whether `edit` supersedes an open edit. For lists and maps only typing does, since skipping steps could mix up
   * rows.
   */
  private isReplaced(earlier: OpenEdit, edit: FieldEdit): boolean {
    if (earlier.path.length !== edit.path.length || !startsWith(earlier.path, edit.path)) return false;
    if (!isCollection(earlier.value) && !isCollection(edit.value)) return true;
    if (earlier.typedAt === undefined || edit.typedAt === undefined) return false;
    return earlier.typedAt === edit.typedAt || this.removes(earlier);
  }

  private removes(edit: OpenEdit): boolean {
    const count = (text: string): number => {
      const written = getAt(readValues(text, this.combining.dialect), edit.path);
      const leaves = written === undefined ? [] : leavesOf(written, 'list-items', edit.path);
      return leaves.filter(({ value }) => !isCollection(value)).length;
    };
    edit.removes ??= count(this.text) < count(this.settled);
    return edit.removes;
  }

  private apply(start: string, edits: FieldEdit[]): string {
    const { combining } = this;
    return edits.reduce((text, { path, value: own, claimed = [], fallback }) => {
      const value = withClaimedKeys(combining, text, path, own, claimed);
      const below = getAt(combining.defaults, path);
      const initial = below === undefined ? fallback : below;
      const isOwnLine = getAt(this.original, path) !== undefined;
      // A value that equals its default is removed, unless the user had written that line before these edits.
      const goes = isCollection(value)
        ? jsonEqual(value, initial) || (initial === undefined && !isOwnLine && !Object.keys(value).length)
        : value === undefined || (jsonEqual(value, initial) && !isOwnLine);
      return goes ? resetValue(combining, text, path) : writeValue(combining, text, path, value as Json);
    }, start);
  }
}

function isCollection(value: Json | undefined): value is Json[] | JsonObject {
  return typeof value === 'object' && value !== null;
}

/** Whether the order of two edits makes no difference to the values. */
function isApart(a: FieldEdit, b: FieldEdit): boolean {
  const holds = (outer: FieldEdit, inner: FieldEdit): boolean =>
    startsWith(inner.path, outer.path) && !outer.claimed?.includes(inner.path[outer.path.length] as string);
  return !holds(a, b) && !holds(b, a);
}
