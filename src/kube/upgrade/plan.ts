import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withoutValue, withValue } from '../../data/update.ts';
import { Cursor } from '../cursor.ts';
import type { Edit } from '../edit/rewrite.ts';
import type { Rule } from '../rule.ts';

export interface Note {
  rule: Rule;
  path: Path;
  /** The rest of a sentence that starts with the object's kind and name. */
  message: string;
  fix?: string;
}

/** Thrown where an edit would overwrite a value of an unexpected type. */
export class Misshapen extends Error {
  readonly path: Path;

  constructor(path: Path) {
    super('a value has an unexpected type');
    this.path = path;
  }
}

/** The edits that upgrade the objects of one document, and the document as it is after them. */
export class Plan {
  readonly edits: Edit[] = [];
  readonly notes: Note[] = [];
  readonly minor: number;
  document: Json;

  constructor(document: Json, minor: number) {
    this.document = document;
    this.minor = minor;
  }

  /** A cursor to the same place in the document as edited so far. An existing cursor keeps showing the old value. */
  current(at: Cursor): Cursor {
    return at.holding(getAt(this.document, at.path));
  }

  set(at: Cursor, value: Json): void {
    this.write(at.path, value);
    this.edits.push({ op: 'set', path: at.path, value });
  }

  /** Sets what is absent or empty, as the API server does with a default. */
  fill(at: Cursor, value: Json): void {
    const now = this.current(at);
    if (!now.filled && now.value !== 0 && now.value !== false) this.set(at, value);
  }

  append(list: Cursor, value: Json): void {
    this.set(new Cursor(value, list, this.current(list).items.length), value);
  }

  /** Removes a value. A map that becomes empty is removed too, unless it is an item of a list. */
  remove(at: Cursor): void {
    if (getAt(this.document, at.path) === undefined) return;
    if (this.current(at.parent).items.length > 1) {
      this.document = withoutValue(this.document, at.path);
      this.edits.push({ op: 'remove', path: at.path });
    } else if (typeof at.parent.step === 'number') {
      this.set(at.parent, {});
    } else {
      this.remove(at.parent);
    }
  }

  /** Gives a key another name, and perhaps another value, where it stands. */
  rename(at: Cursor, key: string, value: Json = this.current(at).value ?? null): void {
    const entries = Object.entries(this.current(at.parent).value as JsonObject).filter(([name]) => name !== key);
    this.set(at.parent, Object.fromEntries(entries.map((entry) => (entry[0] === at.name ? [key, value] : entry))));
  }

  move(from: Cursor, to: Cursor[]): void {
    const value = this.current(from).value ?? null;
    for (const { path } of to) this.write(path, value);
    this.document = withoutValue(this.document, from.path);
    this.edits.push({ op: 'move', path: from.path, to: to.map(({ path }) => path) });
  }

  /**
   * Adds one key to many maps. `maps` must list each map before those inside it, and otherwise run backwards through
   * the text, so that offsets stay valid.
   */
  mark(maps: Cursor[], key: string, value: Json): void {
    for (const { path } of maps) this.write([...path, key], value);
    if (maps.length) this.edits.push({ op: 'mark', maps: maps.map(({ path }) => path), key, value });
  }

  note(rule: Rule, at: Cursor, message: string, fix?: string): void {
    this.notes.push({ rule, path: at.path, message, fix });
  }

  private write(path: Path, value: Json): void {
    let above: Json | undefined = this.document;
    for (const [depth, step] of path.entries()) {
      const fits = typeof step === 'number' ? Array.isArray(above) : isObject(above);
      if (above != null && !fits) throw new Misshapen(path.slice(0, depth));
      above = getAt(above, [step]);
    }
    this.document = withValue(this.document, path, value);
  }
}

/** Changes the shape and the defaults of an object from the API version `from` to its successor `to`. */
export type Converter = (plan: Plan, root: Cursor, from: string, to: string) => void;
