/** `strftime` as on Linux in the C locale, with its flags and widths. */
import { allocate } from '../meter.ts';
import { repeat } from '../values/characters.ts';
import { type CalendarTime, divide, isoWeek, MONTHS, readTime, SECOND, WEEKDAYS } from './calendar.ts';

const DIRECTIVE = /%([-_0^#]*)(\d*)[EO]?(.?)/gs;
const SHORTHANDS = new Map(
  Object.entries({
    c: '%a %b %e %H:%M:%S %Y',
    D: '%m/%d/%y',
    F: '%Y-%m-%d',
    r: '%I:%M:%S %p',
    R: '%H:%M',
    T: '%H:%M:%S',
    x: '%m/%d/%y',
    X: '%H:%M:%S',
  }),
);

type Padded = [value: number, width: number, fill?: string];

const CODES = new Map<string, (time: CalendarTime) => string | undefined | Padded>(
  Object.entries({
    a: ({ weekday }) => WEEKDAYS[weekday]?.slice(0, 3),
    A: ({ weekday }) => WEEKDAYS[weekday],
    b: ({ month }) => MONTHS[month - 1]?.slice(0, 3),
    B: ({ month }) => MONTHS[month - 1],
    C: ({ year }) => [Math.floor(year / 100), 2],
    d: ({ day }) => [day, 2],
    e: ({ day }) => [day, 2, ' '],
    g: (time) => [isoWeek(time)[0] % 100, 2],
    G: (time) => [isoWeek(time)[0], 4],
    h: ({ month }) => MONTHS[month - 1]?.slice(0, 3),
    H: ({ hour }) => [hour, 2],
    I: ({ hour }) => [hour % 12 || 12, 2],
    j: ({ dayOfYear }) => [dayOfYear + 1, 3],
    k: ({ hour }) => [hour, 2, ' '],
    l: ({ hour }) => [hour % 12 || 12, 2, ' '],
    m: ({ month }) => [month, 2],
    M: ({ minute }) => [minute, 2],
    n: () => '\n',
    p: ({ hour }) => (hour < 12 ? 'AM' : 'PM'),
    P: ({ hour }) => (hour < 12 ? 'am' : 'pm'),
    S: ({ second }) => [second, 2],
    t: () => '\t',
    u: ({ weekday }) => [weekday + 1, 1],
    U: ({ dayOfYear, weekday }) => [Math.floor((dayOfYear + 7 - ((weekday + 1) % 7)) / 7), 2],
    V: (time) => [isoWeek(time)[1], 2],
    w: ({ weekday }) => [(weekday + 1) % 7, 1],
    W: ({ dayOfYear, weekday }) => [Math.floor((dayOfYear + 7 - weekday) / 7), 2],
    y: ({ year }) => [year % 100, 2],
    Y: ({ year }) => [year, 4],
    '%': () => '%',
  } satisfies Record<string, (time: CalendarTime) => string | undefined | Padded>),
);

function inCase(text: string, code: string, flags: string): string {
  if (code === 'P' || (flags.includes('#') && /[pZ]/.test(code))) return text.toLowerCase();
  return flags.includes('^') || (flags.includes('#') && /[aAbBh]/.test(code)) ? text.toUpperCase() : text;
}

/** `zone` gives `%z` and `%Z`. A code that means nothing is printed as it stands. */
export function formatTime(format: string, time: bigint, zone: { z: string; Z: string }): string {
  allocate(format.length * 2);
  const reading = readTime(time);
  return format.replace(DIRECTIVE, (whole, flags: string, width: string, code: string) => {
    const shorthand = SHORTHANDS.get(code);
    const own = code === 'z' || code === 'Z' ? zone[code] : code === 's' ? String(divide(time, SECOND)[0]) : undefined;
    const piece = (shorthand && formatTime(shorthand, time, zone)) ?? own ?? CODES.get(code)?.(reading) ?? whole;
    const [value, usualWidth, usualFill = '0'] = typeof piece === 'string' ? [piece, 0, ' '] : piece;
    const style = flags.replace(/[#^]/g, '').at(-1);
    const text = inCase(String(value), code, flags);
    const size = Math.max(Number(width), style === '-' ? 0 : usualWidth);
    return repeat(style === undefined ? usualFill : style === '0' ? '0' : ' ', size - text.length) + text;
  });
}
