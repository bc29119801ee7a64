import type { Finding } from '../data/finding.ts';
import { InputError, LimitError } from '../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject } from '../data/json.ts';
import { LIMITS } from '../data/limits.ts';
import type { Path } from '../data/path.ts';
import { countNewlines, LineIndex } from '../data/text.ts';
import { dump } from '../data/yaml/js-yaml.ts';
import { countItems } from '../data/yaml/size.ts';
import { type ParsedDocument, parseYaml, type YamlNode } from '../data/yaml/tree.ts';
import { toJson } from '../data/yaml/values.ts';
import { findFlaws, locate } from './nodes.ts';
import { notAnObject, yamlSyntax } from './reading-rules.ts';
import { toFinding } from './rule.ts';

/** One Kubernetes object. Lines count from 1 in the text that was read. */
export interface Manifest {
  /** As written, nulls included. */
  object: JsonObject;
  apiVersion: string;
  kind: string;
  /** Empty where it has none. */
  name: string;
  namespace?: string;
  /** The first and the last line of the document, with its comments and without `---`. */
  line: number;
  endLine: number;
  /** The text of those lines. An item of a `List` is written out again, as a document of its own. */
  text: string;
  /**
   * The line of the value at a path. For a map or a list it is the line of its key, and for an absent value that of its
   * nearest ancestor.
   */
  lineOf(path: Path): number;
}

const MAX_DOCUMENTS = 50_000;
const SEPARATOR = /(?<![^\n])---[ \t]*(?:#[^\n]*|\r)?(?:\n|$)/;

interface ReadManifests {
  manifests: Manifest[];
  findings: Finding[];
  /** The YAML items that were read, with aliases expanded. */
  items: number;
  /** Whether some of the text was not read because it is past a limit. A finding says which. */
  isPastLimit?: true;
}

/** A piece of the text between two `---` lines. */
interface Source {
  text: string;
  line: number;
}

/** Reads as kubectl does, but goes on after a broken document. It stops once it has read more than `maxItems`. */
export function readManifests(
  text: string,
  known?: ParsedDocument,
  maxItems: number = LIMITS.outputItems,
): ReadManifests {
  const reading: ReadManifests = { manifests: [], findings: [], items: 0 };
  // kubectl splits at every line that starts with `---`, before it parses anything.
  const pieces = text.replace(/^\uFEFF/, '').split(SEPARATOR, MAX_DOCUMENTS + 2);
  if (pieces.length > MAX_DOCUMENTS + 1) {
    const message = `The YAML cannot be read: it holds more than the limit of ${MAX_DOCUMENTS.toLocaleString('en')} documents.`;
    return { ...reading, findings: [toFinding(yamlSyntax, message, 1)], isPastLimit: true };
  }
  for (const source of placePieces(pieces)) {
    if (reading.items > maxItems) break;
    try {
      readDocument(source, reading, known);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error instanceof LimitError) reading.isPastLimit = true;
      const line = Math.min(source.line + (error.place.line ?? 1) - 1, lastLine(source));
      reading.findings.push(toFinding(yamlSyntax, `The YAML cannot be read: ${error.message}.`, line));
    }
  }
  return reading;
}

function placePieces(pieces: readonly string[]): Source[] {
  const sources: Source[] = [];
  let line = 1;
  for (const piece of pieces) {
    const blank = /^(?:[ \t\r]*\n)*/.exec(piece)?.[0] ?? '';
    if (piece.trim()) sources.push({ text: piece.slice(blank.length), line: line + countNewlines(blank) });
    line += countNewlines(piece) + 1;
  }
  return sources;
}

function lastLine(source: Source): number {
  return source.line + countNewlines(source.text.trimEnd());
}

function readDocument(source: Source, reading: ReadManifests, known: ParsedDocument | undefined): void {
  let lines: LineIndex | undefined;
  const lineAt = (offset: number): number => {
    lines ??= new LineIndex(source.text);
    return source.line + lines.lineAt(offset) - 1;
  };
  const separator = /(?<![^\n])---/.exec(source.text);
  if (separator) {
    const line = lineAt(separator.index) - source.line + 1;
    throw new InputError('only a comment may follow --- on its line', { line });
  }
  const root = known?.text === source.text ? known.root : parseYaml(source.text)[0];
  if (!root) return;
  reading.items += countItems(root, LIMITS.outputBytes);
  const value = toJson(root, 'go', LIMITS.outputBytes);
  for (const { rule, message, offset } of findFlaws(root)) {
    reading.findings.push(toFinding(rule, message, lineAt(offset)));
  }
  if (value !== null) readObject(value, [], { source, root, lineAt }, reading);
}

interface Parsed {
  source: Source;
  root: YamlNode;
  lineAt(offset: number): number;
}

function readObject(object: Json, base: Path, parsed: Parsed, reading: ReadManifests): void {
  const { source, root, lineAt } = parsed;
  const lineOf = (path: Path): number => lineAt(locate(root, [...base, ...path]).offset);
  const apiVersion = textAt(object, 'apiVersion');
  const kind = textAt(object, 'kind');
  if (!isObject(object) || !apiVersion || !kind) {
    const lacking = [apiVersion ? [] : 'apiVersion', kind ? [] : 'kind'].flat().join(' and no ');
    const message = isObject(object) ? `This document has no ${lacking}.` : 'This document is not a map of keys.';
    reading.findings.push(toFinding(notAnObject, message, lineOf([])));
    return;
  }
  const items = getKey(object, 'items');
  if (kind.endsWith('List') && (Array.isArray(items) || items === null || kind === 'List')) {
    for (const [index, item] of (Array.isArray(items) ? items : []).entries()) {
      // The items of a typed list, such as RoleList, may leave their type out.
      const typed = isObject(item) && kind !== 'List' ? { apiVersion, kind: kind.slice(0, -4), ...item } : item;
      readObject(typed, [...base, 'items', index], parsed, reading);
    }
    return;
  }
  const namespace = textAt(object.metadata, 'namespace');
  const extent = base.length
    ? { line: lineOf([]), endLine: lineAt(locate(root, base).node.end - 1), text: dump(object, { lineWidth: -1 }) }
    : {
        line: source.line,
        endLine: lastLine(source),
        text: source.text.endsWith('\n') ? source.text : `${source.text}\n`,
      };
  const name = textAt(object.metadata, 'name');
  reading.manifests.push({ object, apiVersion, kind, name, ...(namespace && { namespace }), ...extent, lineOf });
}

function textAt(object: Json | undefined, key: string): string {
  const value = getKey(object, key);
  return typeof value === 'string' ? value : '';
}
