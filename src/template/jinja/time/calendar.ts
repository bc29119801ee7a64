/** The Gregorian calendar from year 1 to 9999. A time is a count of microseconds since 1970 on the wall clock. */
import { step } from '../meter.ts';
import { fail } from '../values/value.ts';

export const SECOND = 1_000_000n;
export const DAY = 86_400n * SECOND;
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
export const FIELD_NAMES = ['year', 'month', 'day', 'hour', 'minute', 'second', 'microsecond'] as const;

export type Fields = Record<(typeof FIELD_NAMES)[number], number>;

export interface CalendarTime extends Fields {
  /** Monday is 0. */
  weekday: number;
  /** The first of January is 0. */
  dayOfYear: number;
}

/** Rounds down, and leaves a remainder with the sign of the divisor. */
export function divide(top: bigint, bottom: bigint): [quotient: bigint, remainder: bigint] {
  const remainder = ((top % bottom) + bottom) % bottom;
  return [(top - remainder) / bottom, remainder];
}

/** Days since 1970. A day past the end of its month runs on into the next. */
export function daysOf(year: number, month: number, day: number): number {
  return new Date(0).setUTCFullYear(year, month - 1, day) / 86_400_000;
}

export function weekdayOf(days: number): number {
  return (((days + 3) % 7) + 7) % 7;
}

export function readTime(time: bigint): CalendarTime {
  step(16);
  const [seconds, microseconds] = divide(time, SECOND);
  const date = new Date(Number(seconds) * 1000);
  const year = date.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) fail('the time lies outside the years 1 to 9999');
  const days = Number(divide(time, DAY)[0]);
  return {
    year,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    microsecond: Number(microseconds),
    weekday: weekdayOf(days),
    dayOfYear: days - daysOf(year, 1, 1),
  };
}

/** Fails where the calendar has no such day, or the day no such time. */
export function timeOf(fields: Fields): bigint {
  const { year, month, day, hour, minute, second, microsecond } = fields;
  const refuse = (): never => fail(`there is no time ${year}-${month}-${day} ${hour}:${minute}:${second}`);
  const seconds = daysOf(year, month, day) * 86_400 + hour * 3600 + minute * 60 + second;
  if (!Number.isSafeInteger(seconds) || !Number.isSafeInteger(microsecond)) refuse();
  const time = BigInt(seconds) * SECOND + BigInt(microsecond);
  const read = readTime(time);
  return FIELD_NAMES.every((name) => read[name] === fields[name]) ? time : refuse();
}

/** A week of ISO 8601 belongs to the year of its Thursday. */
export function isoWeek({ year, month, day, weekday }: CalendarTime): [year: number, week: number] {
  const thursday = daysOf(year, month, day) + 3 - weekday;
  const owner = new Date(thursday * 86_400_000).getUTCFullYear();
  return [owner, Math.floor((thursday - daysOf(owner, 1, 1)) / 7) + 1];
}

export function padded(number: number | bigint, width = 2): string {
  return String(number).padStart(width, '0');
}

/** Seconds east of UTC, as in `+05:30`. */
export function formatOffset(offset: number, separator: string): string {
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, ...(size % 60 ? [size % 60] : [])];
  return (offset < 0 ? '-' : '+') + parts.map((part) => padded(part)).join(separator);
}
