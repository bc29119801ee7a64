import { InputError } from '../../../data/input-error.ts';
import type { Json } from '../../../data/json.ts';
import { SET_OPTIONS, type SetFlag } from '../../../data/layer.ts';
import { LIMITS } from '../../../data/limits.ts';
import { isTable, type Setting, type Table, toTable } from './table.ts';

const MAX_INDEX = 65_536;
const MAX_LEVELS = 30;
const MAX_PADDING = 1_000_000;
/** The parts of a JSON value that tell where it ends: strings, brackets, numbers and words. */
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?|true|false|null/gi;

/** Applies one argument of `--set` or a variant, such as `a.b[0]=1,c={x,y}`, to the values. Throws an `InputError`. */
export function applySet(argument: string, values: Table, flag: SetFlag = 'set'): void {
  const isLiteral = flag === 'setLiteral';
  const readText = flag === 'set' ? typed : String;
  let at = 0;
  let padding = 0;

  function refuse(reason: string): never {
    throw new InputError(
      `${SET_OPTIONS[flag]} ${argument.length > 80 ? `${argument.slice(0, 80)}…` : argument}: ${reason}`,
    );
  }

  /** The text before the next unescaped stop, and that stop; none at the end of the argument. */
  function readUntil(stops: string): [text: string, stop: string | undefined] {
    let text = '';
    while (at < argument.length) {
      const character = argument[at++] as string;
      if (stops.includes(character)) return [text, character];
      text += character === '\\' && !isLiteral ? (argument[at++] ?? '') : character;
    }
    return [text, undefined];
  }

  function readValue(): Setting {
    if (isLiteral) return readUntil('')[0];
    if (flag === 'setJson') return readJson();
    if (argument[at] !== '{') return readText(readUntil(',')[0]);
    at++;
    const list: Setting[] = [];
    for (;;) {
      const [text, stop] = readUntil(',}');
      if (!stop) refuse('the list has no closing }');
      list.push(readText(text));
      if (stop === '}') break;
    }
    if (argument[at] === ',') at++;
    return list;
  }

  /** One JSON value, which a comma and the next key may follow. No value at all is null. */
  function readJson(): Setting {
    if (skipToNextKey()) return null;
    const start = at;
    let depth = 0;
    at = argument.length;
    for (const { 0: token, index } of argument.slice(start).matchAll(JSON_TOKEN)) {
      depth += '[{'.includes(token) ? 1 : ']}'.includes(token) ? -1 : 0;
      if (depth > LIMITS.valuesDepth)
        refuse(`the value is nested deeper than the limit of ${LIMITS.valuesDepth} levels`);
      if (depth > 0) continue;
      at = start + index + token.length;
      break;
    }
    let value: Json;
    try {
      value = JSON.parse(argument.slice(start, at));
    } catch {
      refuse('the value is not JSON, in which text stands in double quotes');
    }
    skipToNextKey();
    return toTable({ value }).get('value') as Setting;
  }

  /** Skips white space and a comma. Says whether it met that comma, or the end. */
  function skipToNextKey(): boolean {
    while (/\p{White_Space}/u.test(argument[at] ?? '')) at++;
    if (argument[at] !== ',') return at >= argument.length;
    at++;
    return true;
  }

  /** Returns false when the argument ends before a value begins, in which case Helm adds no new list item. */
  function assignKey(table: Table, level: number): boolean {
    if (level > MAX_LEVELS) refuse(`the key is nested deeper than the limit of ${MAX_LEVELS} levels`);
    const [key, stop] = readUntil(isLiteral ? '=[.' : '=[,.');
    if (!stop && !key) return false;
    if (!stop || stop === ',')
      refuse(`the key "${key}" has no value; write ${key}=VALUE, and \\, for a comma in a value`);
    let complete = at < argument.length || isLiteral || flag === 'setJson';
    let value = table.get(key);
    if (stop === '=') {
      value = readValue();
    } else if (stop === '[') {
      if (value === undefined) value = [];
      if (!Array.isArray(value)) refuse(`"${key}" is not a list, so it has no items`);
      complete = assignItem(value, level);
    } else {
      if (value === undefined) value = new Map();
      if (!isTable(value)) refuse(`"${key}" is not a map, so it has no keys`);
      complete = assignKey(value, level + 1);
      if (!value.size) return complete && refuse(`the key below "${key}" is empty`);
    }
    if (key) table.set(key, value);
    return complete;
  }

  function assignItem(list: Setting[], level: number): boolean {
    if (level > MAX_LEVELS) refuse(`the key is nested deeper than the limit of ${MAX_LEVELS} levels`);
    const [digits, closed] = readUntil(']');
    if (!closed || !/^(\+?\d+|-0+)$/.test(digits)) refuse(`[${digits}${closed ?? ''} is not an index such as [0]`);
    const index = Math.abs(Number(digits));
    const [stray, stop] = readUntil('[.=');
    if (stray) refuse(`"${stray}" follows an index; put a dot before it`);
    if (!stop) return false;
    let value = list[index];
    if (stop === '=') {
      value = readValue();
    } else if (stop === '[') {
      value ??= [];
      if (!Array.isArray(value)) refuse(`item ${index} is not a list, so it has no items`);
      if (!assignItem(value, level + 1)) return false;
    } else {
      if (!isTable(value)) value = new Map();
      if (index < list.length) list[index] = value;
      if (!assignKey(value, level + 1)) return false;
    }
    if (index > MAX_INDEX) refuse(`the index ${index} is above the limit of ${MAX_INDEX}`);
    padding += Math.max(0, index - list.length);
    if (padding > MAX_PADDING) refuse(`the indexes skip more than the limit of ${MAX_PADDING / 1e6} million items`);
    while (list.length < index) list.push(null);
    list[index] = value;
    return true;
  }

  while (assignKey(values, 0));
}

/** Only booleans, null and 64-bit integers without a leading zero have a type. `1.5` is text. */
function typed(text: string): Setting {
  const word = text.toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  if (word === 'null') return null;
  if (!/^(0|(?!0)[-+]?\d+)$/.test(text)) return text;
  const integer = BigInt(text);
  return BigInt.asIntN(64, integer) === integer ? integer : text;
}
