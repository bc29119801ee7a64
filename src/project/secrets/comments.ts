import { stretchAt } from '../../data/text.ts';
import { lineStart } from '../../data/yaml/text/layout.ts';
import { writtenNodes } from '../../data/yaml/text/members.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { credentialSpans, type Span } from '../../fields/secrets/spans.ts';
import type { KnownCredentials } from './copies.ts';

/** A base64 line of a private key or a certificate. The two look alike without their heading, so both count. */
const KEY_BODY = /^\s*(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{60,}={0,2}\s*$/;

/** The spans of the comments that hold a credential. A comment that is alone on its line includes that line. */
export function secretComments(text: string, roots: readonly YamlNode[], known: KnownCredentials): Span[] {
  return commentRuns(text, roots).flatMap((run) => {
    // Lines that were commented out together are read together, as the YAML that they were.
    const lines = run.map(({ start, end }) => text.slice(start, end).replace(/^#+/, ''));
    let offset = 0;
    const starts = lines.map((line) => {
      offset += line.length + 1;
      return offset - line.length - 1;
    });
    const uncommented = lines.join('\n');
    const doomed = new Set(lines.flatMap((line, index) => (KEY_BODY.test(line) ? [index] : [])));
    for (const { start, end } of [...credentialSpans(uncommented), ...known.spansIn(uncommented)]) {
      for (let index = stretchAt(starts, start); index <= stretchAt(starts, end - 1); index++) doomed.add(index);
    }
    return run.filter((_, index) => doomed.has(index)).map((comment) => withItsSpace(text, comment));
  });
}

/** The comments, grouped where nothing but one line break stands between them. */
export function commentRuns(text: string, roots: readonly YamlNode[]): Span[][] {
  const scalars = roots
    .flatMap((root) => [...writtenNodes(root)])
    .filter(({ kind, start, end }) => kind === 'scalar' && end > start);
  const runs: Span[][] = [];
  let cursor = 0;
  for (const { start, end } of [...scalars, { start: text.length, end: text.length }]) {
    for (const { 0: comment, index } of text.slice(cursor, start).matchAll(/#[^\r\n]*/g)) {
      const span = { start: cursor + index, end: cursor + index + comment.length };
      const last = runs.at(-1)?.at(-1);
      if (last && /^\r?\n[ \t]*$/.test(text.slice(last.end, span.start))) runs.at(-1)?.push(span);
      else runs.push([span]);
    }
    cursor = end;
  }
  return runs;
}

function withItsSpace(text: string, { start, end }: Span): Span {
  const line = lineStart(text, start);
  const before = text.slice(line, start).trimEnd();
  return before ? { start: line + before.length, end } : { start: line, end: afterBreak(text, end) };
}

/** The offset behind the line break that starts here, if one does. */
export function afterBreak(text: string, offset: number): number {
  return offset + (/^\r?\n/.exec(text.slice(offset, offset + 2))?.[0].length ?? 0);
}
