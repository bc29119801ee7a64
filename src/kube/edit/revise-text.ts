import type { PatchPlace } from '../../data/finding.ts';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { countNewlines } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Manifest } from '../manifest.ts';
import { editsBetween, pathBefore } from './align.ts';
import type { Revision } from './kustomization.ts';
import { pathsByLine } from './line-paths.ts';
import { rewrite } from './rewrite.ts';

/** Where a line of a revised text comes from. */
export interface RevisedLine {
  /** The line of the text as it was rendered. Absent for one that a patch wrote. */
  source?: number | undefined;
  /** The last step that wrote or changed it. */
  by?: PatchPlace | undefined;
  /** The last patch that changed anything in its object, and the line at which that comes nearest. */
  near?: () => PatchPlace;
}

export interface RevisedText {
  text: string;
  lines: RevisedLine[];
}

/** Each document with the `---` line before it. */
const BEFORE_SEPARATOR = /(?<=\n)(?=---[ \t]*(?:#[^\n]*|\r)?\n)/;
/** That line, and the comments with which a document opens, such as Helm's `# Source:`. */
const OPENING = /^\uFEFF?(?:---.*\r?\n)?(?:[ \t]*(?:#.*)?\r?\n)*/;

/**
 * A text of whole lines with the revisions of its manifests, which are at the same indexes. Only the lines that differ
 * are written anew. The items of a `List` become documents, as they do in kustomize.
 */
export function reviseText(
  text: string,
  manifests: readonly Manifest[],
  revisions: readonly Revision[][],
): RevisedText {
  const revised: RevisedText = { text: '', lines: [] };
  const copy = (piece: string, line: number): void => {
    revised.text += piece;
    for (let count = countNewlines(piece), at = 0; at < count; at++) revised.lines.push({ source: line + at });
  };
  let [line, next] = [1, 0];
  for (const piece of text.split(BEFORE_SEPARATOR)) {
    const [start, first] = [line, next];
    line += countNewlines(piece);
    while ((manifests[next]?.line ?? line) < line) next++;
    const own = manifests.slice(first, next).map((manifest, at) => ({ manifest, steps: revisions[first + at] ?? [] }));
    if (own.every(({ steps }) => !steps.length)) {
      copy(piece, start);
      continue;
    }
    const opening = OPENING.exec(piece)?.[0] ?? '';
    const kept = own.filter(({ steps }) => !steps.length || steps.at(-1)?.object);
    for (const [index, { manifest, steps }] of kept.entries()) {
      copy(index && !/^---/.test(opening) ? '---\n' : opening, start);
      const body = writeObject(manifest, steps.at(-1)?.object ?? manifest.object);
      revised.text += body;
      for (const traced of traceObject(body, manifest, steps)) revised.lines.push(traced);
    }
  }
  return revised;
}

function writeObject({ text, object: before }: Manifest, object: JsonObject): string {
  const body = text.replace(OPENING, '');
  return rewrite(body, editsBetween(before, object), object) ?? formatValues(object, 'go');
}

function traceObject(text: string, manifest: Manifest, revisions: readonly Revision[]): RevisedLine[] {
  const paths = pathsByLine(text);
  const lastPatch = revisions.findLast(({ lineOf }) => lineOf);
  const before = manifest.text.split('\n');
  const lines: RevisedLine[] = [];
  for (const [index, written] of text.split('\n').slice(0, -1).entries()) {
    const path = paths.get(index + 1);
    const above = lines.at(-1);
    if (above && (!path || path === paths.get(index))) {
      // A comment, or a further line of a long value, stood below the line above it.
      lines.push({ ...above, source: above.source && Math.min(above.source + 1, manifest.endLine) });
      continue;
    }
    const { origin, by } = tracePath(path ?? [], manifest.object, revisions);
    let source = origin && manifest.lineOf(origin);
    // A block of text is located by its first line, which is the one below its key.
    if (source && /[|>][-+\d]*\s*$/.test(written) && before[source - manifest.line - 1]?.trim() === written.trim())
      source--;
    const near = lastPatch && ((): PatchPlace => ({ ...lastPatch.step, line: lastPatch.lineOf?.(path ?? []) }));
    lines.push({ source, by, ...(near && { near }) });
  }
  return lines;
}

/** Follows a place back through the revisions. An image that was renamed still stems from the line that printed it. */
function tracePath(place: Path, first: JsonObject, revisions: readonly Revision[]): { origin?: Path; by?: PatchPlace } {
  let path = place;
  let by: PatchPlace | undefined;
  for (const [index, { step, object = {}, lineOf }] of [...revisions.entries()].reverse()) {
    const before = revisions[index - 1]?.object ?? first;
    const earlier = pathBefore(before, object, path);
    if (!earlier || !saysTheSame(getAt(before, earlier), getAt(object, path))) {
      if (lineOf) return { by: { ...step, line: lineOf(path) } };
      // The mirror changes every image, so whatever else changed this one tells more.
      by = step;
    }
    path = earlier ?? path;
  }
  return { origin: path, by };
}

/** The line that opens a map or a list says nothing of what is inside. */
function saysTheSame(before: Json | undefined, after: Json | undefined): boolean {
  const isFilled = (value: Json | undefined): boolean =>
    (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0;
  return (isFilled(before) && isFilled(after)) || jsonEqual(before, after);
}
