import { MAX_INT64, MIN_INT64 } from '../text/number.ts';
import { quote } from '../text/quote.ts';

/** Durations count nanoseconds. */
export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const UNITS = new Map(
  Object.entries({
    ns: 1n,
    us: 1000n,
    '\u00b5s': 1000n,
    '\u03bcs': 1000n,
    ms: MILLISECOND,
    s: SECOND,
    m: MINUTE,
    h: HOUR,
  }),
);

/** Go's `time.ParseDuration`: the duration, or what is wrong with the text. */
export function parseDuration(text: string): bigint | string {
  const invalid = `time: invalid duration ${quote(text)}`;
  const unsigned = text.replace(/^[-+]/, '');
  if (unsigned === '0') return 0n;
  if (!unsigned || unsigned.length > 1000) return invalid;
  let total = 0n;
  for (const [, whole = '', fraction = '', name = ''] of unsigned.matchAll(/(?!$)(\d*)(?:\.(\d*))?([^\d.]*)/g)) {
    if (!whole && !fraction) return invalid;
    const unit = UNITS.get(name);
    if (!unit) return `time: ${name ? `unknown unit ${quote(name)}` : 'missing unit'} in duration ${quote(text)}`;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
  }
  const signed = text.startsWith('-') ? -total : total;
  return signed > MAX_INT64 || signed < MIN_INT64 ? invalid : signed;
}

export function formatDuration(duration: bigint): string {
  if (duration < 0n) return `-${formatDuration(-duration)}`;
  if (duration === 0n) return '0s';
  if (duration < 1000n) return `${duration}ns`;
  if (duration < MILLISECOND) return `${decimal(duration, 3)}\u00b5s`;
  if (duration < SECOND) return `${decimal(duration, 6)}ms`;
  const hours = duration >= HOUR ? `${duration / HOUR}h` : '';
  const minutes = duration >= MINUTE ? `${(duration % HOUR) / MINUTE}m` : '';
  return `${hours}${minutes}${decimal(duration % MINUTE, 9)}s`;
}

function decimal(value: bigint, places: number): string {
  const digits = String(value).padStart(places + 1, '0');
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, '');
}
