/** Python's `strptime` in the C locale, and YAML's timestamps. */
import { step } from '../meter.ts';
import { shown } from '../values/print.ts';
import { fail } from '../values/value.ts';
import { DAY, daysOf, MONTHS, readTime, timeOf, WEEKDAYS, weekdayOf } from './calendar.ts';
import { Moment } from './moment.ts';

const MAX_LENGTH = 200;
const SHORTHANDS = new Map(
  Object.entries({
    c: '%a %b %d %H:%M:%S %Y',
    r: '%I:%M:%S %p',
    R: '%H:%M',
    T: '%H:%M:%S',
    x: '%m/%d/%y',
    X: '%H:%M:%S',
  }),
);
/** Codes that are read like another. */
const SYNONYMS = new Map(Object.entries({ e: 'd', h: 'b', k: 'H', l: 'I', P: 'p' }));
const WEEK = '5[0-3]|[0-4]?\\d';
const PATTERNS = new Map(
  Object.entries({
    a: WEEKDAYS.map((name) => name.slice(0, 3)).join('|'),
    A: WEEKDAYS.join('|'),
    b: MONTHS.map((name) => name.slice(0, 3)).join('|'),
    B: MONTHS.join('|'),
    d: '3[01]|[12]\\d|[0 ]?[1-9]',
    f: '\\d{1,6}',
    G: '\\d{4}',
    H: '2[0-3]|[01 ]?\\d',
    I: '1[0-2]|[0 ]?[1-9]',
    j: '36[0-6]|3[0-5]\\d|[12]\\d\\d|0?[1-9]\\d|0{0,2}[1-9]',
    m: '1[0-2]|0?[1-9]',
    M: '[0-5]?\\d',
    p: 'am|pm',
    S: '6[01]|[0-5]?\\d',
    u: '[1-7]',
    U: WEEK,
    V: '5[0-3]|0[1-9]|[1-4]?\\d',
    w: '[0-6]',
    W: WEEK,
    y: '\\d\\d',
    Y: '\\d{4}',
    z: '[-+]\\d\\d(?::[0-5]\\d(?::[0-5]\\d)?|[0-5]\\d(?:[0-5]\\d)?)|Z',
    Z: 'utc|gmt',
  }),
);

type Found = Partial<Record<string, string>>;

function patternFor(format: string): RegExp {
  const seen = new Set<string>();
  const spelled = format.replace(/%(.)/gs, (whole, code: string) => SHORTHANDS.get(code) ?? whole);
  const source = spelled.replace(/%(.?)|(\s+)|[^\w\s]/gs, (piece, written?: string, blank?: string) => {
    if (written === undefined || written === '%') return blank ? '\\s+' : `\\${piece.charAt(0)}`;
    const code = SYNONYMS.get(written) ?? written;
    if (seen.has(code)) fail(`"${piece}" stands twice in the time format`);
    seen.add(code);
    return `(?<${code}>${PATTERNS.get(code) ?? fail(`"${piece}" has no meaning in a format that reads a time`)})`;
  });
  return new RegExp(`^${source}`, 'i');
}

function positionOf(names: readonly string[], start: string): number {
  return names.findIndex((name) => name.toLowerCase().startsWith(start.toLowerCase()));
}

function weekdayIn({ a, A, u, w }: Found): number | undefined {
  const name = a ?? A;
  const number = u ?? w;
  return name ? positionOf(WEEKDAYS, name) : number ? (Number(number) + 6) % 7 : undefined;
}

/** Days since 1970, where the day is given by its place in a year or in a week. */
function countedDay(found: Found, year: number): number | undefined {
  const { j, G, V, U, W } = found;
  const weekday = weekdayIn(found);
  if (G || V) {
    if (!G || !V || j || weekday === undefined) return fail('"%G" and "%V" go only with each other and a weekday');
    const fourth = daysOf(Number(G), 1, 4);
    return fourth - weekdayOf(fourth) + (Number(V) - 1) * 7 + weekday;
  }
  const first = daysOf(year, 1, 1);
  if (j) return first + Number(j) - 1;
  if (weekday === undefined || !(U ?? W)) return undefined;
  const shift = Number(W === undefined);
  const [week, lead] = [Number(W ?? U), (weekdayOf(first) + shift) % 7];
  return first + ((weekday + shift) % 7) + (week === 0 ? -lead : ((7 - lead) % 7) + (week - 1) * 7);
}

/** Seconds east of UTC, from `Z`, `-5`, `+05:30` or `+0530`. */
function readOffset(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [hours = 0, minutes = 0, seconds = 0] = text.match(/\d\d?/g)?.map(Number) ?? [];
  const size = hours * 3600 + minutes * 60 + seconds;
  return size >= 86_400 ? fail(`${text} is not the offset of a time zone`) : text.startsWith('-') ? -size : size;
}

function microsecondsIn(fraction = ''): number {
  return Number(fraction.slice(0, 6).padEnd(6, '0'));
}

export function parseTime(text: string, format: string): Moment {
  step(500 + format.length * 20);
  const match = Math.max(text.length, format.length) <= MAX_LENGTH ? patternFor(format).exec(text) : null;
  if (match?.[0] !== text) return fail(`${shown(text)} is not a time of the form ${shown(format)}`);
  const found: Found = match.groups ?? {};
  const { Y, y, m = 1, b, B, d = 1, H = 0, I, p, M = 0, S = 0 } = found;
  const year = Y ? Number(Y) : y ? Number(y) + (Number(y) < 69 ? 2000 : 1900) : 1900;
  const monthName = b ?? B;
  const counted = countedDay(found, year);
  const time = timeOf({
    ...(counted === undefined
      ? { year, month: monthName ? positionOf(MONTHS, monthName) + 1 : Number(m), day: Number(d) }
      : readTime(BigInt(counted) * DAY)),
    hour: I ? (Number(I) % 12) + (p?.toLowerCase() === 'pm' ? 12 : 0) : Number(H),
    minute: Number(M),
    second: Number(S),
    microsecond: microsecondsIn(found.f),
  });
  return new Moment('datetime', time, readOffset(found.z));
}

/** From the parts that `matchPythonTimestamp` finds. */
export function timestampOf(parts: readonly (string | undefined)[]): Moment {
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = parts.map((part) => Number(part ?? 0));
  const time = timeOf({ year, month, day, hour, minute, second, microsecond: microsecondsIn(parts[6]) });
  return new Moment(parts[3] ? 'datetime' : 'date', time, readOffset(parts[7]));
}
