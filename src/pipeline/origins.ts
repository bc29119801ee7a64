import type { PatchPlace } from '../data/finding.ts';
import { formatPath, overlaps, type Path } from '../data/path.ts';
import type { PathSet } from '../data/path-set.ts';
import type { Part } from '../formats/addon.ts';
import { type Deps, joinDeps, type LineTrace, pathsOf, traceLines } from '../template/trace.ts';
import { placeAtLine } from './patches/draft.ts';
import type { ParsedPart, Section } from './sections.ts';

export interface LineOrigin {
  /** The template. Empty for a line that a patch wrote. */
  file: string;
  line: number;
  /** Fields that are printed on the line, and fields that decide whether it is there. */
  printed: Path[];
  deciding: Path[];
  /** The patch, the entry of `images` or the mirror that wrote or changed the line. */
  patch?: PatchPlace;
  /** Whether it shows a value of an object, so that a patch could change it. */
  isPatchable: boolean;
}

export interface FieldLines {
  printed: number[];
  decided: number[];
}

const TRACES = new WeakMap<Part, LineTrace[]>();
/** The latest answer for each part. While the user types in a field, most parts stay as they are. */
const FIELD_LINES = new WeakMap<Part, { field: string; parsed: ParsedPart; lines: FieldLines }>();

/** `line` counts within the section. Undefined for one that a patch wrote. */
export function traceAt({ part, parsed, offset }: Section, line: number): LineTrace | undefined {
  if (parsed.patching) {
    const source = parsed.patching.lines[line - 1]?.source;
    return source ? traceAt({ part, parsed: parsed.patching.unpatched, offset }, source) : undefined;
  }
  const traces = TRACES.get(part) ?? traceLines(part);
  TRACES.set(part, traces);
  return traces[(parsed.sourceLines?.[line - 1] ?? line) - 1];
}

export function patchAt({ parsed }: Section, line: number): PatchPlace | undefined {
  return parsed.patching?.lines[line - 1]?.by;
}

/** The values that are printed on these lines of the section. */
export function printedOn(section: Section, lines: Iterable<number>): Path[] {
  let deps: Deps;
  for (const line of lines) deps = joinDeps(deps, traceAt(section, line)?.data);
  return pathsOf(deps).filter(namesValue);
}

/** False for the empty path. A line that depends on all values at once points to none in particular. */
export function namesValue(path: Path): boolean {
  return path.length > 0;
}

export function lineRange(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function originOf(sections: readonly Section[], line: number, fields: PathSet): LineOrigin | undefined {
  const section = sections.findLast(({ offset }) => offset < line);
  const trace = section && traceAt(section, line - section.offset);
  const patch = section && patchAt(section, line - section.offset);
  const isPatchable = placeAtLine(sections, line) !== undefined;
  if (!trace?.file && !patch && !isPatchable) return undefined;
  const fieldsIn = (deps: Deps): Path[] => pathsOf(deps).filter((path) => namesValue(path) && fields.overlaps(path));
  const [printed, deciding] = [fieldsIn(trace?.data), fieldsIn(trace?.control)];
  return { file: trace?.file ?? '', line: trace?.line ?? 0, printed, deciding, ...(patch && { patch }), isPatchable };
}

export function linesOfField(sections: readonly Section[], field: Path): FieldLines {
  const names = dependencyTest(field);
  const name = formatPath(field);
  const all: FieldLines = { printed: [], decided: [] };
  for (const section of sections) {
    const { part, parsed, offset } = section;
    const known = FIELD_LINES.get(part);
    const lines = known?.field === name && known.parsed === parsed ? known.lines : linesWithin(section, names);
    FIELD_LINES.set(part, { field: name, parsed, lines });
    for (const line of lines.printed) all.printed.push(offset + line);
    for (const line of lines.decided) all.decided.push(offset + line);
  }
  return all;
}

function linesWithin(section: Section, names: (deps: Deps) => boolean): FieldLines {
  const lines: FieldLines = { printed: [], decided: [] };
  if (!section.part.spans.some(({ data, control }) => names(data) || names(control))) return lines;
  for (let line = 1; line <= section.parsed.lineCount; line++) {
    const trace = traceAt(section, line);
    if (names(trace?.data)) lines.printed.push(line);
    else if (names(trace?.control)) lines.decided.push(line);
  }
  return lines;
}

/** Tells whether dependencies overlap the field. Lines share most of their graph, so each node is visited once. */
function dependencyTest(field: Path): (deps: Deps) => boolean {
  const answers = new Map<Deps, boolean>([[undefined, false]]);
  return (deps) => {
    const pending = [deps];
    while (pending.length) {
      const node = pending.pop();
      if (!node || answers.has(node)) continue;
      if ('path' in node) answers.set(node, namesValue(node.path) && overlaps(node.path, field));
      else if (!answers.has(node.left) || !answers.has(node.right)) pending.push(node, node.left, node.right);
      else answers.set(node, Boolean(answers.get(node.left) || answers.get(node.right)));
    }
    return answers.get(deps) === true;
  };
}
