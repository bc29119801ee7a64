import { fromBytes } from '../../byte-string.ts';
import { MAX_INT64, MIN_INT64, parseFloat64, parseInteger } from '../text/number.ts';
import { formatValue } from '../text/printf.ts';
import { GoList, GoMap, GoStruct, integerOf, SizedInt, typeOf, type Value } from '../value.ts';

/** Sprig's `toString`. */
export function toText(value: Value): string {
  return value instanceof Uint8Array ? fromBytes(value) : formatValue(value);
}

/** Sprig's `int64`, which gives 0 for anything that it cannot convert. */
export function toInt64(value: Value): bigint {
  if (typeof value === 'boolean') return value ? 1n : 0n;
  // Go leaves the overflow of a float to the processor; this is amd64's answer.
  if (typeof value === 'number') return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : MIN_INT64;
  if (typeof value === 'string') return orZero(parseInteger(value.replace(/\.0+$/, '')));
  return BigInt.asIntN(64, integerOf(value) ?? 0n);
}

/** The integer if it is one that an int64 can hold, and 0 otherwise. */
export function orZero(integer: bigint | undefined): bigint {
  return integer !== undefined && integer >= MIN_INT64 && integer <= MAX_INT64 ? integer : 0n;
}

export function toFloat64(value: Value): number {
  if (typeof value === 'string') return parseFloat64(value.replace(/(?<=\d)_(?=\d)/g, '')) ?? 0;
  return Number(typeof value === 'object' ? (integerOf(value) ?? 0) : value);
}

/**
 * Go's `reflect.DeepEqual`, for which 1 and 1.0 differ. Call `Run.whole` on both values first, which refuses cycles.
 */
export function deepEqual(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object' || typeOf(a) !== typeOf(b)) return false;
  if (a instanceof SizedInt) return a.value === integerOf(b);
  if (a instanceof Uint8Array) return toText(a) === toText(b);
  if (a instanceof GoList && b instanceof GoList) {
    const sameLength = a.isNil === b.isNil && a.items.length === b.items.length;
    return sameLength && a.items.every((item, index) => deepEqual(item.value, b.items[index]?.value));
  }
  if (a instanceof GoStruct && a.options.text) return toText(a) === toText(b);
  if (a instanceof GoMap && b instanceof GoMap && a.isNil !== b.isNil) return false;
  const [left, right] = [a, b].map((value) => (value instanceof GoMap ? value.entries : (value as GoStruct).fields));
  return (
    left?.size === right?.size &&
    [...(left ?? [])].every(([key, item]) => deepEqual(item.value, right?.get(key)?.value))
  );
}
