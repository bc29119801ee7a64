const INTEGER = /^([-+]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/i;
const DECIMAL_FLOAT = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const HEX_FLOAT = /^([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i;
/** Longer integers overflow in any base, and converting them is slow. */
const MAX_INTEGER_LENGTH = 400;

export const MAX_INT64 = 2n ** 63n - 1n;
export const MIN_INT64 = -(2n ** 63n);

/** An integer as Go source writes it: in any base, with underscores. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = (text.length < MAX_INTEGER_LENGTH && INTEGER.exec(text)) || [];
  if (!digits) return undefined;
  const magnitude = BigInt(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
  return sign === '-' ? -magnitude : magnitude;
}

/** Go's `strconv.ParseFloat`; nothing where that fails. */
export function parseFloat64(text: string): number | undefined {
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  const [, sign, whole, fraction = '', exponent] = HEX_FLOAT.exec(text) ?? [];
  const value = exponent
    ? Number(`${sign}1`) * Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length)
    : Number(DECIMAL_FLOAT.test(text) ? text : Number.NaN);
  return Number.isFinite(value) ? value : undefined;
}

/** The magnitude of a finite float as mantissa × 2^exponent. */
export function splitFloat(value: number): { mantissa: bigint; exponent: number } {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, Math.abs(value));
  const bits = view.getBigUint64(0);
  const biased = Number(bits >> 52n);
  return { mantissa: BigInt.asUintN(52, bits) | (biased ? 1n << 52n : 0n), exponent: Math.max(biased, 1) - 1075 };
}

/** 0.digits × 10^point, with no zero at the end. Zero has no digits. */
interface Digits {
  digits: string;
  point: number;
}

function shortestDigits(value: number): Digits {
  if (value === 0) return { digits: '', point: 0 };
  const [mantissa, exponent] = Math.abs(value).toExponential().split('e') as [string, string];
  return { digits: mantissa.replace('.', ''), point: Number(exponent) + 1 };
}

/** Rounds the exact value half to even, as Go does and `toFixed` does not. */
function roundedDigits(value: number, keep: (point: number) => number): Digits {
  if (value === 0) return { digits: '', point: 0 };
  const { mantissa, exponent } = splitFloat(value);
  const exact = exponent >= 0 ? mantissa << BigInt(exponent) : mantissa * 5n ** BigInt(-exponent);
  const length = String(exact).length;
  const point = length + Math.min(exponent, 0);
  const dropped = Math.max(0, length - keep(point));
  const unit = 10n ** BigInt(dropped);
  const [kept, twiceRest] = [exact / unit, (exact % unit) * 2n];
  const rounded = twiceRest > unit || (twiceRest === unit && kept % 2n === 1n) ? kept + 1n : kept;
  if (rounded === 0n) return { digits: '', point: 0 };
  const digits = String(rounded);
  return { digits: digits.replace(/0+$/, ''), point: point + digits.length + dropped - length };
}

function withExponent({ digits, point }: Digits, decimals: number): string {
  const exponent = digits ? point - 1 : 0;
  const fraction = decimals > 0 ? `.${digits.slice(1).padEnd(decimals, '0')}` : '';
  return `${digits[0] ?? 0}${fraction}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function withPoint({ digits, point }: Digits, decimals: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
  return decimals > 0 ? `${whole}.${fraction.padEnd(decimals, '0')}` : whole;
}

/** Go's `strconv.FormatFloat`. A precision of -1 gives the fewest digits that read back as the same float. */
export function formatFloat(value: number, format: 'e' | 'f' | 'g', precision = -1): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const shortest = precision < 0;
  if (shortest && format !== 'e' && Number.isInteger(value) && Math.abs(value) < 1e6) return sign + Math.abs(value);
  const significant = format === 'e' ? precision + 1 : precision || 1;
  const number = shortest
    ? shortestDigits(value)
    : roundedDigits(value, (point) => (format === 'f' ? point + precision : significant));
  const { digits, point } = number;
  if (format === 'e') return sign + withExponent(number, shortest ? digits.length - 1 : precision);
  if (format === 'f') return sign + withPoint(number, shortest ? digits.length - point : precision);
  const exponent = point - 1;
  const useExponent = exponent < -4 || exponent >= (shortest ? 6 : significant);
  return sign + (useExponent ? withExponent(number, digits.length - 1) : withPoint(number, digits.length - point));
}
