import type { Span } from '../../errors.ts';
import { type Deps, joinDeps, type TracedText, type TraceSpan } from '../../trace.ts';
import { allocate, checkLength, spend } from '../meter.ts';
import { spansOf } from '../values/spans.ts';
import type { Traced } from '../values/value.ts';

/** What a template, a macro or a block prints. */
export class Output implements TracedText {
  text = '';
  readonly spans: TraceSpan[] = [];
  /** The printed value, if the output consists of exactly one value. */
  only: Traced | undefined;
  /** The conditions that decided that `only` was printed, and nothing else. */
  conditions: Deps;
  private pieces = 0;
  private lineIsBlank = true;

  /** The template's own text. */
  writeText(text: string, { file, line }: Span, control: Deps): void {
    this.add(text, undefined);
    this.spans.push({ length: text.length, file, line, literal: true, data: undefined, control });
  }

  /** `text` is the printed form of `traced`. Stretches that no template wrote are placed at `place`. */
  writeValue(traced: Traced, text: string, place: Span, control: Deps): void {
    this.add(text, traced);
    if (this.only) this.conditions = joinDeps(this.conditions, control);
    for (const span of spansOf(traced, text)) {
      const { length, data } = span;
      const { file, line } = span.file === '' ? place : span;
      const literal = span.literal && (span.file !== '' || length === 0);
      this.spans.push({ length, file, line, literal, data, control: joinDeps(span.control, control) });
    }
  }

  /**
   * Records a condition as an empty span at this place. If its branches only add or remove whole lines, the span is
   * marked as literal, so that the next line of output is not traced to the condition.
   */
  writeCondition({ file, line }: Span, control: Deps, effect: 'nothing' | 'lines' | 'text'): void {
    if (!control) return;
    allocate(2);
    this.conditions = joinDeps(this.conditions, control);
    const literal = effect === 'nothing' || (effect === 'lines' && this.lineIsBlank);
    this.spans.push({ length: 0, file, line, literal, data: undefined, control });
  }

  private add(text: string, traced: Traced | undefined): void {
    allocate(2);
    spend(text.length);
    checkLength(this.text.length + text.length);
    this.text += text;
    this.only = this.pieces++ === 0 ? traced : undefined;
    const lineStart = text.lastIndexOf('\n') + 1;
    this.lineIsBlank = (lineStart > 0 || this.lineIsBlank) && text.slice(lineStart).trim() === '';
  }
}
