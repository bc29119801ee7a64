import { InputError } from '../../../data/input-error.ts';
import { isTable, type Setting, type Table } from './table.ts';

const MAX_INDEX = 65_536;
const MAX_LEVELS = 30;
const MAX_PADDING = 1_000_000;

/** Applies one `--set` argument, such as `a.b[0]=1,c={x,y}`, to the values. Throws an `InputError`. */
export function applySet(argument: string, values: Table): void {
  let at = 0;
  let padding = 0;

  function refuse(reason: string): never {
    throw new InputError(`--set ${argument.length > 80 ? `${argument.slice(0, 80)}…` : argument}: ${reason}`);
  }

  /** The text before the next unescaped stop, and that stop; none at the end of the argument. */
  function readUntil(stops: string): [text: string, stop: string | undefined] {
    let text = '';
    while (at < argument.length) {
      const character = argument[at++] as string;
      if (stops.includes(character)) return [text, character];
      text += character === '\\' ? (argument[at++] ?? '') : character;
    }
    return [text, undefined];
  }

  function readValue(): Setting {
    if (argument[at] !== '{') return typed(readUntil(',')[0]);
    at++;
    const list: Setting[] = [];
    for (;;) {
      const [text, stop] = readUntil(',}');
      if (!stop) refuse('the list has no closing }');
      list.push(typed(text));
      if (stop === '}') break;
    }
    if (argument[at] === ',') at++;
    return list;
  }

  /** Returns false when the argument ends before a value begins, in which case Helm adds no new list item. */
  function assignKey(table: Table, level: number): boolean {
    if (level > MAX_LEVELS) refuse(`the key is nested deeper than the limit of ${MAX_LEVELS} levels`);
    const [key, stop] = readUntil('=[,.');
    if (!stop && !key) return false;
    if (!stop || stop === ',')
      refuse(`the key "${key}" has no value; write ${key}=VALUE, and \\, for a comma in a value`);
    let complete = at < argument.length;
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
