import type { Budget } from '../budget.ts';
import { type Deps, joinDeps, type Origin, type TraceSpan } from '../trace.ts';
import { type Flow, Pieces, type Traced, traced } from './traced.ts';

/** What a template has printed so far. */
export class Output {
  text = '';
  readonly spans: TraceSpan[] = [];
  /** Every condition that was tested, including those under which nothing was printed. */
  silent: Deps = undefined;

  constructor(private readonly budget: Budget) {}

  write(text: string, span: TraceSpan): void {
    this.grow(text, 1);
    this.spans.push(span);
  }

  /**
   * Prints a string under the conditions in `control`. The given file and line are its origin, unless it has a trace of
   * its own.
   */
  print(item: Traced<string>, control: Deps, { file, line }: Pick<Origin, 'file' | 'line'>): void {
    const { value: text, pieces, data } = item;
    if (pieces) this.silent = joinDeps(this.silent, pieces.silent);
    if (!pieces?.spans.length) {
      const conditions = joinDeps(control, item.control);
      // An action that prints nothing gets no span for its conditions. It often trims the line break before it, and the
      // span would then tie the previous line to them.
      if (text || data)
        this.write(text, {
          length: text.length,
          file,
          line,
          literal: false,
          data,
          control: text ? conditions : undefined,
        });
      if (!text) this.silent = joinDeps(this.silent, item.control);
      return;
    }
    this.grow(text, pieces.spans.length);
    const added = { data, control: pieces.under === control ? item.control : joinDeps(control, item.control) };
    appendSpans(this.spans, pieces.spans, added);
  }

  toTraced(under: Deps): Traced<string> {
    return traced(this.text, undefined, undefined, new Pieces(this.spans, this.silent, under));
  }

  private grow(text: string, spans: number): void {
    this.budget.checkLength(this.text.length + text.length);
    this.budget.allocate(spans);
    this.text += text;
  }
}

/** Appends spans that also depend on `added`. */
export function appendSpans(target: TraceSpan[], spans: readonly TraceSpan[], added: Flow): void {
  if (!added.data && !added.control) {
    for (const span of spans) target.push(span);
    return;
  }
  let own: Deps;
  let control = added.control;
  for (const { length, file, line, literal, data, control: next } of spans) {
    if (next !== own) control = joinDeps(added.control, next);
    own = next;
    target.push({ length, file, line, literal, data: joinDeps(data, added.data), control });
  }
}
