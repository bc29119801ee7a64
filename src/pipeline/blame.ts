import type { Finding } from '../data/finding.ts';
import { type JsonObject, jsonEqual } from '../data/json.ts';
import { getAt, overlaps, type Path, startsWith } from '../data/path.ts';
import type { PathSet } from '../data/path-set.ts';
import { missingKeyOf } from '../kube/check.ts';
import { pathsOf } from '../template/trace.ts';
import { lineRange, linesOfField, namesValue, patchAt, printedOn, traceAt } from './origins.ts';
import type { Run } from './run.ts';
import type { ParsedPart, Section } from './sections.ts';

/** A longer block holds too many values to blame one of them. */
const MAX_BLOCK_LINES = 8;
/** How many findings are given a line of the preview. Each search walks the whole trace, on every edit. */
const MAX_SEARCHES = 10;
const LINES = new WeakMap<ParsedPart, string[]>();

interface Suspects {
  fields: PathSet;
  overrides: JsonObject;
}

/** Moves a section's finding to its line of the preview, and adds its patch, or else its template place and its field. */
export function placeFinding(finding: Finding, section: Section, suspects: Suspects): Finding {
  const line = finding.outputLine ?? 1;
  const trace = traceAt(section, line);
  const step = finding.patch ?? patchAt(section, line);
  // The mirror is valid, so a fault of an image lies with whatever named the image.
  if (step && step.key !== 'imageMirror') return { ...finding, outputLine: section.offset + line, patch: step };
  return {
    ...finding,
    outputLine: section.offset + line,
    template: trace?.file ? { file: trace.file, line: trace.line } : undefined,
    field: withMissingKey(finding, blameField(section, line, suspects), suspects),
  };
}

/** For a finding about a missing key, in an override that is printed whole: that key's path instead of `field`. */
function withMissingKey(finding: Finding, field: Path | undefined, { overrides }: Suspects): Path | undefined {
  const missing = missingKeyOf(finding);
  if (!missing || !field) return field;
  const holder = field
    .map((_, end) => field.slice(0, end + 1))
    .find((path) => jsonEqual(getAt(overrides, path), missing.holder));
  return holder ? [...holder, missing.key] : field;
}

/**
 * A value that is printed on the line; failing that, an override that is printed in the block below it, or that
 * made the line appear. Among several, overrides come first, and then the most specific.
 */
function blameField(section: Section, line: number, { fields, overrides }: Suspects): Path | undefined {
  const isOverridden = (path: Path): boolean => getAt(overrides, path) !== undefined;
  const rank = (paths: Path[]): Path[] =>
    paths.filter((path) => namesValue(path) && fields.overlaps(path)).sort((a, b) => b.length - a.length);

  const printed = rank(printedOn(section, [line]));
  if (printed.length) return printed.find(isOverridden) ?? printed[0];
  return (
    rank(printedOn(section, blockBelow(section.parsed, line))).find(isOverridden) ??
    rank(pathsOf(traceAt(section, line)?.control).reverse()).find(isOverridden)
  );
}

function blockBelow(parsed: ParsedPart, line: number): number[] {
  const lines = LINES.get(parsed) ?? parsed.text.split('\n');
  LINES.set(parsed, lines);
  const depthAt = (at: number): number => lines[at - 1]?.search(/[^ -]|$/) ?? 0;
  let last = line;
  while (last - line <= MAX_BLOCK_LINES && depthAt(last + 1) > depthAt(line)) last++;
  return last - line > MAX_BLOCK_LINES ? [] : lineRange(line + 1, last);
}

/** Gives findings on values the first line that prints their field, so that the preview can mark it. */
export function withPrintedLines(findings: readonly Finding[], { reads, sections }: Run): Finding[] {
  let searches = 0;
  return findings.map((finding) => {
    const { field, outputLine } = finding;
    if (outputLine || !field?.length || !reads?.overlaps(field) || ++searches > MAX_SEARCHES) return finding;
    return { ...finding, outputLine: linesOfField(sections, field).printed[0] };
  });
}

/** Gives each finding on an override the layer that sets it, and its line there. */
export function withLayers(findings: readonly Finding[], { written, overrides, loaded }: Run): Finding[] {
  return findings.map((finding) => {
    const { field, template } = finding;
    if (!field?.length) return finding;
    // A key that the output lacks is written nowhere yet, so the finding is placed at its parent.
    const isAbsent = template && [overrides, loaded.addon.defaults].every((all) => getAt(all, field) === undefined);
    const path = isAbsent && field.length > 1 ? field.slice(0, -1) : field;
    return { ...written.placeOf(path), ...finding };
  });
}

/** Drops the findings that only repeat an error among `inputFindings`, on a field or on the namespace. */
export function withoutRepeats(findings: readonly Finding[], inputFindings: readonly Finding[]): Finding[] {
  const wrong = inputFindings.flatMap(({ severity, field }) => (severity === 'error' && field?.length ? [field] : []));
  const isNamespaceWrong = inputFindings.some(({ setting }) => setting === 'namespace');
  return findings.filter(({ rule, field, patch }) =>
    field?.length
      ? !wrong.some((path) => overlaps(path, field))
      : !(isNamespaceWrong && rule === 'namespace-name' && !patch),
  );
}

/** A template that fails on a value of the wrong type cannot say so, but the finding on that value can. */
export function withTypeAdvice(failure: Finding, inputFindings: readonly Finding[]): Finding {
  const { field } = failure;
  const cause = inputFindings.find(
    (finding) => finding.rule === 'value-type' && field && finding.field && startsWith(field, finding.field),
  );
  return cause ? { ...failure, fix: `${cause.message} ${cause.fix}` } : failure;
}
