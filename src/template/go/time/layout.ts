import { quote } from '../text/quote.ts';
import { fixedZone, type Instant, instantOf, readInstant, UTC, type WallTime, type ZonedTime } from './instant.ts';

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** The elements of Go's layouts, which spell out one reference time: Mon Jan 2 15:04:05 MST 2006. */
const ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:00|00)?|[.,](?:0+|9+)(?!\d))/;

/** For each number: its part of the time, its width and padding, and its range. */
const NUMBERS = new Map<
  string,
  [part: keyof WallTime | 'yearDay', width: number, padding: string, least: number, most: number]
>([
  ['2006', ['year', 4, '0', 0, 9999]],
  ['06', ['year', 2, '0', 0, 99]],
  ['01', ['month', 2, '0', 1, 12]],
  ['1', ['month', 2, '', 1, 12]],
  ['02', ['day', 2, '0', 0, 99]],
  ['_2', ['day', 2, ' ', 0, 99]],
  ['2', ['day', 2, '', 0, 99]],
  ['002', ['yearDay', 3, '0', 0, 999]],
  ['__2', ['yearDay', 3, ' ', 0, 999]],
  ['15', ['hour', 2, '0', 0, 23]],
  ['03', ['hour', 2, '0', 0, 12]],
  ['3', ['hour', 2, '', 0, 12]],
  ['04', ['minute', 2, '0', 0, 59]],
  ['4', ['minute', 2, '', 0, 59]],
  ['05', ['second', 2, '0', 0, 59]],
  ['5', ['second', 2, '', 0, 59]],
]);

export function formatInstant(instant: Instant, layout: string): string {
  const reading = readInstant(instant);
  return layout
    .split(ELEMENT)
    .map((piece, index) => (index % 2 ? formatElement(piece, reading) : piece))
    .join('');
}

function formatElement(element: string, time: ZonedTime): string {
  const [part, width = 0, padding] = NUMBERS.get(element) ?? [];
  if (part) {
    const number =
      element === '06' ? Math.abs(time.year) % 100 : element.endsWith('3') ? time.hour % 12 || 12 : time[part];
    return (number < 0 ? '-' : '') + String(Math.abs(number)).padStart(width, padding);
  }
  const name = element.startsWith('Jan') ? MONTHS[time.month - 1] : element.startsWith('Mon') && WEEKDAYS[time.weekday];
  if (name) return element.length === 3 ? name.slice(0, 3) : name;
  if (element === 'PM' || element === 'pm')
    return time.hour < 12 ? element.replace('P', 'A').replace('p', 'a') : element;
  if (element === 'MST') return time.name || formatElement('-0700', time);
  if (/^[.,]/.test(element)) {
    const fraction =
      element[0] +
      String(time.nanosecond)
        .padStart(9, '0')
        .slice(0, element.length - 1);
    return element[1] === '9' ? fraction.replace(/[.,]?0*$/, '') : fraction;
  }
  if (element.startsWith('Z') && !time.offset) return 'Z';
  const size = Math.abs(time.offset);
  const parts = [size / 3600, (size / 60) % 60, size % 60].map((number) => String(Math.floor(number)).padStart(2, '0'));
  return (time.offset < 0 ? '-' : '+') + element.slice(1).replace(/\d\d/g, () => parts.shift() as string);
}

