import { allocate, descend, step } from '../meter.ts';
import { joinTexts, scan } from './characters.ts';
import { bitsOf, formatFloat, formatInteger } from './numbers.ts';
import { Dict, List, PyObject, type Traced, type Value } from './value.ts';

const SHORT_ESCAPES = new Map([
  ['\\', '\\\\'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

/** Python's `str`. */
export function str(value: Value): string {
  if (typeof value === 'string') return value;
  return value instanceof PyObject ? value.str() : repr(value);
}

/** Python's `repr`. */
export function repr(value: Value): string {
  if (value === null) return 'None';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'bigint') return formatInteger(value);
  if (typeof value === 'number') return formatFloat(value);
  if (value instanceof Dict) {
    const entries = descend(() => value.entries().map(([key, item]) => `${repr(key)}: ${reprItem(item)}`));
    return `{${joinTexts(entries, ', ')}}`;
  }
  return value instanceof List ? reprList(value) : value.repr();
}

export function reprItem({ value, mark }: Traced): string {
  step();
  return mark === 'markup' ? `Markup(${repr(value)})` : repr(value);
}

/** A value as an error message shows it. */
export function shown(value: Value): string {
  const text = typeof value === 'string' ? `"${value}"` : repr(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}

export class Range extends List {
  readonly bounds: readonly bigint[];

  /** Zero or less for an empty range. */
  static lengthOf(start: bigint, stop: bigint, stride: bigint): bigint {
    return (stop - start + stride - (stride > 0n ? 1n : -1n)) / stride;
  }

  constructor(start: bigint, stop: bigint, stride: bigint) {
    const length = Math.max(0, Number(Range.lengthOf(start, stop, stride)));
    allocate((length * Math.max(bitsOf(start), bitsOf(stop))) / 64);
    super(
      Array.from({ length }, (_, index) => ({ value: start + BigInt(index) * stride })),
      'range',
    );
    this.bounds = stride === 1n ? [start, stop] : [start, stop, stride];
  }
}

function reprList(list: List): string {
  if (list instanceof Range) return `range(${list.bounds.join(', ')})`;
  const items = descend(() => joinTexts(list.items.map(reprItem), ', '));
  if (list.kind === 'list') return `[${items}]`;
  if (list.kind === 'tuple') return list.items.length === 1 ? `(${items},)` : `(${items})`;
  if (list.kind === 'set') return items ? `{${items}}` : 'set()';
  return `${list.kind}([${items}])`;
}

export function hexEscape(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).padStart(width, '0')}`;
}

export function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = scan(text).replace(/(?! )[\\'\p{C}\p{Z}]/gu, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : character;
    return SHORT_ESCAPES.get(character) ?? hexEscape(character);
  });
  return mark + escaped + mark;
}
