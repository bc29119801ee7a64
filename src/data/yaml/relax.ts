const SPACES = /[ \t]*/y;
const PROPERTY = /[&!][^\s,[\]{}]*/y;
const INDICATOR = /[-?:](?=\s|$)/y;
const MARKER = /(?:---|\.\.\.)(?=\s|$)/y;
const BLOCK_HEADER = /[|>][-+\d]*/y;
const REST_OF_LINE = /[^\n]*/y;
const BLOCK_PLAIN_END = /:(?=\s|$)|\s#|\n|$/g;
const FLOW_PLAIN_END = /:(?=[\s,[\]{}]|$)|\s#|[,[\]{}]|$/g;

export interface Relaxed {
  /** The relaxed text. It has the same length as the source, so every node keeps its offset. */
  text: string;
  /** The offset of a quote or bracket that nothing closes. */
  unclosed: number | undefined;
}

/**
 * go-yaml and PyYAML descend from libyaml, which is more lenient than YAML 1.2. It ignores indentation inside quotes
 * and brackets, accepts a comment directly after them, and accepts a `|` on the line below its key. This function
 * blanks the line breaks and comments in those places, so that a strict parser finds the same nodes.
 */
export function relax(source: string): Relaxed {
  const blanks: [start: number, end: number][] = [];
  let unclosed: number | undefined;
  let at = 0;
  let lineStart = 0;
  /** The column of the key or dash whose value comes next, and where that indicator ends. */
  let parent = { column: -1, end: 0 };

  function skip(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    const found = pattern.test(source);
    if (found) at = pattern.lastIndex;
    return found;
  }

  function skipTo(pattern: RegExp): void {
    pattern.lastIndex = at + 1;
    at = pattern.exec(source)?.index ?? source.length;
  }

  function blankComment(): void {
    const start = at;
    skip(REST_OF_LINE);
    blanks.push([start, at]);
  }

  function skipQuoted(): void {
    const start = at;
    const quote = source[at];
    for (at++; at < source.length; at++) {
      if (quote === '"' ? source[at] === '\\' : source.startsWith("''", at)) at++;
      else if (source[at] === quote) break;
    }
    if (at++ >= source.length) unclosed ??= start;
  }

  /** Puts a quoted scalar, or a flow collection with all its content, on one line. */
  function flattenFlow(): void {
    const start = at;
    let depth = 0;
    do {
      const character = source[at] as string;
      if (character === '"' || character === "'") skipQuoted();
      else if (character === '#') blankComment();
      else if (/[\s,:?[\]{}]/.test(character)) {
        depth += Number('[{'.includes(character)) - Number(']}'.includes(character));
        at++;
      } else if (!skip(PROPERTY)) skipTo(FLOW_PLAIN_END);
    } while (depth > 0 && at < source.length);
    const flow = source.slice(start, at);
    if (depth > 0 || /\n(---|\.\.\.)\s/.test(flow)) unclosed ??= start;
    if (unclosed !== undefined) return;
    for (const { index } of flow.matchAll(/[\t\r\n]/g)) blanks.push([start + index, start + index + 1]);
  }

  /** Skips the rest of a block or plain scalar: blank lines, and lines that are indented more than its parent. */
  function skipDeeperLines(): void {
    for (skip(REST_OF_LINE); at < source.length; skip(REST_OF_LINE)) {
      const end = at++;
      const isMarker = skip(MARKER);
      skip(SPACES);
      if (isMarker || (at - end - 1 <= parent.column && /\S/.test(source[at] ?? ''))) {
        at = end;
        return;
      }
    }
  }

  function scanNode(): void {
    const column = at - lineStart;
    while (skip(PROPERTY)) {
      skip(SPACES);
      parent.end = at;
    }
    const start = at;
    if (/^[\r\n#]?$/.test(source[at] ?? '')) return;
    if (skip(BLOCK_HEADER)) {
      if (column === parent.column && parent.end < lineStart) blanks.push([parent.end, start]);
      if (source[at] === '#') blankComment();
      skipDeeperLines();
      return;
    }
    const isFlow = /["'[{]/.test(source[at] as string);
    if (isFlow && parent.end > lineStart && parent.end < start) blanks.push([parent.end, start]);
    if (isFlow) flattenFlow();
    else skipTo(BLOCK_PLAIN_END);
    if (isFlow && source[at] === '#') blankComment();
    skip(SPACES);
    if (skip(INDICATOR)) parent = { column, end: at };
    else if (!isFlow) skipDeeperLines();
  }

  while (at < source.length && unclosed === undefined) {
    const column = at - lineStart;
    if (source[at] === '\n') lineStart = ++at;
    else if (/\s/.test(source[at] as string)) at++;
    else if (source[at] === '#') skip(REST_OF_LINE);
    else if (column === 0 && skip(MARKER)) parent = { column: -1, end: at };
    else if (skip(INDICATOR)) parent = { column, end: at };
    else scanNode();
  }

  let text = '';
  for (const [start, end] of blanks.sort((a, b) => a[0] - b[0])) {
    if (start >= text.length) text += source.slice(text.length, start) + ' '.repeat(end - start);
  }
  return { text: text + source.slice(text.length), unclosed };
}
