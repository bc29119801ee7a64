import type { TraceSpan } from '../../trace.ts';
import { allocate, checkLength, spend } from '../meter.ts';
import { shallowDeps, shallowSources } from '../values/origin.ts';
import { unplacedSpan } from '../values/spans.ts';
import type { Traced } from '../values/value.ts';

/** Builds the text of a list or a dict, in which each key and item names only its own origin. */
export class SpanWriter {
  private text = '';
  private readonly spans: TraceSpan[] = [];
  private covered = 0;

  write(text: string): void {
    spend(text.length + 16);
    checkLength(this.text.length + text.length);
    this.text += text;
  }

  /** Runs `action`, and traces everything that it writes to `source`. */
  from(source: Traced, action: () => void): void {
    this.cover();
    action();
    this.cover(source);
  }

  /** Records that a container's keys were read, without tying any line to the whole of it. */
  noteShape(container: Traced): void {
    this.cover();
    this.spans.push({ ...unplacedSpan(0, undefined, shallowDeps(container)), literal: true });
  }

  result(): Traced {
    this.cover();
    return { value: this.text, spans: this.spans, mark: 'text' };
  }

  private cover(source?: Traced): void {
    const length = this.text.length - this.covered;
    if (!length) return;
    allocate(2);
    const sources = source && shallowSources(source);
    this.spans.push(unplacedSpan(length, sources?.deps, sources?.control));
    this.covered = this.text.length;
  }
}
