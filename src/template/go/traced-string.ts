import { sliceTraced, type TracedText, type TraceSpan } from '../trace.ts';
import { appendSpans, Output } from './output.ts';
import type { Run } from './run.ts';
import { allDeps, Pieces, type Traced, traced } from './traced.ts';

/** A string with spans that cover all of it, even if it was traced only as a whole. */
export function textOf(run: Run, item: Traced<string>): TracedText {
  const { value: text, pieces, data, control } = item;
  if (!pieces?.spans.length) {
    return { text, spans: [{ length: text.length, ...run.origin(), literal: false, data, control }] };
  }
  const spans: TraceSpan[] = [];
  run.budget.step(pieces.spans.length);
  appendSpans(spans, pieces.spans, item);
  return { text, spans };
}

export function sliceString(item: Traced<string>, start: number, end: number = item.value.length): Traced<string> {
  const { value: text, pieces } = item;
  if (start === 0 && end >= text.length) return item;
  if (!pieces) return traced(text.slice(start, end), item.data, item.control);
  const { spans } = sliceTraced({ text, spans: pieces.spans }, start, end);
  // What was cut off no longer shows, but the string as a whole still depends on it.
  return traced(text.slice(start, end), item.data, item.control, new Pieces(spans, allDeps(pieces.flow), pieces.under));
}

/** Joins strings. Each keeps its own trace when the result has several lines. */
export function concatStrings(run: Run, parts: readonly Traced<string>[]): Traced<string> {
  const output = new Output(run.budget);
  const origin = run.origin();
  for (const part of parts) output.print(part, undefined, origin);
  run.budget.spend(output.text.length);
  const joined = output.toTraced(undefined);
  if (output.text.includes('\n')) return joined;
  const { data, control } = run.outline(joined);
  return traced(output.text, data, control);
}

/** Replaces every occurrence of a text that is not empty. A replacement belongs to the span in which its match starts. */
export function replaceTraced(run: Run, item: Traced<string>, search: string, replacement: string): Traced<string> {
  const { value: text, pieces } = item;
  let matches = 0;
  for (let at = text.indexOf(search); at !== -1; at = text.indexOf(search, at + search.length)) matches++;
  run.budget.spend(Math.max(text.length, text.length + matches * (replacement.length - search.length)));
  if (!matches) return item;
  run.budget.allocate(matches / 8 + (pieces?.spans.length ?? 0));
  const replaced = text.split(search).join(replacement);
  if (!pieces) return traced(replaced, item.data, item.control);
  const spans = resizeSpans({ text, spans: pieces.spans }, search, replacement.length);
  return traced(replaced, item.data, item.control, new Pieces(spans, pieces.silent, pieces.under));
}

export function removeText(output: TracedText, search: string): TracedText {
  if (!output.text.includes(search)) return output;
  return { text: output.text.replaceAll(search, ''), spans: resizeSpans(output, search, 0) };
}

function resizeSpans({ text, spans }: TracedText, search: string, replacementLength: number): TraceSpan[] {
  let match = text.indexOf(search);
  let end = 0;
  /** How many characters of the last match lie beyond the current span. */
  let overhang = 0;
  return spans.map((span) => {
    end += span.length;
    let length = span.length - overhang;
    while (match !== -1 && match < end) {
      length += replacementLength - search.length;
      overhang = match + search.length - end + span.length;
      match = text.indexOf(search, match + search.length);
    }
    overhang = Math.max(0, overhang - span.length);
    length += overhang;
    const { file, line, literal, data, control } = span;
    return length === span.length ? span : { length, file, line, literal, data, control };
  });
}

/** Puts layout, such as an indentation, before a string. */
export function prefixString(run: Run, prefix: string, item: Traced<string>): Traced<string> {
  const { value, pieces, data, control } = item;
  if (!pieces || !prefix) return traced(prefix + value, data, control, pieces);
  const layout = { length: prefix.length, ...run.origin(), literal: true, data: undefined, control: pieces.under };
  return traced(prefix + value, data, control, new Pieces([layout, ...pieces.spans], pieces.silent, pieces.under));
}
