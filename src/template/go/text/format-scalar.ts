import { hex as hexCoder } from '@scure/base';
import { escapedByte, isAscii, toBytes } from '../../byte-string.ts';
import { formatFloat, splitFloat } from './number.ts';
import { isPrintable, isRune, quote, quoteCharacter } from './quote.ts';

/** One `%` directive of a format. */
export interface Directive {
  verb: string;
  plus?: boolean;
  minus?: boolean;
  sharp?: boolean;
  space?: boolean;
  zero?: boolean;
  /** `%+v`, which names the fields of structs. */
  named?: boolean;
  /** `%#v`, which prints Go syntax. */
  goSyntax?: boolean;
  width?: number;
  precision?: number;
}

const BASES = new Map(Object.entries({ v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 }));

export function pad(text: string, { width, minus, zero }: Directive): string {
  if (!width) return text;
  const missing = Math.max(0, width - (isAscii(text) ? text.length : [...text].length));
  return minus ? text + ' '.repeat(missing) : (zero ? '0' : ' ').repeat(missing) + text;
}

function signOf(negative: boolean, { plus, space }: Directive): string {
  return negative ? '-' : plus ? '+' : space ? ' ' : '';
}

/** This and the formatters below return undefined if the verb does not apply to the type. */
export function formatInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, sharp, precision, width = 0 } = directive;
  const spaced = { ...directive, zero: false };
  const char = isRune(Number(value)) ? String.fromCodePoint(Number(value)) : '\ufffd';
  if (verb === 'c') return pad(char, directive);
  if (verb === 'q') return pad(quoteCharacter(char, !!directive.plus), directive);
  if (verb === 'U') {
    const code = BigInt.asUintN(64, value).toString(16).toUpperCase();
    const shown = sharp && isRune(Number(value)) && isPrintable(Number(value)) ? ` '${char}'` : '';
    return pad(`U+${code.padStart(Math.max(4, precision ?? 0), '0')}${shown}`, spaced);
  }
  const base = BASES.get(verb);
  if (!base) return undefined;
  if (precision === 0 && value === 0n) return pad('', spaced);
  const sign = signOf(value < 0n, directive);
  const least = precision ?? (directive.zero && !directive.minus ? width - sign.length : 0);
  let digits = (value < 0n ? -value : value).toString(base).padStart(least, '0');
  if (sharp) digits = (base === 2 ? '0b' : base === 16 ? '0x' : base === 8 && digits[0] !== '0' ? '0' : '') + digits;
  return pad(sign + (verb === 'O' ? `0o${digits}` : verb === 'X' ? digits.toUpperCase() : digits), spaced);
}

export function formatReal(value: number, directive: Directive): string | undefined {
  const { verb, width = 0 } = directive;
  if (!'vbgGxXfFeE'.includes(verb)) return undefined;
  const spaced = { ...directive, zero: false };
  if (Number.isNaN(value)) return pad(`${signOf(false, directive)}NaN`, spaced);
  const sign = signOf(value < 0 || Object.is(value, -0), directive);
  if (!Number.isFinite(value)) return pad(`${sign || '+'}Inf`, spaced);
  const digits = formatMagnitude(Math.abs(value), directive);
  const text = 'GXE'.includes(verb) ? digits.toUpperCase() : digits;
  return pad(sign + (directive.zero && !directive.minus ? text.padStart(width - sign.length, '0') : text), spaced);
}

function formatMagnitude(value: number, { verb, precision, sharp }: Directive): string {
  const format = verb === 'v' ? 'g' : verb.toLowerCase();
  if (format === 'b') {
    const { mantissa, exponent } = splitFloat(value);
    return `${mantissa}p${exponent < 0 ? '' : '+'}${exponent}`;
  }
  const text =
    format === 'x'
      ? formatHexFloat(value, precision)
      : formatFloat(value, format as 'e' | 'f' | 'g', precision ?? (format === 'g' ? -1 : 6));
  if (!sharp) return text;
  // `#` keeps the point, and for %g and %x the zeros after it.
  const [, mantissa = '', tail] = (format === 'x' ? /^([^p]*)(.*)$/ : /^([^e]*)(.*)$/).exec(text) ?? [];
  const shown = mantissa === '0' ? 1 : mantissa.replace('.', '').replace(/^0+/, '').length;
  const wanted = format === 'g' || verb === 'x' ? (precision ?? 6) : 0;
  return `${mantissa}${mantissa.includes('.') ? '' : '.'}${'0'.repeat(Math.max(0, wanted - shown))}${tail}`;
}

function formatHexFloat(value: number, precision: number | undefined): string {
  const split = splitFloat(value);
  const shift = 53 - split.mantissa.toString(2).length;
  let mantissa = split.mantissa << BigInt(shift);
  let exponent = value ? split.exponent + 52 - shift : 0;
  if (precision !== undefined && precision < 13) {
    const unit = 1n << BigInt(52 - 4 * precision);
    mantissa = ((mantissa + unit / 2n - 1n + ((mantissa / unit) & 1n)) / unit) * unit;
    if (mantissa >> 53n) [mantissa, exponent] = [mantissa >> 1n, exponent + 1];
  }
  const digits = mantissa.toString(16);
  const fraction = digits
    .slice(1)
    .replace(/0+$/, '')
    .padEnd(precision ?? 0, '0');
  const power = `${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
  return `0x${digits[0]}${fraction && '.'}${fraction}p${power}`;
}

export function formatString(value: string, directive: Directive): string | undefined {
  const { verb, precision, sharp, space } = directive;
  if (verb === 'x' || verb === 'X') {
    const pairs = hexCoder.encode(toBytes(value).subarray(0, precision));
    const prefix = sharp && pairs ? '0x' : '';
    const text = prefix + (space ? pairs.replace(/..(?!$)/g, `$& ${prefix}`) : pairs);
    return pad(verb === 'X' ? text.toUpperCase() : text, directive);
  }
  const text = precision === undefined ? value : [...value.slice(0, 2 * precision)].slice(0, precision).join('');
  if (verb === 's' || (verb === 'v' && !directive.goSyntax)) return pad(text, directive);
  if (verb !== 'q' && verb !== 'v') return undefined;
  return pad(sharp && canBackquote(text) ? `\`${text}\`` : quote(text, directive.plus), directive);
}

function canBackquote(text: string): boolean {
  for (const char of text) {
    const code = char.codePointAt(0) as number;
    if ((code < 32 && char !== '\t') || '`\x7f\ufeff'.includes(char) || escapedByte(code)) return false;
  }
  return true;
}
