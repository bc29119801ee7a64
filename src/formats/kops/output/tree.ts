import { InputError } from '../../../data/input-error.ts';
import { LIMITS } from '../../../data/limits.ts';
import { countNewlines, LineIndex } from '../../../data/text.ts';
import { type Constructors, construct } from '../../../data/yaml/construct.ts';
import { numberThroughJson } from '../../../data/yaml/go-emit.ts';
import { readGoScalar, type TypedScalar } from '../../../data/yaml/go-scalar.ts';
import { countItems } from '../../../data/yaml/size.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import type { Budget } from '../../../template/budget.ts';
import { TemplateError } from '../../../template/errors.ts';
import { joinDeps, type LineTrace, pathsOf, type TracedText, traceLines } from '../../../template/trace.ts';

/** A YAML value that remembers where in the template it came from, so that it can be changed and printed anew. */
export interface Item {
  value: TypedScalar | Item[] | Map<string, Item>;
  /** The origin of the item's key or, if it has none, of its first line. */
  origin: LineTrace;
  /** For a scalar, the origin of each of its lines. */
  lines: readonly LineTrace[];
}

const CHARACTERS_PER_STEP = 4;
const STEPS_PER_LINE = 6;
const STEPS_PER_ITEM = 40;
const NOWHERE: LineTrace = { file: '', line: 0, data: undefined, control: undefined };

export function joinOrigins(first: LineTrace, second: LineTrace): LineTrace {
  const { file, line } = first.file ? first : second;
  return { file, line, data: joinDeps(first.data, second.data), control: joinDeps(first.control, second.control) };
}

/**
 * Reads the objects in a template's output. Like kOps, it splits the text at each `---` line and reads one document
 * from each piece. A block scalar just before a `---` thus loses its last line break.
 */
export function readObjects(output: TracedText, budget: Budget): Item[] {
  budget.step(output.text.length / CHARACTERS_PER_STEP + countNewlines(output.text) * STEPS_PER_LINE);
  const origins = traceLines(output);
  let line = 0;
  return output.text.split(/\r?\n---\r?\n/).flatMap((section) => {
    const length = countNewlines(section) + 1;
    line += length + 1;
    return readSection(section, origins.slice(line - length - 1, line - 1), budget);
  });
}

function readSection(text: string, origins: readonly LineTrace[], budget: Budget): Item[] {
  const index = new LineIndex(text);
  const reading: Constructors<Item> = {
    scalar: (node) => {
      const lines = origins.slice(index.lineAt(node.start) - 1, index.lineAt(Math.max(node.start, node.end - 1)));
      const value = readGoScalar(node);
      const isNumber = typeof value === 'bigint' || typeof value === 'number';
      return { value: isNumber ? numberThroughJson(Number(value)) : value, origin: lines[0] ?? NOWHERE, lines };
    },
    list: (items) => ({ value: items, origin: items[0]?.origin ?? NOWHERE, lines: [] }),
    map: (pairs) => ({
      value: new Map(pairs.map(([key, member]) => [keyText(key), { ...member, origin: key.origin }])),
      origin: pairs[0]?.[0].origin ?? NOWHERE,
      lines: [],
    }),
    mergesInPlace: true,
  };
  try {
    const documents = parseYaml(text)
      .slice(0, 1)
      .map((root) => {
        budget.step(countItems(root, LIMITS.outputBytes) * STEPS_PER_ITEM);
        return construct(root, reading, LIMITS.outputBytes);
      });
    return documents.filter(isObjectDocument);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw outputError(`the template prints broken YAML: ${error.message}`, origins[(error.place.line ?? 0) - 1]);
  }
}

export function outputError(message: string, origin: LineTrace | undefined): TemplateError {
  const error = new TemplateError(
    'failed',
    message,
    origin?.file ? { file: origin.file, line: origin.line, column: 1 } : undefined,
  );
  error.field = pathsOf(origin?.data)[0];
  return error;
}

function keyText({ value, origin }: Item): string {
  if (typeof value === 'object' && value) throw outputError('the template prints a map or a list as a key', origin);
  return String(value);
}

function isObjectDocument({ value, origin }: Item): boolean {
  if (value instanceof Map) return value.size > 0;
  if (value !== null) throw outputError('the template prints a document that is not an object', origin);
  return false;
}

export function membersOf(item: Item | undefined): Map<string, Item> | undefined {
  return item?.value instanceof Map ? item.value : undefined;
}

export function itemsOf(item: Item | undefined): Item[] {
  return Array.isArray(item?.value) ? item.value : [];
}

export function find(item: Item | undefined, ...keys: string[]): Item | undefined {
  return keys.reduce((holder, key) => membersOf(holder)?.get(key), item);
}

/** Plain data as an item that has one origin throughout. */
export function made(value: Data, origin: LineTrace): Item {
  if (typeof value !== 'object' || value === null) return { value, origin, lines: [] };
  if (Array.isArray(value)) return { value: value.map((each) => made(each, origin)), origin, lines: [] };
  return { value: new Map(Object.entries(value).map(([key, each]) => [key, made(each, origin)])), origin, lines: [] };
}

export type Data = TypedScalar | Data[] | { [key: string]: Data };

/** The map or list under a key, which is made where there is none. */
export function ensure(holder: Item, key: string, empty: Data & object, origin: LineTrace = holder.origin): Item {
  const present = find(holder, key);
  if (present && (Array.isArray(empty) ? Array.isArray(present.value) : present.value instanceof Map)) return present;
  const item = made(empty, origin);
  membersOf(holder)?.set(key, item);
  return item;
}
