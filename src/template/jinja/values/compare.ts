import { descend, spend, step } from '../meter.ts';
import { Bytes } from './bytes.ts';
import { compareTexts, lengthOf } from './characters.ts';
import {
  asIndex,
  asString,
  Dict,
  describeType,
  expected,
  fail,
  hashOf,
  isNumber,
  List,
  mappingOf,
  Omitted,
  PyObject,
  type Value,
} from './value.ts';

export type Ordering = '<' | '<=' | '>' | '>=';

export function truth(value: Value): boolean {
  if (value instanceof List) return value.items.length > 0;
  if (value instanceof Dict) return value.size > 0;
  if (value instanceof PyObject) return value.isTrue();
  return typeof value === 'number' ? value !== 0 : Boolean(value);
}

export function sizeOf(value: Value): number {
  if (typeof value === 'string') return lengthOf(value);
  if (value instanceof List) return value.items.length;
  if (value instanceof Omitted) return 0;
  if (value instanceof Bytes) return value.units.length;
  return mappingOf(value)?.size ?? expected('a string, a list or a dict', value);
}

function isSetLike(value: Value): value is List & { kind: 'set' | 'dict_keys' | 'dict_items' } {
  return value instanceof List && (value.kind === 'set' || value.kind === 'dict_keys' || value.kind === 'dict_items');
}

export function equals(a: Value, b: Value): boolean {
  if (typeof a === 'string' && typeof b === 'string') {
    if (a.length === b.length) spend(a.length);
    return a === b;
  }
  if (isNumber(a) && isNumber(b)) return compare(a, b) === 0;
  if (a instanceof PyObject) a.use();
  if (b instanceof PyObject) b.use();
  if (a === b || (a instanceof Omitted && b instanceof Omitted)) return true;
  if (a instanceof List && b instanceof List) {
    if (a.items.length !== b.items.length) return false;
    if (isSetLike(a) && isSetLike(b)) return a.values().every((item) => contains(b, item));
    if (a.kind !== b.kind || a.kind === 'dict_values') return false;
    const others = b.values();
    return descend(() => a.values().every((item, index) => equals(item, others[index] as Value)));
  }
  if (a instanceof Dict && b instanceof Dict) {
    const matches = (key: Value, value: Value): boolean => {
      const other = b.get(key);
      return other !== undefined && equals(value, other.value);
    };
    return a.size === b.size && descend(() => a.entries().every(([key, item]) => matches(key, item.value)));
  }
  return a instanceof PyObject && b instanceof PyObject && hashOf(a) === hashOf(b);
}

/**
 * Returns a negative number, zero or a positive number. It returns NaN for values that differ although neither is
 * larger.
 */
export function compare(a: Value, b: Value): number {
  step();
  if (isNumber(a) && isNumber(b)) return a < b ? -1 : a > b ? 1 : a <= b ? 0 : Number.NaN;
  if (typeof a === 'string' && typeof b === 'string') return compareTexts(a, b);
  if (isSetLike(a) && isSetLike(b)) {
    const [small, large] = a.items.length <= b.items.length ? [a, b] : [b, a];
    return small.values().every((item) => contains(large, item)) ? a.items.length - b.items.length : Number.NaN;
  }
  if (a instanceof List && b instanceof List && a.kind === b.kind && (a.kind === 'list' || a.kind === 'tuple')) {
    const others = b.values();
    for (const [index, item] of a.values().entries()) {
      const other = others[index];
      if (other !== undefined && !equals(item, other)) return descend(() => compare(item, other));
    }
    return a.items.length - others.length;
  }
  if (a instanceof PyObject && b instanceof PyObject && a.family === b.family && a.rank && b.rank) {
    return compare(a.rank(), b.rank());
  }
  return fail(`cannot tell which is larger of ${describeType(a)} and ${describeType(b)}`, a, b);
}

export function holds(ordering: Ordering, order: number): boolean {
  return ordering === '<' ? order < 0 : ordering === '<=' ? order <= 0 : ordering === '>' ? order > 0 : order >= 0;
}

/** Python's `item in container`. */
export function contains(container: Value, item: Value): boolean {
  if (typeof container === 'string') {
    spend(container.length);
    return container.includes(asString(item));
  }
  if (container instanceof Bytes) {
    return contains(container.units, item instanceof Bytes ? item.units : String.fromCharCode(asIndex(item)));
  }
  if (container instanceof List) {
    if (container.kind === 'set' || container.kind === 'dict_keys') hashOf(item);
    return container.values().some((member) => equals(member, item));
  }
  if (container instanceof Dict) return container.get(item) !== undefined;
  if (container instanceof PyObject && container.entry) {
    return typeof hashOf(item) === 'string' && container.entry(String(item)) !== undefined;
  }
  return container instanceof Omitted ? false : expected('a string, a list or a dict to look in', container);
}

/** A stable sort by keys. */
export function sortedBy<T>(items: readonly T[], keyOf: (item: T) => Value, reverse = false): T[] {
  const sign = reverse ? -1 : 1;
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => sign * compare(a.key, b.key) || 0)
    .map(({ item }) => item);
}
