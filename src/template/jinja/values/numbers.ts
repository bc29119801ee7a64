/** Python's ints and floats as text, and from it. */
import { TemplateError } from '../../errors.ts';
import { spend, step } from '../meter.ts';
import { strip } from './characters.ts';
import { expected, fail, isNumber, PyObject, Undefined, type Value } from './value.ts';

/** Python refuses to convert longer ints to or from text. */
const MAX_DIGITS = 4300;
const MAX_BITS = 65_536;
const SMALL = 2n ** 64n;
const PREFIX_BASES = new Map([
  ['0b', 2],
  ['0o', 8],
  ['0x', 16],
]);

export function abs(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** An upper bound on the bits of an int. It is quick for a small int, and charges the budget for a large one. */
export function bitsOf(value: bigint): number {
  if (abs(value) < SMALL) return 64;
  const bits = value.toString(16).length * 4;
  step(bits / 16);
  return bits;
}

export function checkBits(bits: number): void {
  if (bits > MAX_BITS) throw new TemplateError('limit', `a number is larger than the limit of ${MAX_BITS} bits`);
}

export function formatInteger(value: bigint): string {
  bitsOf(value);
  const text = String(value);
  return text.length > MAX_DIGITS + Number(value < 0n) ? fail(`a number has more than ${MAX_DIGITS} digits`) : text;
}

export function formatFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/(?<=e.)\d$/, '0$&');
  return Object.is(value, -0) ? '-0.0' : Number.isInteger(value) ? `${value}.0` : String(value);
}

export function asFloat(value: Value): number {
  if (!isNumber(value)) return expected('a number', value);
  const float = Number(value);
  return typeof value === 'bigint' && !Number.isFinite(float) ? fail('the integer is too large for a float') : float;
}

export function truncate(value: number): bigint {
  return Number.isFinite(value) ? BigInt(Math.trunc(value)) : fail(`${formatFloat(value)} is not an integer`);
}

/** The quotient of two positive ints, with a half going to the even side. */
export function divideToEven(top: bigint, bottom: bigint): bigint {
  const quotient = top / bottom;
  const twice = (top % bottom) * 2n;
  return twice > bottom || (twice === bottom && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** A float as a fraction whose bottom is a power of two. */
export function exactRatio(value: number): [top: bigint, bottom: bigint] {
  let whole = value;
  let halvings = 0;
  for (; Number.isFinite(whole) && !Number.isInteger(whole); halvings++) whole *= 2;
  step(halvings / 8);
  return [truncate(whole), 1n << BigInt(halvings)];
}

/** The size of a finite float times ten to the `places`, rounded exactly. */
export function scaled(value: number, places: number): bigint {
  checkBits(Math.abs(places) * 4);
  step(Math.abs(places));
  const [top, bottom] = exactRatio(Math.abs(value));
  const power = 10n ** BigInt(Math.abs(places));
  return places < 0 ? divideToEven(top, power * bottom) : divideToEven(top * power, bottom);
}

export function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

/** Python's `int(text, base)`. */
export function parseInteger(text: string, base = 10): bigint | undefined {
  spend(text.length);
  if (text.length > 2 * MAX_DIGITS) return undefined;
  const [, sign, body] = /^([-+]?)(\w+)$/.exec(strip(text).toLowerCase()) ?? [];
  if (!body || base === 1 || base < 0 || base > 36) return undefined;
  const prefixBase = PREFIX_BASES.get(body.slice(0, 2));
  const prefixed = prefixBase !== undefined && (base === 0 || base === prefixBase);
  const written = prefixed ? body.slice(2).replace(/^_/, '') : body;
  if (/^_|__|_$|^$/.test(written) || (base === 0 && !prefixed && /^0.*[1-9]/.test(written))) return undefined;
  const radix = prefixed ? prefixBase : base || 10;
  const digits = written.replaceAll('_', '');
  if (digits.length > MAX_DIGITS) return undefined;
  step(digits.length * 2);
  let value = 0n;
  for (const character of digits) {
    const digit = Number.parseInt(character, radix);
    if (Number.isNaN(digit)) return undefined;
    value = value * BigInt(radix) + BigInt(digit);
  }
  return sign === '-' ? -value : value;
}

/** Python's `float(text)`. */
export function parseFloatText(text: string): number | undefined {
  step(text.length / 4);
  const word = strip(text).toLowerCase();
  if (/^[-+]?nan$/.test(word)) return Number.NaN;
  if (/^[-+]?inf(inity)?$/.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  const digits = word.replace(/(?<=\d)_(?=\d)/g, '');
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(digits) ? Number(digits) : undefined;
}

/** Python's `float(value)`, or undefined where that fails. */
export function toFloat(value: Value): number | undefined {
  if (value instanceof Undefined) value.fail();
  if (value instanceof PyObject) value.use();
  return typeof value === 'string' ? parseFloatText(value) : isNumber(value) ? asFloat(value) : undefined;
}
