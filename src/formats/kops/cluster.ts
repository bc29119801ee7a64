import type { Finding } from '../../data/finding.ts';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { TemplateError } from '../../template/errors.ts';
import type { Key } from './spec/layout.ts';

/** Something that is computed from the cluster. `reads` lists every key that it may look at, for the form. */
export interface Fact<T> {
  reads: readonly Key[];
  of(cluster: Cluster): T;
}

export function fact<T>(reads: readonly (Key | Fact<unknown>)[], of: (cluster: Cluster) => T): Fact<T> {
  return { reads: keysOf(reads), of };
}

export function keysOf(reads: readonly (Key | Fact<unknown>)[]): Key[] {
  return reads.flatMap((read) => (typeof read === 'string' ? read : read.reads));
}

export function pathOf(key: Key): string[] {
  return key.split('.');
}

export function textOf(value: Json | undefined): string {
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

export function textsOf(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.map(textOf) : [];
}

const CHARACTERS_PER_MEMBER = 300;

/** The values of one render as kOps sees them once it has filled in its defaults. It notes what is looked at. */
export class Cluster {
  readonly notes = new Map<string, Finding>();
  /** The paths read so far within the innermost call of `watch`. */
  private reads: Path[] = [];
  private readonly used = new Map<string, Path>();

  constructor(
    private readonly values: JsonObject,
    private readonly defaultOf: (key: Key) => Fact<Json | undefined> | undefined,
  ) {}

  /** Runs a computation, and tells which values it looked at. */
  watch<T>(compute: () => T): { value: T; reads: Path[] } {
    const outer = this.reads;
    const reads: Path[] = [];
    this.reads = reads;
    try {
      return { value: compute(), reads };
    } finally {
      this.reads = outer;
    }
  }

  /** Like `watch`, for a computation whose result is printed: what it looks at counts as read by the render. */
  use<T>(compute: () => T): { value: T; reads: Path[] } {
    const result = this.watch(compute);
    for (const path of result.reads) this.used.set(formatPath(path), path);
    return result;
  }

  /**
   * Every path that the render read, given those that the template read directly. Reading a computed default counts as
   * reading the values that it is computed from.
   */
  allReads(ofTemplate: readonly Path[]): Path[] {
    this.use(() => {
      for (const path of ofTemplate) {
        this.reads.push(path);
        if (this.defaultOf(path.join('.'))) this.get(path.join('.'));
      }
    });
    return [...this.used.values()];
  }

  /** The value as it is written, without kOps's default. */
  written(path: Path): Json | undefined {
    this.reads.push(path);
    return getAt(this.values, path) ?? undefined;
  }

  /** Null and the empty text count as unset. */
  get(key: Key): Json | undefined {
    const value = this.written(pathOf(key));
    return value === undefined || value === '' ? this.defaultOf(key)?.of(this) : value;
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  isOn(key: Key): boolean {
    return this.get(key) === true;
  }

  text(key: Key): string {
    return textOf(this.get(key));
  }

  list(key: Key): Json[] {
    const value = this.get(key);
    return Array.isArray(value) ? value : [];
  }

  rows(key: Key): JsonObject[] {
    return this.list(key).filter(isObject);
  }

  /** Reads a text that the result cannot do without, and throws this message if it is unset. */
  required(key: Key, message: string): string {
    const text = this.text(key);
    if (!text) throw missing(pathOf(key), message);
    return text;
  }

  /** How many single values and members of lists or maps lie at these paths. A long value counts as several. */
  weigh(paths: readonly Path[]): number {
    return paths.reduce((sum, path) => {
      const value = getAt(this.values, path);
      const members = typeof value === 'object' && value ? Object.keys(value).length : 0;
      return sum + 1 + members + Math.floor(JSON.stringify(value ?? null).length / CHARACTERS_PER_MEMBER);
    }, 0);
  }

  note(finding: Finding): void {
    this.notes.set(finding.rule + finding.message, finding);
  }
}

export function missing(field: Path, message: string): TemplateError {
  const error = new TemplateError('undefined', message);
  error.field = field;
  return error;
}
