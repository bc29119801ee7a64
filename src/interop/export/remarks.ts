/** What values files say beyond their values: comments, blank lines and spellings, by the place of each value. */
import { stretchAt } from '../../data/text.ts';
import { lineStart, slotsOf } from '../../data/yaml/text/layout.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { toJson, valuesRoot } from '../../data/yaml/values.ts';
import { commentRuns } from '../../project/secrets/comments.ts';

/** The comments and the spelling of one value, or of the root. An empty text among the comments is a blank line. */
export interface Remarks {
  above: string[];
  /** The comments at the end of its first line, one for each file that has one. */
  beside: string[];
  /** The comments that follow it and are indented further than what comes next, such as keys that were commented out. */
  below: string[];
  /** Whether a blank line sets it apart from the value before it. */
  isSetApart: boolean;
  /** How the last file that sets it writes it. */
  written?: { source: string; node: YamlNode };
  members: Map<string | number, Remarks>;
}

/** Where a key or a dash stands in one file. */
interface Place {
  start: number;
  column: number;
  remarks: Remarks;
  parent: Place | undefined;
}

/** go-yaml ends a line, and so a comment, at more characters than YAML 1.2 does. */
const BREAKS_COMMENT = /(?!\t)[\p{Cc}\u2028\u2029\ufeff]/gu;

export function noRemarks(): Remarks {
  return { above: [], beside: [], below: [], isSetApart: false, members: new Map() };
}

/** The remarks of values files that parse, laid over each other as their values are. */
export function readRemarks(texts: readonly string[]): Remarks {
  const whole = noRemarks();
  for (const text of texts) {
    const root = valuesRoot(text);
    const places: Place[] = [];
    if (root) collectPlaces(text, root, whole, undefined, places);
    placeComments(text, places, whole);
  }
  return whole;
}

/** Every comment on a value and on its parts, in the order of a text. */
export function allComments({ above, beside, below, members }: Remarks): string[] {
  return [...above, ...beside, ...[...members.values()].flatMap(allComments), ...below];
}

function collectPlaces(text: string, node: YamlNode, remarks: Remarks, parent: Place | undefined, all: Place[]): void {
  remarks.written = { source: text, node };
  if (node.kind !== 'map') {
    // Only maps merge. The comments within any other value that is replaced must not pass for those of the new items.
    remarks.above.push(...[...remarks.members.values()].flatMap(allComments));
    remarks.members.clear();
  }
  if (node.kind !== 'map' && node.kind !== 'list') return;
  for (const [index, { start, value }] of slotsOf(text, node).entries()) {
    const key = node.kind === 'map' ? node.entries[index]?.key : undefined;
    const step = key ? String(toJson(key, 'go')) : index;
    const own = remarks.members.get(step) ?? noRemarks();
    remarks.members.set(step, own);
    const place = { start, column: start - lineStart(text, start), remarks: own, parent };
    // A comment behind `[a, b]` is on the list, and not on its last item.
    const sharesLine = node.flow && !isFirstOnLine(text, start);
    if (!sharesLine) all.push(place);
    if (isFirstOnLine(text, start) && followsBlankLine(text, start) && !own.above.length) own.isSetApart = true;
    collectPlaces(text, value, own, sharesLine ? parent : place, all);
  }
}

function placeComments(text: string, places: readonly Place[], whole: Remarks): void {
  const starts = places.map(({ start }) => start);
  const [firstStart = Number.POSITIVE_INFINITY] = starts;
  for (const { start, end } of commentRuns(text, parseYaml(text)).flat()) {
    const comment = text.slice(start, end).replace(BREAKS_COMMENT, ' ').trimEnd();
    const index = start < firstStart ? -1 : stretchAt(starts, start);
    const [previous, next] = [places[index], places[index + 1]];
    const column = start - lineStart(text, start);
    const spaced = followsBlankLine(text, start) ? ['', comment] : [comment];
    if (previous && !isFirstOnLine(text, start)) {
      previous.remarks.beside.push(comment);
    } else if (next && (!previous || column <= next.column || next.parent === previous)) {
      addAbove(next.remarks, spaced, followsBlankLine(text, next.start) && isLastBefore(text, end, next.start));
    } else {
      let owner = previous;
      while (owner?.parent && owner.column > column) owner = owner.parent;
      (owner && column > 0 ? owner.remarks : whole).below.push(...spaced);
    }
  }
}

function addAbove(remarks: Remarks, lines: readonly string[], endsInBlankLine: boolean): void {
  // A blank line is now kept in `above`, because there may be one before the comments and another after them.
  if (endsInBlankLine) remarks.isSetApart = false;
  remarks.above.push(...lines, ...(endsInBlankLine ? [''] : []));
}

function isLastBefore(text: string, end: number, next: number): boolean {
  return !text.slice(end, next).trim();
}

function isFirstOnLine(text: string, offset: number): boolean {
  return !text.slice(lineStart(text, offset), offset).trim();
}

function followsBlankLine(text: string, offset: number): boolean {
  const start = lineStart(text, offset);
  return start > 1 && !text.slice(lineStart(text, start - 1), start).trim();
}
