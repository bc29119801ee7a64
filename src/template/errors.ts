import type { Finding } from '../data/finding.ts';
import type { Path } from '../data/path.ts';

export type TemplateErrorKind =
  | 'syntax'
  | 'unknown-function'
  | 'undefined'
  | 'bad-argument'
  /** The template stopped itself: `fail`, `required`, `mandatory`. */
  | 'failed'
  | 'limit';

/** A place in a template. Lines and columns count from 1. */
export interface Span {
  file: string;
  line: number;
  column: number;
}

/**
 * An error caused by the template or its values. A function says what went wrong, and the evaluator adds where. Any
 * other exception is a bug of ours.
 */
export class TemplateError extends Error {
  override name = 'TemplateError';
  readonly kind: TemplateErrorKind;
  span: Span | undefined;
  /** The path of the value that is missing or wrong, if the trace can tell. */
  field: Path | undefined;
  /** The setting of the installation that is wrong. */
  setting: Finding['setting'];
  /** Advice on what to do. It is set only where the usual advice for this kind of error would mislead. */
  fix: string | undefined;
  /** Whether the message already names the function or the variable in which the error arose. */
  attributed = false;

  constructor(kind: TemplateErrorKind, message: string, span?: Span) {
    super(message);
    this.kind = kind;
    this.span = span;
  }

  advise(fix: string): this {
    this.fix = fix;
    return this;
  }
}

/** A template calls another one that nothing defines. */
export class MissingTemplateError extends TemplateError {
  readonly template: string;

  constructor(template: string, message: string) {
    super('undefined', message);
    this.template = template;
  }
}

/** Whether the JavaScript stack ran out. Firefox then throws an `InternalError`, and the others a `RangeError`. */
export function isStackOverflow(error: unknown): boolean {
  return (
    error instanceof Error && !(error instanceof TemplateError) && /call stack|too much recursion/i.test(error.message)
  );
}
