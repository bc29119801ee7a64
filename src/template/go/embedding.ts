import { stretchAt } from '../../data/text.ts';
import { type Deps, joinDeps, type Origin, sliceTraced, type TracedText, type TraceSpan } from '../trace.ts';
import { allDeps, inherit, Pieces, type Traced, traced } from './traced.ts';

/**
 * Maps offsets in a string that `tpl` runs as a template back to the values that the string came from, so that its
 * output can be traced line by line.
 */
export class Embedding {
  private readonly starts: number[] = [];

  constructor(private readonly source: TracedText) {
    let start = 0;
    for (const { length } of source.spans) {
      this.starts.push(start);
      start += length;
    }
  }

  /** The literal text at an offset, with the trace that it has in the source. */
  slice(start: number, text: string): Traced<string> {
    const [first, last] = [stretchAt(this.starts, start), stretchAt(this.starts, start + text.length - 1)];
    const offset = this.starts[first] as number;
    const window = { text: this.source.text.slice(offset), spans: this.source.spans.slice(first, last + 1) };
    const { spans } = sliceTraced(window, start - offset, start - offset + text.length);
    return traced(text, undefined, undefined, new Pieces(spans, undefined, undefined));
  }

  placeAt(offset: number): Origin {
    return this.source.spans[stretchAt(this.starts, offset)] as TraceSpan;
  }

  depsAt(offset: number): Deps {
    return allDeps(this.placeAt(offset));
  }

  inheritFrom<T>(item: Traced<T>, start: number, end: number): Traced<T> {
    let data: Deps;
    let control: Deps;
    for (const span of this.source.spans.slice(stretchAt(this.starts, start), stretchAt(this.starts, end) + 1)) {
      data = joinDeps(data, span.data);
      control = joinDeps(control, span.control);
    }
    return inherit(item, { data, control });
  }
}
