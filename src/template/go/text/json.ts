import { base64 } from '@scure/base';
import type { Budget } from '../../budget.ts';
import { checkDepth } from '../depth.ts';
import { badArgument } from '../func.ts';
import { traced } from '../traced.ts';
import { GoList, GoMap, GoStruct, SizedInt, type Value } from '../value.ts';
import { describeJsonFault } from './json-fault.ts';
import { formatFloat } from './number.ts';
import { hex } from './quote.ts';

export interface JsonOptions {
  /** One level of indentation, for a member on each line. */
  indent?: string;
  /** Whether `<`, `>` and `&` are escaped, as they are by default. */
  escapeHtml?: boolean;
  budget?: Budget;
}

/** Go's `json.Marshal`. A map or list must have passed `Run.whole`, which refuses cycles. */
export function encodeJson(root: Value, { indent, escapeHtml = true, budget }: JsonOptions = {}): string {
  function block(open: string, members: string[], close: string, margin: string): string {
    if (!members.length || indent === undefined) return open + members.join(',') + close;
    return `${open}\n${margin}${indent}${members.join(`,\n${margin}${indent}`)}\n${margin}${close}`;
  }

  function encode(value: Value, margin: string): string {
    budget?.allocate(1 + margin.length / 32);
    if (typeof value === 'string') return encodeJsonString(value, escapeHtml, budget);
    if (typeof value === 'number') return encodeNumber(value);
    if (typeof value !== 'object' || value === null) return String(value);
    if (value instanceof SizedInt) return String(value.value);
    if (value instanceof Uint8Array) return `"${base64.encode(value)}"`;
    if (value instanceof GoStruct && value.options.json) return encode(value.options.json(), margin);
    if (!(value instanceof GoStruct) && value.isNil) return 'null';
    const inner = margin + (indent ?? '');
    if (value instanceof GoList)
      return block(
        '[',
        value.items.map((item) => encode(item.value, inner)),
        ']',
        margin,
      );
    const [keys, entries] =
      value instanceof GoMap ? [value.sortedKeys(), value.entries] : [[...value.fields.keys()], value.fields];
    const colon = indent === undefined ? ':' : ': ';
    const members = keys.map((key) => encode(key, inner) + colon + encode(entries.get(key)?.value ?? null, inner));
    return block('{', members, '}', margin);
  }

  return encode(root, '');
}

function encodeJsonString(text: string, escapeHtml: boolean, budget: Budget | undefined): string {
  budget?.step(text.length / 8);
  const json = JSON.stringify(text);
  if (!/[<>&\u2028\u2029\p{Cs}]/u.test(text)) return json;
  budget?.step(text.length);
  // JavaScript writes an invalid byte as its surrogate, Go as the replacement character.
  return json.replace(/[<>&\u2028\u2029]|\\\\|\\ud[89a-f]../g, (found) => {
    if (found.length > 1) return found.length === 2 ? found : '\\ufffd';
    return escapeHtml || found > '>' ? `\\u${hex(found.charCodeAt(0), 4)}` : found;
  });
}

function encodeNumber(value: number): string {
  if (!Number.isFinite(value)) throw badArgument(`json: unsupported value: ${formatFloat(value, 'g')}`);
  return Object.is(value, -0) ? '-0' : String(value);
}

/** Go's `json.Unmarshal` into an `interface{}`: every number is a float64. */
export function decodeJson(text: string): Value {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw badArgument(describeJsonFault(text));
  }
  return convert(parsed, 0);
}

function convert(parsed: unknown, depth: number): Value {
  if (typeof parsed === 'string') return parsed.replace(/\p{Cs}/gu, '\ufffd');
  if (typeof parsed === 'number' && !Number.isFinite(parsed)) {
    throw badArgument('json: cannot unmarshal number into Go value of type float64');
  }
  if (typeof parsed !== 'object' || parsed === null) return parsed as Value;
  checkDepth(depth);
  if (Array.isArray(parsed)) return new GoList(parsed.map((item) => traced(convert(item, depth + 1))));
  return new GoMap(new Map(Object.entries(parsed).map(([key, item]) => [key, traced(convert(item, depth + 1))])));
}
