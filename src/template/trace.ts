import { formatPath, type Path } from '../data/path.ts';
import { countNewlines } from '../data/text.ts';

/** The value paths that something depends on. A shared graph, so that joining is free; `pathsOf` flattens it. */
export type Deps = undefined | { readonly path: Path } | { readonly left: Deps; readonly right: Deps };

export function dependOn(path: Path): Deps {
  return { path };
}

export function joinDeps(left: Deps, right: Deps): Deps {
  return left && right && left !== right ? { left, right } : (left ?? right);
}

/** Each path once, in the order of joining. */
export function pathsOf(deps: Deps): Path[] {
  const paths = new Map<string, Path>();
  const seen = new Set<Deps>();
  const pending = [deps];
  while (pending.length) {
    const node = pending.pop();
    if (!node || seen.has(node)) continue;
    seen.add(node);
    if ('path' in node) paths.set(formatPath(node.path), node.path);
    else pending.push(node.right, node.left);
  }
  return [...paths.values()];
}

/** Where a stretch of output came from. */
export interface Origin {
  readonly file: string;
  readonly line: number;
  /** True for the template's own text, whose template line advances with each line of output. */
  readonly literal: boolean;
  /** The values that are printed here. */
  readonly data: Deps;
  /** The values that decided whether, or how often, this is printed. */
  readonly control: Deps;
}

export interface TraceSpan extends Origin {
  /** Spans tile their text in order. An empty one records a value that printed nothing at that place. */
  readonly length: number;
}

export interface TracedText {
  readonly text: string;
  readonly spans: readonly TraceSpan[];
}

/** Collects traced output. */
export class TraceWriter implements TracedText {
  text = '';
  readonly spans: TraceSpan[] = [];

  write(text: string, { file, line, literal, data, control }: Origin): void {
    this.text += text;
    this.spans.push({ length: text.length, file, line, literal, data, control });
  }

  /** Appends text that has a trace of its own, under further conditions. */
  append(traced: TracedText, control?: Deps): void {
    this.text += traced.text;
    for (const span of traced.spans) {
      this.spans.push(control ? { ...span, control: joinDeps(span.control, control) } : span);
    }
  }
}

/** Text that no template wrote, such as a `# Source:` line. */
export function untraced(text: string): TracedText {
  return {
    text,
    spans: [{ length: text.length, file: '', line: 0, literal: false, data: undefined, control: undefined }],
  };
}

export function concatTraced(...parts: TracedText[]): TracedText {
  const writer = new TraceWriter();
  for (const part of parts) writer.append(part);
  return writer;
}

export function sliceTraced({ text, spans }: TracedText, start: number, end: number = text.length): TracedText {
  const kept: TraceSpan[] = [];
  let from = 0;
  for (const span of spans) {
    if (from > end) break;
    const to = from + span.length;
    const length = Math.min(to, end) - Math.max(from, start);
    if (length > 0 || (span.length === 0 && from >= start)) {
      const skippedLines = span.literal && from < start ? countNewlines(text.slice(from, start)) : 0;
      const { file, line, literal, data, control } = span;
      kept.push(length === span.length ? span : { length, file, line: line + skippedLines, literal, data, control });
    }
    from = to;
  }
  return { text: text.slice(start, end), spans: kept };
}

/** The origin of one line of output. `file` is empty where no template wrote it. */
export interface LineTrace {
  file: string;
  line: number;
  data: Deps;
  control: Deps;
}

/** One entry for each line of the text. A line's place is that of its first visible character. */
export function traceLines({ text, spans }: TracedText): LineTrace[] {
  const blank = (): LineTrace => ({ file: '', line: 0, data: undefined, control: undefined });
  let current = blank();
  let placed = false;
  const lines = [current];
  let from = 0;
  for (const span of spans) {
    const pieces = text.slice(from, from + span.length).split('\n');
    from += span.length;
    pieces.forEach((piece, index) => {
      if (index > 0) {
        current = blank();
        placed = false;
        lines.push(current);
      }
      const visible = piece.trim() !== '';
      // Indentation and line ends are layout: they do not tie a neighbouring line to this span's values.
      if (!visible && (span.literal || (pieces.length > 1 && (index === 0 || index === pieces.length - 1)))) return;
      current.data = joinDeps(current.data, span.data);
      current.control = joinDeps(current.control, span.control);
      if (placed) return;
      current.file = span.file;
      current.line = span.line + (span.literal ? index : 0);
      placed = visible;
    });
  }
  return lines;
}
