import { badArgument, type Funcs, func } from '../func.ts';
import { readClock } from '../random.ts';
import type { Run } from '../run.ts';
import { formatDuration, HOUR, MILLISECOND, MINUTE, parseDuration, SECOND } from '../time/duration.ts';
import { elapsed, format, GoTime, shift, ZERO_TIME } from '../time/go-time.ts';
import { findZone, type Instant, UTC, unixSeconds } from '../time/instant.ts';
import { parseInstant } from '../time/layout.ts';
import { integerOf, typeOf, type Value } from '../value.ts';
import { orZero } from './convert.ts';

const HTML_DATE = '2006-01-02';
const DAY = 24n * HOUR;
const ROUND_UNITS = Object.entries({ y: 365n * DAY, mo: 30n * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND });

const dateInZone = func(['string', 'any', 'string'], formatInZone);
const dateModify = func(['string', 'time.Time'], (_run, change, time) => {
  const duration = parseDuration(change);
  return shift(time.instant, typeof duration === 'string' ? 0n : duration);
});
const mustDateModify = func(['string', 'time.Time'], (_run, change, time) =>
  shift(time.instant, must(parseDuration(change))),
);

export const dateFuncs: Funcs = {
  now: func([], (run) => new GoTime(now(run))),
  date: func(['string', 'any'], (run, layout, time) => formatInZone(run, layout, time, 'Local')),
  dateInZone,
  date_in_zone: dateInZone,
  htmlDate: func(['any'], (run, time) => formatInZone(run, HTML_DATE, time, 'Local')),
  htmlDateInZone: func(['any', 'string'], (run, time, zone) => formatInZone(run, HTML_DATE, time, zone)),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  toDate: func(['string', 'string'], (run, layout, text) => {
    const instant = parse(run, layout, text);
    return new GoTime(typeof instant === 'string' ? ZERO_TIME : instant);
  }),
  mustToDate: func(['string', 'string'], (run, layout, text) => new GoTime(must(parse(run, layout, text)))),
  unixEpoch: func(['time.Time'], (_run, time) => String(unixSeconds(time.instant))),
  ago: func(['any'], (run, time) => {
    const duration = elapsed(toInstant(run, time), now(run));
    return formatDuration(((duration + (duration < 0n ? -SECOND : SECOND) / 2n) / SECOND) * SECOND);
  }),
  // Sprig accepts only a string or an int64 here. A number from a values file is a float, so it counts as 0.
  duration: func(['any'], (_run, value) => {
    const seconds =
      typeof value === 'string' && /^[-+]?\d{1,19}$/.test(value) ? orZero(BigInt(value)) : onlyInt64(value);
    return formatDuration(BigInt.asIntN(64, seconds * SECOND));
  }),
  durationRound: func(['any'], (run, value) => {
    const parsed = typeof value === 'string' ? parseDuration(value) : onlyInt64(value);
    const duration =
      value instanceof GoTime ? elapsed(value.instant, now(run)) : typeof parsed === 'string' ? 0n : parsed;
    const size = duration < 0n ? -duration : duration;
    const [name, unit] = ROUND_UNITS.find(([, unit]) => size > unit) ?? [];
    return unit ? `${size / unit}${name}` : '0s';
  }),
};

function now(run: Run): Instant {
  run.budget.step(20);
  return { nanoseconds: BigInt(readClock(run)) * MILLISECOND, zone: UTC };
}

function onlyInt64(value: Value): bigint {
  return typeOf(value) === 'int64' ? (integerOf(value) as bigint) : 0n;
}

function must<T>(result: T | string): T {
  if (typeof result === 'string') throw badArgument(result);
  return result;
}

/**
 * Like Sprig, reads an integer as a Unix time. Any other value that is not a time, even a float, means the current
 * time.
 */
function toInstant(run: Run, time: Value): Instant {
  if (time instanceof GoTime) return time.instant;
  const isUnixTime = ['int', 'int32', 'int64'].includes(typeOf(time));
  return isUnixTime ? { nanoseconds: (integerOf(time) as bigint) * SECOND, zone: UTC } : now(run);
}

function formatInZone(run: Run, layout: string, time: Value, zone: string): string {
  if (zone !== 'Local' && zone !== 'UTC') run.budget.compute(0.2);
  return format(run, { ...toInstant(run, time), zone: findZone(zone) }, layout);
}

function parse(run: Run, layout: string, text: string): Instant | string {
  run.budget.step(200 + layout.length * 20);
  return layout.length > 1000 ? 'a layout is limited to 1000 characters' : parseInstant(layout, text);
}
