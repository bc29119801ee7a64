/** Dates, always in UTC and in English. Nothing here reads the clock. */

import { callable } from '../library/objects.ts';
import { type Builtins, bind, plain, REQUIRED } from '../library/signature.ts';
import { allocate } from '../meter.ts';
import { parseFloatText } from '../values/numbers.ts';
import { derived } from '../values/origin.ts';
import { shown, str } from '../values/print.ts';
import { asString, fail, PyObject, type Traced, type Value } from '../values/value.ts';

const DAY = 86_400;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const FIELDS = ['year', 'month', 'day', 'hour', 'minute', 'second'];
const FIELD_CODES = 'YmdHMS';
const SHORTHANDS = new Map(Object.entries({ F: '%Y-%m-%d', T: '%H:%M:%S', R: '%H:%M', D: '%m/%d/%y' }));
const STANDARD = '%Y-%m-%d %H:%M:%S';
const MAX_FORMAT_LENGTH = 100;

function padded(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}

function fieldsOf(seconds: number): number[] {
  const date = new Date(seconds * 1000);
  return [
    date.getUTCFullYear(),
    date.getUTCMonth() + 1,
    date.getUTCDate(),
    date.getUTCHours(),
    date.getUTCMinutes(),
    date.getUTCSeconds(),
  ];
}

function secondsOf([year = 1900, month = 1, day = 1, hour = 0, minute = 0, second = 0]: readonly number[]): number {
  return new Date(0).setUTCFullYear(year, month - 1, day) / 1000 + hour * 3600 + minute * 60 + second;
}

function formatTime(format: string, seconds: number): string {
  allocate(16 + format.length);
  const fields = fieldsOf(seconds);
  const [year = 0, month = 1, day = 1, hour = 0] = fields;
  if (!(year >= 1 && year <= 9999)) fail('the time is out of range');
  const weekday = new Date(seconds * 1000).getUTCDay();
  const codes = new Map<string, string | undefined>([
    ...fields.map((field, index) => [FIELD_CODES.charAt(index), padded(field)] as const),
    ...Object.entries({
      y: padded(year % 100),
      e: String(day).padStart(2),
      j: padded(Math.floor((seconds - secondsOf([year])) / DAY) + 1, 3),
      I: padded(hour % 12 || 12),
      p: hour < 12 ? 'AM' : 'PM',
      B: MONTHS[month - 1],
      b: MONTHS[month - 1]?.slice(0, 3),
      A: WEEKDAYS[weekday],
      a: WEEKDAYS[weekday]?.slice(0, 3),
      w: String(weekday),
      s: String(seconds),
      '%': '%',
    }),
  ]);
  return format.replace(/%(.?)/gs, (whole, code: string) => {
    const shorthand = SHORTHANDS.get(code);
    return shorthand
      ? formatTime(shorthand, seconds)
      : (codes.get(code) ?? fail(`"${whole}" is not supported in a time format`));
  });
}

function parseTime(text: string, format: string): number {
  const refuse = (): never => fail(`${shown(text)} is not a time of the form ${shown(format)}`);
  if (format.length > MAX_FORMAT_LENGTH) refuse();
  const fields = [1900, 1, 1, 0, 0, 0];
  let rest = text;
  const take = (pattern: RegExp): string => {
    const found = pattern.exec(rest)?.[0] ?? refuse();
    rest = rest.slice(found.length);
    return found;
  };
  for (const [piece, code] of format.matchAll(/%(.)|\s+|./gs)) {
    if (code === 'b' || code === 'B') {
      const name = take(/^[a-z]+/i).toLowerCase();
      fields[1] = MONTHS.findIndex((month) => month.slice(0, code === 'b' ? 3 : undefined).toLowerCase() === name) + 1;
    } else if (code) {
      if (!FIELD_CODES.includes(code)) fail(`"${piece}" is not supported in a time format`);
      fields[FIELD_CODES.indexOf(code)] = Number(take(code === 'Y' ? /^\d{4}/ : /^\d\d?/));
    } else if (piece.trim() === '') take(/^\s+/);
    else if (take(/^./s).toLowerCase() !== piece.toLowerCase()) refuse();
  }
  const seconds = secondsOf(fields);
  return rest === '' && fieldsOf(seconds).join() === fields.join() ? seconds : refuse();
}

abstract class Seconds extends PyObject {
  readonly seconds: number;

  constructor(seconds: number) {
    super();
    this.seconds = seconds;
  }

  override rank(): bigint {
    return BigInt(this.seconds);
  }
}

class Duration extends Seconds {
  readonly type = 'timedelta';

  private get days(): number {
    return Math.floor(this.seconds / DAY);
  }

  override attribute(name: string): Traced | undefined {
    if (name === 'total_seconds') return callable(() => ({ value: this.seconds }));
    if (name === 'days') return { value: BigInt(this.days) };
    return name === 'seconds' ? { value: BigInt(this.seconds - this.days * DAY) } : undefined;
  }

  override str(): string {
    const clock = formatTime('%T', this.seconds - this.days * DAY).replace(/^0/, '');
    return this.days ? `${this.days} day${Math.abs(this.days) === 1 ? '' : 's'}, ${clock}` : clock;
  }
}

class Moment extends Seconds {
  readonly type = 'datetime';

  override attribute(name: string): Traced | undefined {
    const { seconds } = this;
    if (name === 'timestamp') return callable(() => ({ value: seconds }));
    if (name === 'isoformat') return callable(() => ({ value: formatTime('%FT%T', seconds) }));
    if (name === 'strftime') {
      return callable((args) => {
        const [{ format }] = bind({ format: REQUIRED }, args);
        return derived(formatTime(asString(format.value), seconds), format);
      });
    }
    const field = fieldsOf(seconds)[FIELDS.indexOf(name)];
    return field === undefined ? undefined : { value: BigInt(field) };
  }

  override minus(other: Value): Value | undefined {
    return other instanceof Moment ? new Duration(this.seconds - other.seconds) : undefined;
  }

  override str(): string {
    return formatTime(STANDARD, this.seconds);
  }
}

export const DATE_FILTERS: Builtins = {
  to_datetime: plain(
    { format: STANDARD },
    (text, { format }) => new Moment(parseTime(asString(text), asString(format))),
  ),
  strftime: plain({ second: null, utc: false }, (format, { second }) => {
    if (second === null) fail('give it a time, since the same values must always give the same manifests');
    return formatTime(
      asString(format),
      Math.floor(parseFloatText(str(second)) ?? fail(`${shown(second)} is not a number of seconds`)),
    );
  }),
};