/** Go's `time.Parse`: the instant, or what is wrong with the text. */
export function parseInstant(layout: string, text: string): Instant | string {
  const time = { year: 0, month: 1, day: 1, hour: 0, minute: 0, second: 0, nanosecond: 0, yearDay: -1 };
  const pieces = layout.split(ELEMENT);
  let zone = UTC;
  let hasOffset = false;
  let half = '';
  let rest = text;
  let outOfRange = '';

  function take(pattern: RegExp): string | undefined {
    const [found] = pattern.exec(rest) ?? [];
    rest = rest.slice(found?.length);
    return found;
  }

  function takeFraction(pattern: RegExp): boolean {
    const fraction = take(pattern);
    if (fraction) time.nanosecond = Number(fraction.slice(1, 10).padEnd(9, '0'));
    return fraction !== undefined;
  }

  function readElement(element: string, next: string | undefined): boolean {
    const [part, width, padding, least = 0, most = 0] = NUMBERS.get(element) ?? [];
    if (part) {
      const digits = take(
        new RegExp(
          padding === '0' && element !== '15' ? `^\\d{${width}}` : `^${padding === ' ' ? ' *' : ''}\\d{1,${width}}`,
        ),
      );
      if (!digits) return false;
      time[part] = Number(digits) + (element === '06' ? (Number(digits) < 69 ? 2000 : 1900) : 0);
      if (Number(digits) < least || Number(digits) > most) outOfRange = part;
      // Seconds may have a fraction that the layout does not mention.
      if (part === 'second' && !/^[.,]/.test(next ?? '')) takeFraction(/^[.,]\d+/);
      return true;
    }
    if (/^(Jan|Mon)/.test(element)) {
      const names = element.startsWith('Jan') ? MONTHS : WEEKDAYS;
      const index = names.findIndex((name) =>
        take(new RegExp(`^${element.length === 3 ? name.slice(0, 3) : name}`, 'i')),
      );
      if (names === MONTHS) time.month = index + 1;
      return index !== -1;
    }
    if (element === 'PM' || element === 'pm') {
      half = take(element === 'PM' ? /^[AP]M/ : /^[ap]m/)?.toUpperCase() ?? '';
      return half !== '';
    }
    if (/^[.,]9/.test(element)) return takeFraction(/^[.,]\d+/) || true;
    if (/^[.,]/.test(element)) return takeFraction(new RegExp(`^[.,]\\d{${element.length - 1}}`));
    return readZone(element);
  }

  function readZone(element: string): boolean {
    if (element === 'MST') {
      const name = take(/^(?:UTC|[A-Z]{3,4}T(?![A-Z])|[A-Z]{3}(?![A-Z])|[-+]\d+)/);
      if (name && !(hasOffset && name === 'UTC')) zone = fixedZone(name, zone.at(0).offset);
      return name !== undefined;
    }
    if (element.startsWith('Z') && take(/^Z/)) return true;
    const written = take(new RegExp(`^[-+]${element.slice(1).replace(/\d/g, '\\d')}`));
    const [hours = 0, minutes = 0, seconds = 0] = written?.match(/\d\d/g)?.map(Number) ?? [];
    const offset = (written?.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
    if (hours > 24) outOfRange = 'time zone offset hour';
    if (offset) zone = fixedZone('', offset);
    hasOffset = true;
    return written !== undefined;
  }

  // A space in the layout stands for any run of spaces, and for none at the end of the text.
  const readLiteral = (literal: string): boolean =>
    take(new RegExp(`^${literal.replace(/[^\w ]/g, '\\$&').replace(/ +/g, '(?: +|$)')}`)) !== undefined;

  const heading = `parsing time ${quote(text)}`;
  for (const [index, piece] of pieces.entries()) {
    const before = rest;
    const isRead = index % 2 ? readElement(piece, pieces[index + 2]) : readLiteral(piece);
    if (outOfRange) return `${heading}: ${outOfRange} out of range`;
    if (!isRead) return `${heading} as ${quote(layout)}: cannot parse ${quote(before)} as ${quote(piece)}`;
  }
  if (rest) return `${heading}: extra text: ${quote(rest)}`;
  if (half) time.hour = half === 'PM' ? (time.hour % 12) + 12 : time.hour % 12;
  const byYearDay = time.yearDay >= 0;
  const instant = instantOf(byYearDay ? { ...time, month: 1, day: time.yearDay } : time, zone);
  const { day, year } = readInstant(instant);
  if (byYearDay) return year === time.year ? instant : `${heading}: day-of-year out of range`;
  return day === time.day ? instant : `${heading}: day out of range`;
}
