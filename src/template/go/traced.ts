import { type Deps, joinDeps, type TraceSpan } from '../trace.ts';
import type { Value } from './value.ts';

/** The values that something was made of (`data`), and those that chose it (`control`). */
export interface Flow {
  readonly data: Deps;
  readonly control: Deps;
}

/**
 * A value with its dependencies. Each member of a map or list has its own, and inherits its container's when it is
 * read. So merely passing `.` around adds no dependency.
 */
export interface Traced<T = Value> extends Flow {
  readonly value: T;
  /** The trace of a string whose parts have different origins. `data` and `control` apply to every part. */
  readonly pieces: Pieces | undefined;
}

export class Pieces {
  private summary: Flow | undefined;

  constructor(
    readonly spans: readonly TraceSpan[],
    /** Conditions that left no span, because they printed nothing. */
    readonly silent: Deps,
    /** Conditions that every span already carries. */
    readonly under: Deps,
  ) {}

  /** What the string as a whole depends on. */
  get flow(): Flow {
    if (this.summary) return this.summary;
    let data: Deps;
    let control = this.silent;
    let previous = this.under;
    for (const span of this.spans) {
      data = joinDeps(data, span.data);
      if (span.control !== previous && span.control !== this.under) control = joinDeps(control, span.control);
      previous = span.control;
    }
    this.summary = { data, control };
    return this.summary;
  }
}

export function traced<T = Value>(value: T, data?: Deps, control?: Deps, pieces?: Pieces): Traced<T> {
  return { value, data, control, pieces };
}

/** A new value that was computed from others. */
export function derive<T = Value>(value: T, ...sources: Flow[]): Traced<T> {
  let data: Deps;
  let control: Deps;
  for (const source of sources) {
    data = joinDeps(data, source.data);
    control = joinDeps(control, source.control);
  }
  return { value, data, control, pieces: undefined };
}

/** The same value, depending on more. */
export function inherit<T>(item: Traced<T>, { data, control }: Flow): Traced<T> {
  if (!data && !control) return item;
  return traced(item.value, joinDeps(item.data, data), joinDeps(item.control, control), item.pieces);
}

/** The same value, picked under a condition. */
export function chosenBy<T>(item: Traced<T>, condition: Deps): Traced<T> {
  return condition ? traced(item.value, item.data, joinDeps(item.control, condition), item.pieces) : item;
}

export function allDeps({ data, control }: Flow): Deps {
  return joinDeps(data, control);
}
