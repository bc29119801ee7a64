import { badArgument, type Func, type Funcs, func } from '../func.ts';
import type { Run } from '../run.ts';
import { formatFloat, MAX_INT64, MIN_INT64 } from '../text/number.ts';
import { formatValue } from '../text/printf.ts';
import { int64, listOf, type Value } from '../value.ts';
import { orZero, toFloat64, toInt64 } from './convert.ts';

/** digits × 10^exponent. Sprig's float arithmetic is decimal, so that 0.1 + 0.2 is 0.3. */
interface Decimal {
  digits: bigint;
  exponent: number;
}

const DIVISION_DECIMALS = 16;

const max = foldIntegers((a, b) => (a - b > 0n ? a : b));

export const mathFuncs: Funcs = {
  int: func(['any'], (_run, value) => toInt64(value)),
  int64: func(['any'], (_run, value) => int64(toInt64(value))),
  float64: func(['any'], (_run, value) => toFloat64(value)),
  atoi: func(['string'], (_run, text) => {
    const integer = /^[-+]?\d+$/.test(text) ? BigInt(text.replace(/^([-+]?)0+(?=\d)/, '$1').slice(0, 30)) : 0n;
    return integer > MAX_INT64 ? MAX_INT64 : integer < MIN_INT64 ? MIN_INT64 : integer;
  }),
  toDecimal: func(['any'], (_run, value) => {
    const [, sign, digits] = /^([-+]?)([0-7]{1,100})$/.exec(formatValue(value)) ?? [];
    return int64(digits ? orZero(BigInt(`0o${digits}`) * (sign === '-' ? -1n : 1n)) : 0);
  }),

  add1: func(['any'], (_run, value) => int64(toInt64(value) + 1n)),
  add: func(['...any'], (_run, values) => int64(values.reduce((sum: bigint, value) => sum + toInt64(value), 0n))),
  sub: func(['any', 'any'], (_run, a, b) => int64(toInt64(a) - toInt64(b))),
  mul: foldIntegers((a, b) => BigInt.asIntN(64, a * b)),
  div: func(['any', 'any'], (_run, a, b) => int64(toInt64(a) / divisor(b))),
  mod: func(['any', 'any'], (_run, a, b) => int64(toInt64(a) % divisor(b))),
  max,
  biggest: max,
  min: foldIntegers((a, b) => (a - b < 0n ? a : b)),

  add1f: func(['any'], (run, value) => foldDecimals(run, value, [1], addDecimals)),
  addf: func(['...any'], (run, values) => foldDecimals(run, 0, values, addDecimals)),
  subf: func(['any', '...any'], (run, first, others) =>
    foldDecimals(run, first, others, (a, b) => addDecimals(a, { ...b, digits: -b.digits })),
  ),
  mulf: func(['any', '...any'], (run, first, others) =>
    foldDecimals(run, first, others, (a, b) => ({ digits: a.digits * b.digits, exponent: a.exponent + b.exponent })),
  ),
  divf: func(['any', '...any'], (run, first, others) => foldDecimals(run, first, others, divideDecimals)),
  maxf: func(['any', '...any'], (_run, first, others) =>
    others.map(toFloat64).reduce((a, b) => Math.max(a, b), toFloat64(first)),
  ),
  minf: func(['any', '...any'], (_run, first, others) =>
    others.map(toFloat64).reduce((a, b) => Math.min(a, b), toFloat64(first)),
  ),
  floor: func(['any'], (_run, value) => Math.floor(toFloat64(value))),
  ceil: func(['any'], (_run, value) => Math.ceil(toFloat64(value))),
  // A negative number has a negative fraction, so Sprig always rounds it down.
  round: func(['any', 'int', '...float64'], (_run, value, places, [threshold = 0.5]) => {
    const scale = Number(`1e${places}`);
    const scaled = scale * toFloat64(value);
    return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
  }),

  until: func(['int'], (run, count) => listOf(steps(run, 0, count, count < 0 ? -1 : 1), '[]int')),
  untilStep: func(['int', 'int', 'int'], (run, start, stop, step) => listOf(steps(run, start, stop, step), '[]int')),
  seq: func(['...int'], (run, numbers) => {
    const end = numbers.at(-1);
    if (end === undefined || numbers.length > 3) return '';
    const start = numbers.length > 1 ? (numbers[0] as number) : 1;
    const direction = end < start ? -1 : 1;
    return steps(run, start, end + direction, numbers.length === 3 ? (numbers[1] as number) : direction).join(' ');
  }),
};

function foldIntegers(combine: (a: bigint, b: bigint) => bigint): Func {
  return func(['any', '...any'], (_run, first, others) => int64(others.map(toInt64).reduce(combine, toInt64(first))));
}

function divisor(value: Value): bigint {
  const integer = toInt64(value);
  if (integer === 0n) throw badArgument('runtime error: integer divide by zero');
  return integer;
}

function steps(run: Run, start: number, stop: number, step: number): bigint[] {
  const length = step ? Math.max(0, Math.ceil((stop - start) / step)) : 0;
  run.budget.allocate(length);
  return Array.from({ length }, (_, index) => BigInt(start) + BigInt(index * step));
}

function foldDecimals(run: Run, first: Value, others: Value[], combine: (a: Decimal, b: Decimal) => Decimal): number {
  run.budget.step(10 * others.length ** 2);
  const { digits, exponent } = others.map(toDecimal).reduce(combine, toDecimal(first));
  return Number(`${digits}e${exponent}`);
}

function toDecimal(value: Value): Decimal {
  const float = toFloat64(value);
  if (!Number.isFinite(float)) throw badArgument(`Cannot create a Decimal from ${formatFloat(float, 'g')}`);
  const [mantissa = '', exponent] = float.toExponential().split('e');
  return {
    digits: BigInt(mantissa.replace('.', '')),
    exponent: Number(exponent) - (mantissa.split('.')[1]?.length ?? 0),
  };
}

function scaled(digits: bigint, places: number): bigint {
  return digits * 10n ** BigInt(Math.max(0, places));
}

function addDecimals(a: Decimal, b: Decimal): Decimal {
  const exponent = Math.min(a.exponent, b.exponent);
  return { digits: scaled(a.digits, a.exponent - exponent) + scaled(b.digits, b.exponent - exponent), exponent };
}

/** Rounds half away from zero. */
function divideDecimals(a: Decimal, b: Decimal): Decimal {
  if (b.digits === 0n) throw badArgument('decimal division by 0');
  const shift = a.exponent - b.exponent + DIVISION_DECIMALS;
  const doubled = (2n * scaled(a.digits, shift)) / scaled(b.digits, -shift);
  return { digits: (doubled + (doubled < 0n ? -1n : 1n)) / 2n, exponent: -DIVISION_DECIMALS };
}
