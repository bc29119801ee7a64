/** Python's `%` formatting and its format specifications. */
import { spend } from '../meter.ts';
import { Bytes } from './bytes.ts';
import { charactersOf, lengthOf, repeat, scan } from './characters.ts';
import { escapeText } from './markup.ts';
import { abs, asFloat, formatFloat, formatInteger, isNegative, scaled, truncate } from './numbers.ts';
import { hexEscape, reprItem, shown, str } from './print.ts';
import {
  asIndex,
  asInteger,
  Dict,
  expected,
  fail,
  isList,
  isNumber,
  List,
  PyObject,
  type Traced,
  Undefined,
  type Value,
} from './value.ts';

interface Spec {
  fill: string;
  /** `=` pads between the sign and the digits. */
  align: string;
  sign: string;
  alternate: boolean;
  width: number;
  grouping: string;
  precision: number | undefined;
  type: string;
}

const RADIXES = new Map(Object.entries({ b: 2, o: 8, x: 16, X: 16 }));
const PERCENT = /%(?:\(([^()]*)\))?([-+ #0]*)(\*|[1-9]\d*)?(?:\.(\*|\d*))?[hlL]?(.?)/gs;
const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([a-zA-Z%])?$/su;

export function formatPercent(format: Traced, given: Traced): string {
  const [template, operand] = [str(format.value), given.value];
  const values = operand instanceof List && operand.kind === 'tuple' ? operand.items : [given];
  let used = 0;
  let length = template.length;
  const next = (): Traced => values[used++] ?? fail('the format needs more values');
  const named = (key: string): Traced => {
    if (!(operand instanceof Dict)) return expected('a dict for a format with names', operand);
    used = values.length;
    return operand.get(key) ?? fail(`the format names "${key}", which is not given`);
  };
  const text = scan(template).replace(
    PERCENT,
    (whole, key: string | undefined, flags: string, width = '0', precision: string | undefined, type: string) => {
      if (whole === '%%') return '%';
      const size = width === '*' ? asIndex(next().value) : Number(width);
      const places =
        precision === '*' ? Math.max(0, asIndex(next().value)) : precision === undefined ? precision : +precision;
      const left = flags.includes('-') || size < 0;
      const zeros = flags.includes('0') && !left && !'srac'.includes(type);
      const piece = convertPercent(key === undefined ? next() : named(key), format.mark === 'markup', {
        fill: zeros ? '0' : ' ',
        align: left ? '<' : zeros ? '=' : '>',
        sign: flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '',
        alternate: flags.includes('#'),
        width: Math.abs(size),
        grouping: '',
        precision: places,
        type,
      });
      length += piece.length;
      spend(length);
      return piece;
    },
  );
  const subscriptable =
    operand instanceof Dict || isList(operand) || operand instanceof Undefined || operand instanceof Bytes;
  return used < values.length && !subscriptable ? fail('the format does not use all of its values') : text;
}

function convertPercent(item: Traced, escapes: boolean, spec: Spec): string {
  const [{ value }, { type }] = [item, spec];
  if (/^[sra]$/.test(type)) {
    const text = convert(item, type);
    return formatText(escapes && (item.mark !== 'markup' || type !== 's') ? escapeText(text) : text, spec);
  }
  if (type === 'c') {
    const isCharacter = typeof value === 'string' && lengthOf(value) === 1;
    return pad('', isCharacter ? value : characterFor(asInteger(value)), spec);
  }
  if (/^[diu]$/.test(type)) return formatInt(typeof value === 'number' ? truncate(value) : asInteger(value), spec);
  if (/^[oxX]$/.test(type)) return formatInt(asInteger(value), spec);
  return /^[eEfFgG]$/.test(type) ? formatReal(asFloat(value), spec) : fail(`"%${type}" is not a format`);
}

/** `s`, `r` or `a`, as after `%` or `!`. */
export function convert(item: Traced, conversion: string): string {
  if (conversion === 's') return str(item.value);
  return conversion === 'r' ? reprItem(item) : reprItem(item).replace(/\P{ASCII}/gu, hexEscape);
}

/** Python's `format(value, specification)`. */
export function formatValue(value: Value, specification: string): string {
  if (specification === '') return str(value);
  if (value instanceof PyObject && value.format) return value.format(specification);
  const refuse = (): never => fail(`the format "${specification}" does not fit ${shown(value)}`, value);
  const [, fill, align, sign = '', alternate, zero, width = '0', grouping = '', precision, type = ''] =
    SPEC.exec(specification) ?? refuse();
  const isText = typeof value === 'string';
  const spec: Spec = {
    fill: fill ?? zero ?? ' ',
    align: align ?? (isText ? '<' : zero ? '=' : '>'),
    sign: sign === '-' ? '' : sign,
    alternate: alternate !== undefined,
    width: Number(width),
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
    type,
  };
  if (isText)
    return /^s?$/.test(type) && !(sign || alternate || grouping || align === '=') ? formatText(value, spec) : refuse();
  if (!isNumber(value)) return refuse();
  if (typeof value === 'number' || /^[eEfFgG%]$/.test(type)) {
    return /^[eEfFgGn%]?$/.test(type) ? formatReal(asFloat(value), spec) : refuse();
  }
  if (precision !== undefined || !/^[bcdnoxX]?$/.test(type) || (grouping === ',' && /[^d]/.test(type))) refuse();
  return type === 'c' ? pad('', characterFor(BigInt(value)), spec) : formatInt(BigInt(value), spec);
}

function characterFor(code: bigint): string {
  return code >= 0n && code <= 0x10ffffn ? String.fromCodePoint(Number(code)) : fail(`${code} is not a character`);
}

function formatText(text: string, spec: Spec): string {
  return pad('', spec.precision === undefined ? text : charactersOf(text).slice(0, spec.precision).join(''), spec);
}

function pad(prefix: string, body: string, { fill, align, width }: Spec): string {
  const missing = width && Math.max(0, width - prefix.length - lengthOf(body));
  if (align === '=') return prefix + repeat(fill, missing) + body;
  const before = align === '<' ? 0 : align === '>' ? missing : Math.floor(missing / 2);
  return repeat(fill, before) + prefix + body + repeat(fill, missing - before);
}

function padNumber(prefix: string, whole: string, rest: string, spec: Spec): string {
  if (!spec.grouping) return pad(prefix, whole + rest, spec);
  const size = RADIXES.has(spec.type) ? 4 : 3;
  const room = spec.align === '=' && spec.fill === '0' ? spec.width - prefix.length - rest.length : 0;
  const digits = scan(repeat('0', room - Math.floor((room - 1) / (size + 1)) - whole.length) + whole);
  const groups: string[] = [];
  for (let end = digits.length; end > 0; end -= size) groups.push(digits.slice(Math.max(0, end - size), end));
  return pad(prefix, groups.reverse().join(spec.grouping) + rest, spec);
}

function formatInt(value: bigint, spec: Spec): string {
  const radix = RADIXES.get(spec.type);
  const written = radix ? abs(value).toString(radix) : formatInteger(abs(value));
  const digits = repeat('0', (spec.precision ?? 0) - written.length) + written;
  const prefix = (value < 0n ? '-' : spec.sign) + (radix && spec.alternate ? `0${spec.type}` : '');
  return padNumber(prefix, spec.type === 'X' ? digits.toUpperCase() : digits, '', spec);
}

function formatReal(value: number, spec: Spec): string {
  const size = Math.abs(spec.type === '%' ? value * 100 : value);
  const digits = Number.isFinite(size) ? realDigits(size, spec) : formatFloat(size);
  const text = (/[EFG]/.test(spec.type) ? digits.toUpperCase() : digits) + (spec.type === '%' ? '%' : '');
  const whole = /^\d*/.exec(text)?.[0] ?? '';
  return padNumber(isNegative(value) ? '-' : spec.sign, whole, text.slice(whole.length), spec);
}

export function fixed(size: number, places: number): string {
  const digits = String(scaled(size, places)).padStart(places + 1, '0');
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

/** The digits with a point after the first, and the power of ten. */
function scientific(size: number, places: number): [digits: string, exponent: number] {
  let exponent = Number(size.toExponential(30).split('e')[1]);
  if (String(scaled(size, places - exponent)).length > places + 1) exponent++;
  const digits = String(scaled(size, places - exponent)).padEnd(places + 1, '0');
  return [places ? `${digits[0]}.${digits.slice(1)}` : digits, exponent];
}

function realDigits(size: number, { type, precision, alternate }: Spec): string {
  if (type === '' && precision === undefined) return formatFloat(size);
  const places = precision ?? 6;
  const pointed = (digits: string): string => (alternate && !digits.includes('.') ? `${digits}.` : digits);
  if (/[fF%]/.test(type)) return pointed(fixed(size, places));
  const general = !/[eE]/.test(type);
  const significant = general ? Math.max(places, 1) : places + 1;
  const [digits, exponent] = scientific(size, significant - 1);
  const trimmed = (text: string): string =>
    general && !alternate && text.includes('.') ? text.replace(/(?<!0)0+$/, '').replace(/\.$/, '') : pointed(text);
  if (general && exponent >= -4 && exponent < significant - Number(type === '')) {
    const plain = trimmed(fixed(size, significant - 1 - exponent));
    return type === '' && !plain.includes('.') ? `${plain}.0` : plain;
  }
  return `${trimmed(digits)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}
