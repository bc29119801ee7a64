import { emitLines, type Opened } from '../../../data/yaml/go-emit.ts';
import { type LineTrace, type TracedText, TraceWriter } from '../../../template/trace.ts';
import { type Item, joinOrigins } from './tree.ts';

/** The objects as kOps stores them: keys sorted, comments gone. Each line keeps the origin of what it shows. */
export function printObjects(objects: readonly Item[]): TracedText {
  const writer = new TraceWriter();
  const write = (text: string, origin: LineTrace): void => writer.write(text, { ...origin, literal: false });

  function writeItem(text: string, { origin, lines }: Item): void {
    const [header = '', ...body] = text.split(/(?<=\n)/);
    if (!body.length || body.length !== lines.length) {
      write(text, lines.reduce(joinOrigins, origin));
      return;
    }
    write(header, origin);
    for (const [index, line] of body.entries()) write(line, lines[index] as LineTrace);
  }

  for (const [index, object] of objects.entries()) {
    if (index) write('\n---\n\n', { ...object.origin, data: undefined });
    emitLines(object, open, 2, writeItem);
  }
  return writer;
}

function open({ value }: Item): Opened<Item> {
  return value instanceof Map ? { entries: [...value] } : Array.isArray(value) ? { items: value } : value;
}
