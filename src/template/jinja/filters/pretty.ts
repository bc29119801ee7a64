import { Group } from '../library/access.ts';
import { type Builtins, traced } from '../library/signature.ts';
import { descend } from '../meter.ts';
import { joinTexts, lengthOf, linesOf, repeat, SPACES, scan } from '../values/characters.ts';
import { sortedBy } from '../values/compare.ts';
import { derived } from '../values/origin.ts';
import { repr, reprItem } from '../values/print.ts';
import { Dict, isNumber, isSequence, List, type Traced, typeName, type Value } from '../values/value.ts';

const WIDTH = 80;
const WORD = new RegExp(`[^${SPACES}]*[${SPACES}]*`, 'g');

/** A pair of `groupby` has a printed form of its own, which stays on one line. */
function isBreakable(value: Value): value is List & { kind: 'list' | 'tuple' } {
  return isSequence(value) && value.kind !== 'range' && !(value instanceof Group);
}

function withSortedKeys({ value, mark }: Traced): Traced {
  if (isBreakable(value)) {
    return { value: descend(() => new List(value.items.map(withSortedKeys), value.kind)) };
  }
  if (!(value instanceof Dict)) return { value, mark };
  const entries = sortedBy(value.entries(), ([key]) => List.of([isNumber(key) ? 'int' : typeName(key), key]));
  return { value: descend(() => new Dict(entries.map(([key, item]) => [key, withSortedKeys(item)]))) };
}

/** A literal for each line, and for as many words of a long line as fit. */
function layOutText(text: string, column: number, reserve: number): string[] {
  const lines = linesOf(text).map((parts) => parts.join(''));
  return lines.flatMap((line, row) => {
    const words = scan(line).match(WORD)?.slice(0, -1) ?? [];
    const pieces = [''];
    for (const [index, word] of words.entries()) {
      const room = WIDTH - column - (row === lines.length - 1 && index === words.length - 1 ? reserve : 0);
      if (lengthOf(repr(pieces.at(-1) + word)) > room) pieces.push(word);
      else pieces.push(pieces.pop() + word);
    }
    return pieces.filter((piece) => piece !== '').map(repr);
  });
}

/** A value that starts at `column` and has `reserve` characters after it. What does not fit gets a line for each item. */
function layOut(traced: Traced, column: number, reserve: number): string {
  const { value, mark } = traced;
  const flat = reprItem(traced);
  if (lengthOf(flat) <= WIDTH - column - reserve) return flat;
  if (typeof value === 'string' && mark !== 'markup' && mark !== 'unsafe') {
    // Only a top-level string needs parentheses around its several literals. Any other is already inside brackets.
    const pieces = layOutText(value, column || 1, column ? reserve : 1);
    const joined = joinTexts(pieces, `\n${repeat(' ', column || 1)}`);
    return pieces.length < 2 ? flat : column ? joined : `(${joined})`;
  }
  if (!(value instanceof Dict || isBreakable(value))) return flat;
  const members: [label: string, item: Traced][] =
    value instanceof Dict
      ? value.entries().map(([key, item]) => [`${repr(key)}: `, item])
      : value.items.map((item) => ['', item]);
  const close = flat.endsWith(',)') ? ',)' : flat.slice(-1);
  const lines = members.map(([label, item], index) => {
    const after = index === members.length - 1 ? reserve + close.length : 1;
    return label + descend(() => layOut(item, column + 1 + lengthOf(label), after));
  });
  return flat.charAt(0) + joinTexts(lines, `,\n${repeat(' ', column + 1)}`) + close;
}

export const PRETTY_FILTERS: Builtins = {
  pprint: traced({}, (input) => derived(layOut(withSortedKeys(input), 0, 0), input)),
};
