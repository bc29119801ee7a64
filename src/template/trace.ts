import { formatPath, type Path } from '../data/path.ts';
import { countNewlines } from '../data/text.ts';

/**
 * The paths of the values that something depends on. It is a graph with shared nodes, so that joining two takes
 * constant time. `pathsOf` flattens it into a list.
 */
export type Deps = undefined | { readonly path: Path } | { readonly left: Deps; readonly right: Deps };

export function dependOn(path: Path): Deps {
  return { path };
}

export function joinDeps(left: Deps, right: Deps): Deps {
  return left && right && left !== right ? { left, right } : (left ?? right);
}

/** The distinct paths in a graph, in the order in which they were joined. */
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
  /**
   * True for text that is copied from the template. Each further line of it comes from the next line of the template.
   */
  readonly literal: boolean;
  /** The values that are printed here. */
  readonly data: Deps;
  /** The values that decided whether, or how often, this is printed. */
  readonly control: Deps;
}

export interface TraceSpan extends Origin {
  /**
   * How many characters the span covers. Spans cover their text in order and without gaps. An empty span records a
   * value that printed nothing at that place.
   */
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

  /** Appends text that already has a trace. `control` is added to the conditions of each of its spans. */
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
      // A span that adds only indentation or a line break to a line does not make that line depend on its values.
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
