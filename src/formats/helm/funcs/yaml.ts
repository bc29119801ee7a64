import { InputError } from '../../../data/input-error.ts';
import { LIMITS } from '../../../data/limits.ts';
import { LineIndex } from '../../../data/text.ts';
import { type Constructors, construct } from '../../../data/yaml/construct.ts';
import { emitLines, numberThroughJson, type Opened } from '../../../data/yaml/go-emit.ts';
import { readGoScalar } from '../../../data/yaml/go-scalar.ts';
import { parseFirstRoot } from '../../../data/yaml/tree.ts';
import { TemplateError } from '../../../template/errors.ts';
import {
  badArgument,
  encodeJson,
  type Flow,
  formatValue,
  GoList,
  GoMap,
  GoStruct,
  inherit,
  type Run,
  SizedInt,
  type Traced,
  textOf,
  traced,
} from '../../../template/go/index.ts';
import { joinDeps, traceLines } from '../../../template/trace.ts';

/** A decoded map or list may stay in memory, at some 300 bytes. */
export const STEPS_PER_COLLECTION = 16;

/** JSON leaves these as they are, and go-yaml refuses to read them back. */
const UNREADABLE = /[\x7f-\x84\x86-\x9f\ufffe\uffff]/;
const LONE_SURROGATE = /\p{Cs}/gu;

/** `toYaml` (version 2, by way of JSON) and `toYamlPretty` (version 3). Like Helm, it prints nothing when it fails. */
export function writeYaml(run: Run, root: Traced, version: 2 | 3): Traced<string> {
  try {
    return mustWriteYaml(run, root, version);
  } catch (error) {
    if (error instanceof TemplateError && error.kind === 'bad-argument') return inherit(traced(''), run.whole(root));
    throw error;
  }
}

/** Throws a `TemplateError` for a value that cannot be encoded. */
export function mustWriteYaml(run: Run, root: Traced, version: 2 | 3): Traced<string> {
  // The text depends on all of the value, even on keys that it lacks now.
  run.whole(root);
  const pieces: [string, Flow][] = [];
  let length = 0;
  emitLines(
    root,
    (node) => (version === 2 ? openAsJson : openDirectly)(run, node),
    version,
    (lines, node) => {
      length += lines.length;
      run.budget.checkLength(length);
      run.budget.allocate(1);
      pieces.push([lines, run.outline(node)]);
    },
  );
  const last = pieces.at(-1) as [string, Flow];
  if (last[0].endsWith('\n')) last[0] = last[0].slice(0, -1);
  return run.compose(pieces);
}

function openAsJson(run: Run, node: Traced): Opened<Traced> {
  const { value } = node;
  if (typeof value === 'string') return textThroughJson(value);
  if (typeof value === 'number') return numberThroughJson(JSON.parse(encodeJson(value)));
  if (value instanceof Uint8Array) return JSON.parse(encodeJson(value));
  if ((value instanceof GoMap || value instanceof GoList) && value.isNil) return null;
  if (value instanceof GoStruct) {
    const encoded = value.options.json?.();
    return encoded === undefined ? { entries: [...value.fields] } : openAsJson(run, inherit(traced(encoded), node));
  }
  const opened = openDirectly(run, node);
  if (typeof opened === 'object' && opened && 'entries' in opened) {
    for (const entry of opened.entries) entry[0] = textThroughJson(entry[0]);
  }
  return opened;
}

function textThroughJson(text: string): string {
  if (!/[^\n -~]/.test(text)) return text;
  if (UNREADABLE.test(text)) throw badArgument('control characters are not allowed');
  const folded = text.replace(/ *\x85[ \x85]*/g, (gap) => '\n'.repeat(gap.split('\x85').length - 2) || ' ');
  return folded.replace(LONE_SURROGATE, '\ufffd');
}

function openDirectly(run: Run, node: Traced): Opened<Traced> {
  const { value } = node;
  if (value instanceof GoMap) return { entries: run.entries(node as Traced<GoMap>) };
  if (value instanceof GoList) return { items: run.items(node as Traced<GoList>) };
  if (value instanceof SizedInt) return value.value;
  if (value instanceof Uint8Array) return { items: Array.from(value, (byte) => traced(BigInt(byte))) };
  if (!(value instanceof GoStruct)) return value;
  return { entries: [...value.fields].map(([name, field]) => [name.toLowerCase(), field]), keepsOrder: true };
}

/** Each scalar depends on what its own line depends on. Throws an `InputError` or a `TemplateError`. */
export function readYaml(run: Run, source: Traced<string>): Traced {
  const root = parseFirstRoot(source.value);
  const whole = run.whole(source);
  if (!root) return inherit(traced(null), whole);
  const lines = source.pieces && traceLines(textOf(run, source));
  const index = lines && new LineIndex(source.value);
  const flowBetween = (start: number, end: number): Flow => {
    if (!lines || !index) return whole;
    return lines
      .slice(index.lineAt(start) - 1, index.lineAt(Math.max(start, end - 1)))
      .reduce(
        (flow: Flow, line) => ({ data: joinDeps(flow.data, line.data), control: joinDeps(flow.control, line.control) }),
        traced(null),
      );
  };
  const reading: Constructors<Traced> = {
    scalar: (node) => {
      run.budget.allocate(1);
      const value = readGoScalar(node);
      if (typeof value === 'number') encodeJson(value);
      const { data, control } = flowBetween(node.start, node.end);
      return traced(typeof value === 'bigint' ? Number(value) : value, data, control);
    },
    list: (items) => {
      run.budget.step(STEPS_PER_COLLECTION);
      return traced(new GoList(items));
    },
    map: (pairs) => {
      run.budget.step(STEPS_PER_COLLECTION);
      const map = new GoMap(new Map(pairs.map(([key, value]) => [keyText(key), value])));
      map.absent = whole.control;
      return traced(map);
    },
    mergesInPlace: true,
  };
  return construct(root, reading, LIMITS.outputBytes);
}

function keyText({ value }: Traced): string {
  if (typeof value === 'object') throw new InputError('a key must be text, a number or a boolean');
  return Number.isInteger(value) ? String(value) : formatValue(value);
}
