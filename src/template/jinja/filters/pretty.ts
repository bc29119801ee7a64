import { type Builtins, plain } from '../library/signature.ts';
import { descend } from '../meter.ts';
import { joinTexts, lengthOf, repeat } from '../values/characters.ts';
import { sortedBy } from '../values/compare.ts';
import { repr } from '../values/print.ts';
import { Dict, isNumber, isSequence, List, typeName, type Value } from '../values/value.ts';

const WIDTH = 80;

function withSortedKeys(value: Value): Value {
  if (isSequence(value) && value.kind !== 'range')
    return descend(() => List.of(value.values().map(withSortedKeys), value.kind));
  if (!(value instanceof Dict)) return value;
  const entries = sortedBy(value.entries(), ([key]) => List.of([isNumber(key) ? 'int' : typeName(key), key]));
  return descend(() => Dict.of(entries.map(([key, item]) => [key, withSortedKeys(item.value)])));
}

/** A value that starts at `column` and has `reserve` characters after it. What does not fit gets a line for each item. */
function layOut(value: Value, column: number, reserve: number): string {
  const flat = repr(value);
  if (lengthOf(flat) <= WIDTH - column - reserve || !(value instanceof Dict || isSequence(value))) return flat;
  const members: [label: string, item: Value][] =
    value instanceof Dict
      ? value.entries().map(([key, item]) => [`${repr(key)}: `, item.value])
      : value.values().map((item) => ['', item]);
  const close = flat.endsWith(',)') ? ',)' : flat.slice(-1);
  const lines = members.map(([label, item], index) => {
    const after = index === members.length - 1 ? reserve + close.length : 1;
    return label + descend(() => layOut(item, column + 1 + lengthOf(label), after));
  });
  return flat.charAt(0) + joinTexts(lines, `,\n${repeat(' ', column + 1)}`) + close;
}

export const PRETTY_FILTERS: Builtins = {
  pprint: plain({}, (value) => layOut(withSortedKeys(value), 0, 0)),
};
