import { joinDeps } from '../../trace.ts';
import { allocate } from '../meter.ts';
import { repeat } from './characters.ts';
import { contains } from './compare.ts';
import { formatPercent } from './format.ts';
import { asMarkup, escaped, markedLike } from './markup.ts';
import { abs, asFloat, bitsOf, checkBits, isNegative } from './numbers.ts';
import { deepDeps, derived, itemsOf, shallowDeps } from './origin.ts';
import { concatTexts } from './spans.ts';
import { asIndex, describeType, expected, fail, isNumber, List, PyObject, type Traced, type Value } from './value.ts';

export type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

export function operate(operator: Operator, left: Traced, right: Traced): Traced {
  const a = left.value;
  const b = right.value;
  if (isNumber(a) && isNumber(b)) return derived(calculate(operator, a, b), left, right);
  if (operator === '%' && typeof a === 'string')
    return markedLike(left, derived(formatPercent(left, right), left, right));
  if (operator === '+' && typeof a === 'string' && typeof b === 'string') {
    const isMarkup = left.mark === 'markup' || right.mark === 'markup';
    return isMarkup ? asMarkup(concatTexts([escaped(left), escaped(right)])) : concatTexts([left, right]);
  }
  if (operator === '+' && isJoinable(a) && isJoinable(b) && a.kind === b.kind) {
    const shape = joinDeps(shallowDeps(left), shallowDeps(right));
    return { value: new List(itemsOf(left).concat(itemsOf(right)), a.kind, shape) };
  }
  if (operator === '*' && (typeof a === 'string' || isJoinable(a))) return repeated(left, right);
  if (operator === '*' && (typeof b === 'string' || isJoinable(b))) return repeated(right, left);
  if (operator === '-' && a instanceof List && b instanceof List && (a.kind === 'set' || a.kind === 'dict_keys')) {
    const kept = itemsOf(left).filter((item) => !contains(b, item.value));
    return { value: new List(kept, 'set', deepDeps(left, right)) };
  }
  const own = a instanceof PyObject ? a.operate?.(operator, b, false) : undefined;
  const result = own ?? (b instanceof PyObject ? b.operate?.(operator, a, true) : undefined);
  if (result !== undefined) return derived(result, left, right);
  return fail(`"${operator}" cannot join ${describeType(a)} and ${describeType(b)}`, a, b);
}

export function signed(sign: '+' | '-', value: Value): Value {
  if (!isNumber(value)) {
    const isSpan = value instanceof PyObject && value.type === 'timedelta';
    return (isSpan && value.operate?.('*', sign === '-' ? -1n : 1n, false)) || expected('a number', value);
  }
  const number = typeof value === 'number' ? value : BigInt(value);
  return sign === '-' ? -number : number;
}

function isJoinable(value: Value): value is List & { kind: 'list' | 'tuple' } {
  return value instanceof List && (value.kind === 'list' || value.kind === 'tuple');
}

function repeated(sequence: Traced, times: Traced): Traced {
  const count = Math.max(0, asIndex(times.value));
  if (count >= 2 ** 63) fail('the count is too large');
  if (!(sequence.value instanceof List)) {
    return markedLike(sequence, derived(repeat(String(sequence.value), count), sequence, times));
  }
  const items = itemsOf(sequence);
  allocate(items.length * count);
  const all = Array.from({ length: items.length * count }, (_, index) => items[index % items.length] as Traced);
  return { value: new List(all, sequence.value.kind, shallowDeps(sequence)), control: shallowDeps(times) };
}

export function calculate(operator: Operator, a: Value, b: Value): bigint | number {
  if (!isNumber(a) || !isNumber(b)) return expected('a number', isNumber(a) ? b : a);
  if (operator !== '**' && !'+-*'.includes(operator) && Number(b) === 0) fail('division by zero');
  if (operator === '/' && typeof a === 'bigint' && typeof b === 'bigint') return divideInts(a, b);
  const exact =
    typeof a !== 'number' && typeof b !== 'number' && operator !== '/' && !(operator === '**' && Number(b) < 0);
  return exact ? calculateInts(operator, BigInt(a), BigInt(b)) : calculateFloats(operator, asFloat(a), asFloat(b));
}

/** Divides two ints with a single rounding. Converting large ints to floats first would round three times. */
function divideInts(a: bigint, b: bigint): number {
  if (Number.isSafeInteger(Number(a)) && Number.isSafeInteger(Number(b))) return Number(a) / Number(b);
  const shift = BigInt(bitsOf(b) - bitsOf(a) + 128);
  const [top, bottom] = shift > 0n ? [abs(a) << shift, abs(b)] : [abs(a), abs(b) << -shift];
  const size = Number((top / bottom) | BigInt(top % bottom !== 0n)) / 2 ** 128 / 2 ** Number(shift - 128n);
  return Number.isFinite(size) ? (a < 0n === b < 0n ? size : -size) : fail('the quotient is too large for a float');
}

function calculateInts(operator: Exclude<Operator, '/'>, a: bigint, b: bigint): bigint {
  const bits = bitsOf(a) + bitsOf(b);
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') {
    checkBits(bits);
    return a * b;
  }
  if (operator === '**') {
    if (abs(a) <= 1n) return b === 0n ? 1n : a ** (2n + (b % 2n));
    checkBits((abs(a).toString(2).length - 1) * Number(b));
    const power = a ** b;
    bitsOf(power);
    return power;
  }
  const remainder = ((a % b) + b) % b;
  return operator === '%' ? remainder : (a - remainder) / b;
}

function calculateFloats(operator: Operator, a: number, b: number): number {
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') return a * b;
  if (operator === '/') return a / b;
  if (operator === '**') return power(a, b);
  const truncated = a % b;
  const wraps = truncated !== 0 && truncated < 0 !== b < 0;
  if (operator === '%') return wraps ? truncated + b : truncated === 0 ? (b < 0 ? -0 : 0) : truncated;
  const quotient = Math.round((a - truncated) / b) - Number(wraps);
  return quotient === 0 ? (isNegative(a / b) ? -0 : 0) : quotient;
}

export function power(base: number, exponent: number): number {
  if (base === 1) return 1;
  // In JavaScript, `10 ** n` is sometimes off in the last digit, while parsing `1eN` is exact.
  const result = base === 10 && Number.isSafeInteger(exponent) ? Number(`1e${exponent}`) : base ** exponent;
  if (Number.isFinite(result) || !Number.isFinite(base) || !Number.isFinite(exponent)) return result;
  return fail(Number.isNaN(result) ? 'the power is not a real number' : 'the power is too large for a float');
}
