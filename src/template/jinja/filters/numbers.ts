import { type Builtins, plain, REQUIRED, traced } from '../library/signature.ts';
import { Duration } from '../time/duration.ts';
import { calculate, power } from '../values/arithmetic.ts';
import { scan } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { fixed } from '../values/format.ts';
import {
  abs,
  asFloat,
  checkBits,
  divideToEven,
  isNegative,
  parseFloatText,
  parseInteger,
  scaled,
  toFloat,
  truncate,
} from '../values/numbers.ts';
import { deepDeps, derived, under } from '../values/origin.ts';
import { shown, str } from '../values/print.ts';
import { asIndex, asInteger, asString, fail, type Value } from '../values/value.ts';

const SIZE_LETTERS = 'BKMGTPEZY';

function toInteger(value: Value, base: Value): bigint | undefined {
  if (typeof value === 'bigint') return value;
  const exact = typeof value === 'string' && typeof base === 'bigint' ? parseInteger(value, Number(base)) : undefined;
  if (exact !== undefined) return exact;
  const float = toFloat(value);
  if (float === undefined || Number.isNaN(float)) return undefined;
  return typeof value === 'string' && !Number.isFinite(float) ? undefined : truncate(float);
}

function roundToEven(value: Value, precision: Value): Value {
  const places = precision === null ? 0 : asIndex(precision);
  if (typeof value !== 'number') {
    const integer = asInteger(value);
    checkBits(-places * 4);
    const unit = 10n ** BigInt(Math.max(0, -places));
    return divideToEven(abs(integer), unit) * (integer < 0n ? -unit : unit);
  }
  const isExact = !Number.isFinite(value) || places > 400;
  const rounded = isExact ? value : Number(`${isNegative(value) ? '-' : ''}${scaled(value, places)}e${-places}`);
  return precision === null ? truncate(rounded) : rounded;
}

function logarithm(value: Value, log: (value: number) => number = Math.log): number {
  return asFloat(value) <= 0 ? fail('it needs a positive number') : log(asFloat(value));
}

function signedFixed(value: number, places: number): string {
  return Number.isFinite(value) ? (isNegative(value) ? '-' : '') + fixed(value, places) : str(value);
}

export const NUMBER_FILTERS: Builtins = {
  int: traced({ default: 0n, base: 10n }, (input, args) => {
    const integer = toInteger(input.value, args.base.value);
    return integer === undefined ? under(args.default, deepDeps(input, args.base)) : derived(integer, input, args.base);
  }),
  float: traced({ default: 0 }, (input, args) => {
    const float = toFloat(input.value);
    return float === undefined ? under(args.default, deepDeps(input)) : derived(float, input);
  }),
  abs: plain({}, (value) => {
    if (value instanceof Duration) return new Duration(abs(value.microseconds));
    return typeof value === 'number' ? Math.abs(value) : abs(asInteger(value));
  }),
  round: plain({ precision: 0n, method: 'common' }, (value, { precision, method }) => {
    if (method === 'common') return roundToEven(value, precision);
    if (method !== 'ceil' && method !== 'floor') return fail('the method must be common, ceil or floor');
    const unit = calculate('**', 10n, precision);
    const units = calculate('*', value, unit);
    return calculate('/', typeof units === 'number' ? truncate(Math[method](units)) : units, unit);
  }),
  log: plain({ base: Math.E }, (value, { base }) =>
    asFloat(base) === 10 ? logarithm(value, Math.log10) : calculate('/', logarithm(value), logarithm(base)),
  ),
  pow: plain({ y: REQUIRED }, (x, { y }) => power(asFloat(x), asFloat(y))),
  root: plain({ base: 2n }, (value, args) => {
    const base = toFloat(args.base) ?? fail(`${shown(args.base)} is not a number`);
    if (base !== 2) return power(asFloat(value), Number(calculate('/', 1, base)));
    return asFloat(value) < 0 ? fail('it needs a number that is not negative') : Math.sqrt(asFloat(value));
  }),
  filesizeformat: plain({ binary: false }, (value, { binary }) => {
    const bytes = toFloat(value) ?? fail(`${shown(value)} is not a number`);
    const base = truth(binary) ? 1024 : 1000;
    if (bytes < base) return bytes === 1 ? '1 Byte' : `${truncate(bytes)} Bytes`;
    let order = 1;
    while (order < 8 && !(bytes < base ** (order + 1))) order++;
    const letter = SIZE_LETTERS.charAt(order);
    return `${signedFixed((base * bytes) / base ** (order + 1), 1)} ${truth(binary) ? `${letter}i` : letter.replace('K', 'k')}B`;
  }),
  human_readable: plain({ isbits: false, unit: null }, (value, { isbits, unit }) => {
    const size = asFloat(value);
    const wanted = unit === null ? undefined : asString(unit).toUpperCase();
    const fits = (letter: string, order: number): boolean =>
      wanted === undefined ? size >= 1024 ** order : wanted === letter;
    const order = Math.max(0, [...SIZE_LETTERS].findLastIndex(fits));
    const word = truth(isbits) ? 'bits' : 'Bytes';
    return `${signedFixed(size / 1024 ** order, 2)} ${order ? SIZE_LETTERS.charAt(order) + word.charAt(0) : word}`;
  }),
  human_to_bytes: plain({ default_unit: null, isbits: false }, (value, { default_unit, isbits }) => {
    const [, digits = '', written] = /^(\d*\.?\d*)\s*([A-Za-z]+)?/.exec(scan(str(value)).trimStart()) ?? [];
    const refuse = (): never => fail(`${shown(value)} is not a size such as "10 ${truth(isbits) ? 'Mb' : 'MB'}"`);
    const unit = written ?? asString(default_unit ?? 'B');
    const order = SIZE_LETTERS.indexOf(unit.charAt(0).toUpperCase());
    const [letter, word] = truth(isbits) ? ['b', 'bit'] : ['B', 'byte'];
    if (order === -1 || (unit.length > 1 && !unit.toLowerCase().includes(word) && unit[1] !== letter)) refuse();
    return roundToEven((parseFloatText(digits) ?? refuse()) * 1024 ** order, null);
  }),
};
