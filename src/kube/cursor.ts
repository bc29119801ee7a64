import { getKey, isObject, type Json } from '../data/json.ts';
import type { Path } from '../data/path.ts';

/**
 * Points at a place in an object, which may not exist. Like the API server's Go types, it reads an absent value as
 * `''`, `0` or an empty list. Use `exists` where the server distinguishes absent from empty.
 */
export class Cursor {
  readonly value: Json | undefined;
  /** The last step of the path. */
  readonly step: string | number;
  private readonly above: Cursor | undefined;

  constructor(value: Json | undefined, above?: Cursor, step: string | number = '') {
    this.value = value ?? undefined;
    this.above = above;
    this.step = step;
  }

  get path(): Path {
    return this.above ? [...this.above.path, this.step] : [];
  }

  /** The root is its own parent. */
  get parent(): Cursor {
    return this.above ?? this;
  }

  get name(): string {
    return String(this.step);
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** Whether the value is set and is not Go's zero value, an empty list or an empty map. */
  get filled(): boolean {
    const { value } = this;
    return Array.isArray(value) ? value.length > 0 : isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
  }

  get text(): string {
    return typeof this.value === 'string' ? this.value : '';
  }

  get number(): number {
    return typeof this.value === 'number' ? this.value : 0;
  }

  /** The items of a list or the values of a map. */
  get items(): Cursor[] {
    const { value } = this;
    if (Array.isArray(value)) return value.map((item, index) => new Cursor(item, this, index));
    return isObject(value) ? Object.keys(value).map((key) => new Cursor(value[key], this, key)) : [];
  }

  get texts(): string[] {
    return this.items.map((item) => item.text);
  }

  /** The same place with another value. */
  holding(value: Json | undefined): Cursor {
    return new Cursor(value, this.above, this.step);
  }

  /** One key, which may hold dots. */
  key(key: string): Cursor {
    return new Cursor(getKey(this.value, key), this, key);
  }

  /** The place at field names such as `spec.selector`, whether or not it exists. */
  at(fields: string): Cursor {
    if (!fields.includes('.')) return this.key(fields);
    return fields.split('.').reduce<Cursor>((cursor, key) => cursor.key(key), this);
  }

  /** What exists at a pattern such as `containers|initContainers.*.ports.*`, where `*` is every item. */
  all(pattern: string): Cursor[] {
    let cursors: Cursor[] = [this];
    for (const keys of parsePattern(pattern)) {
      const next: Cursor[] = [];
      for (const cursor of cursors) {
        for (const key of keys) {
          if (key === '*') for (const item of cursor.items) next.push(item);
          else if (getKey(cursor.value, key) != null) next.push(cursor.key(key));
        }
      }
      if (!next.length) return next;
      cursors = next;
    }
    return cursors;
  }
}

/** Caches parsed patterns. It needs no bound, because every pattern is a literal in our source. */
const PATTERNS = new Map<string, string[][]>();

function parsePattern(pattern: string): string[][] {
  const steps = PATTERNS.get(pattern) ?? pattern.split('.').map((step) => step.split('|'));
  PATTERNS.set(pattern, steps);
  return steps;
}
