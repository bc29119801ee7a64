/** Strings that know where each of their stretches came from, so that a text of many lines is traced line by line. */
import { type Deps, joinDeps, sliceTraced, type TraceSpan } from '../../trace.ts';
import { allocate, spend } from '../meter.ts';
import { derived, ownData, sourcesOf } from './origin.ts';
import { str } from './print.ts';
import type { Traced } from './value.ts';

/** A span that has no file and line yet. It gets those of the `{{ }}` that prints it. */
export function unplacedSpan(length: number, data: Deps, control: Deps): TraceSpan {
  return { length, file: '', line: 0, literal: false, data, control };
}

/** Spans that tile `text`, the printed form of the value, and carry all of its origin. */
export function spansOf(traced: Traced, text: string): readonly TraceSpan[] {
  const { spans, control } = traced;
  if (!spans) {
    const sources = sourcesOf(traced);
    return [unplacedSpan(text.length, sources.deps, sources.control)];
  }
  allocate(spans.length * 2);
  const data = ownData(traced);
  if (!data && !control) return spans;
  const whole = spans.map((span) => ({
    ...span,
    data: joinDeps(data, span.data),
    control: joinDeps(span.control, control),
  }));
  return text === '' ? [...whole, unplacedSpan(0, data, control)] : whole;
}

/** The values as text, end to end. */
export function concatTexts(parts: readonly Traced[]): Traced {
  const texts = parts.map((part) => str(part.value));
  spend(texts.reduce((sum, text) => sum + text.length, 0));
  const value = texts.join('');
  if (value.includes('\n')) {
    return { value, spans: parts.flatMap((part, index) => spansOf(part, texts[index] as string)) };
  }
  return parts.reduce<Traced>((sum, part) => derived(value, sum, part), { value });
}

export function sliceText(traced: Traced, text: string, start: number, end: number): Traced {
  if (!traced.spans || start === end) return derived(text.slice(start, end), traced);
  const slice = sliceTraced({ text, spans: spansOf(traced, text) }, start, end);
  return { value: slice.text, spans: slice.spans };
}

/**
 * Traces `value`, which a filter made from the string in `traced`. If both have the same number of lines, each line
 * keeps the origin of the corresponding old line.
 */
export function rewritten(traced: Traced, value: string, ...others: readonly Traced[]): Traced {
  const { spans, value: text } = traced;
  if (!spans || typeof text !== 'string') return derived(value, traced, ...others);
  spend(text.length + value.length);
  const before = text.split('\n');
  const after = value.split('\n');
  if (before.length !== after.length) return derived(value, traced, ...others);
  allocate(after.length * 2);
  // Each offset keeps its distance from the end of its line, because most such filters change only the indentation.
  let line = 0;
  let oldEnd = (before[0] as string).length;
  let newEnd = (after[0] as string).length;
  const moved = (offset: number): number => {
    while (offset > oldEnd) {
      line++;
      oldEnd += (before[line] as string).length + 1;
      newEnd += (after[line] as string).length + 1;
    }
    if (offset === text.length) return value.length;
    const newStart = newEnd - (after[line] as string).length;
    const atStart = offset === oldEnd - (before[line] as string).length;
    return atStart ? newStart : Math.max(newStart, newEnd - (oldEnd - offset));
  };
  let oldOffset = 0;
  let newOffset = 0;
  const movedSpans = spansOf(traced, text).map((span) => {
    const start = newOffset;
    oldOffset += span.length;
    newOffset = moved(oldOffset);
    return { ...span, length: newOffset - start };
  });
  return { ...derived(value, ...others), spans: movedSpans };
}
