import { type Func, type Funcs, func } from '../func.ts';
import type { Run } from '../run.ts';
import { MAX_INT64, MIN_INT64 } from '../text/number.ts';
import { GoStruct, int64, SizedInt, type Value } from '../value.ts';
import { formatDuration, HOUR, MILLISECOND, MINUTE, SECOND } from './duration.ts';
import { type Instant, instantOf, readInstant, UTC, unixSeconds, type ZonedTime } from './instant.ts';
import { formatInstant, MONTHS, WEEKDAYS } from './layout.ts';

const STRING_LAYOUT = '2006-01-02 15:04:05.999999999 -0700 MST';
const JSON_LAYOUT = '2006-01-02T15:04:05.999999999Z07:00';

export const ZERO_TIME: Instant = { nanoseconds: -62_135_596_800n * SECOND, zone: UTC };

/** Go's `time.Time`. */
export class GoTime extends GoStruct {
  constructor(readonly instant: Instant) {
    super('time.Time', [], {
      methods: timeMethods,
      text: () => formatInstant(instant, STRING_LAYOUT),
      json: () => formatInstant(instant, JSON_LAYOUT),
    });
  }
}

export function shift({ nanoseconds, zone }: Instant, duration: bigint): GoTime {
  return new GoTime({ nanoseconds: nanoseconds + duration, zone });
}

/** As in Go, a longer time than a duration can hold is the longest duration. */
export function elapsed(from: Instant, to: Instant): bigint {
  const duration = to.nanoseconds - from.nanoseconds;
  if (duration === BigInt.asIntN(64, duration)) return duration;
  return duration > 0n ? MAX_INT64 : MIN_INT64;
}

export function format(run: Run, instant: Instant, layout: string): string {
  run.budget.step(200 + layout.length * 4);
  return formatInstant(instant, layout);
}

function self(run: Run): Instant {
  run.budget.step(100);
  return (run.receiver.value as GoTime).instant;
}

function part(read: (reading: ZonedTime) => Value): Func {
  return func([], (run) => read(readInstant(self(run))));
}

function withOther(compare: (duration: bigint) => Value): Func {
  return func(['time.Time'], (run, other) => compare(elapsed(other.instant, self(run))));
}

function named(value: number, type: string, text = ''): SizedInt {
  return new SizedInt(BigInt(value), 'int', { type, text, methods: { String: func([], () => text) } });
}

function goDuration(duration: bigint): SizedInt {
  const text = formatDuration(duration);
  const counted = (unit: bigint): Func =>
    func([], () => Number(duration / unit) + Number(duration % unit) / Number(unit));
  const methods = {
    String: func([], () => text),
    Hours: counted(HOUR),
    Minutes: counted(MINUTE),
    Seconds: counted(SECOND),
    Milliseconds: func([], () => int64(duration / MILLISECOND)),
    Nanoseconds: func([], () => int64(duration)),
  };
  return new SizedInt(duration, 'int64', { type: 'time.Duration', text, methods });
}

const inUtc = func([], (run) => new GoTime({ ...self(run), zone: UTC }));

const timeMethods: Funcs = {
  Year: part(({ year }) => BigInt(year)),
  Month: part(({ month }) => named(month, 'time.Month', MONTHS[month - 1])),
  Day: part(({ day }) => BigInt(day)),
  Hour: part(({ hour }) => BigInt(hour)),
  Minute: part(({ minute }) => BigInt(minute)),
  Second: part(({ second }) => BigInt(second)),
  Nanosecond: part(({ nanosecond }) => BigInt(nanosecond)),
  Weekday: part(({ weekday }) => named(weekday, 'time.Weekday', WEEKDAYS[weekday])),
  YearDay: part(({ yearDay }) => BigInt(yearDay)),
  Unix: func([], (run) => int64(unixSeconds(self(run)))),
  UnixMilli: func([], (run) => int64(self(run).nanoseconds / MILLISECOND)),
  UnixMicro: func([], (run) => int64(self(run).nanoseconds / 1000n)),
  UnixNano: func([], (run) => int64(self(run).nanoseconds)),
  IsZero: func([], (run) => self(run).nanoseconds === ZERO_TIME.nanoseconds),
  UTC: inUtc,
  Local: inUtc,
  String: func([], (run) => format(run, self(run), STRING_LAYOUT)),
  Format: func(['string'], (run, layout) => format(run, self(run), layout)),
  Add: func(['int64'], (run, duration) => shift(self(run), duration)),
  AddDate: func(['int', 'int', 'int'], (run, years, months, days) => {
    const instant = self(run);
    const time = readInstant(instant);
    const moved = { ...time, year: time.year + years, month: time.month + months, day: time.day + days };
    return new GoTime(instantOf(moved, instant.zone));
  }),
  Truncate: func(['int64'], (run, unit) => {
    const instant = self(run);
    return shift(instant, unit > 0n ? -((instant.nanoseconds - ZERO_TIME.nanoseconds) % unit) : 0n);
  }),
  Sub: withOther(goDuration),
  Before: withOther((duration) => duration < 0n),
  After: withOther((duration) => duration > 0n),
  Equal: withOther((duration) => duration === 0n),
  Compare: withOther((duration) => BigInt(Math.sign(Number(duration)))),
};
