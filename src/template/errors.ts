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

/** A fault of the template or its values. Functions say what; the evaluator adds where. Any other exception is our bug. */
export class TemplateError extends Error {
  override name = 'TemplateError';
  readonly kind: TemplateErrorKind;
  span: Span | undefined;
  /** The value that is missing or wrong, where the trace tells. */
  field: Path | undefined;
  /** The setting of the installation that is wrong. */
  setting: Finding['setting'];
  /** What to do, where the usual advice for its kind would mislead. */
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
