import { SECOND } from './duration.ts';

interface Zone {
  /** The abbreviation and the seconds east of UTC that hold at a Unix time. */
  at(seconds: number): { name: string; offset: number };
}

export interface Instant {
  /** Since 1970. */
  nanoseconds: bigint;
  zone: Zone;
}

/** What the clock and calendar of a zone show. Months count from 1. */
export interface WallTime {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  nanosecond: number;
}

/** The Gregorian calendar repeats every 400 years. Shifting by whole cycles lets us handle years that `Date` cannot. */
const CYCLE = { years: 400, seconds: 146_097 * 86_400 };

export function fixedZone(name: string, offset: number): Zone {
  return { at: () => ({ name, offset }) };
}

/** UTC also serves as the local zone, so that a render does not depend on the machine. */
export const UTC: Zone = fixedZone('UTC', 0);

export function unixSeconds({ nanoseconds }: Instant): bigint {
  return nanoseconds / SECOND - (nanoseconds % SECOND < 0n ? 1n : 0n);
}

export type ZonedTime = WallTime & { weekday: number; yearDay: number; name: string; offset: number };

export function readInstant(instant: Instant): ZonedTime {
  const seconds = unixSeconds(instant);
  const { name, offset } = instant.zone.at(Number(seconds));
  const cycles = seconds / BigInt(CYCLE.seconds);
  const date = new Date((Number(seconds % BigInt(CYCLE.seconds)) + offset) * 1000);
  return {
    year: date.getUTCFullYear() + Number(cycles) * CYCLE.years,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    nanosecond: Number(instant.nanoseconds - seconds * SECOND),
    weekday: date.getUTCDay(),
    yearDay: Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 1)) / 86_400_000) + 1,
    name,
    offset,
  };
}

/** Parts past their range carry over, so the 32nd of January is the 1st of February. */
export function instantOf({ year, month, day, hour, minute, second, nanosecond }: WallTime, zone: Zone): Instant {
  const months = year * 12 + month - 1;
  const cycles = Math.floor(months / 12 / CYCLE.years) - 5;
  const firstDay = Date.UTC(2000, ((months % 4800) + 4800) % 4800, 1) / 1000 + cycles * CYCLE.seconds;
  const wall = firstDay + (day - 1) * 86_400 + hour * 3600 + minute * 60 + second;
  const { offset } = zone.at(wall - zone.at(wall).offset);
  return { nanoseconds: BigInt(wall - offset) * SECOND + BigInt(nanosecond), zone };
}

const zones = new Map<string, Zone>();

/** A zone of the IANA database, from the platform's own copy. An unknown one is UTC, as in Sprig. */
export function findZone(name: string): Zone {
  // Go looks for a file with the zone's name, so case matters, and an offset such as `+01:00` is not a zone.
  if (!/^[A-Z]/.test(name) || name === 'UTC' || name === 'Local') return UTC;
  try {
    const zone = zones.get(name) ?? platformZone(name);
    zones.set(name, zone);
    return zone;
  } catch {
    return UTC;
  }
}

/** Each locale knows the abbreviations of its own region only. The database has dropped GST and SGT. */
const ABBREVIATING_LOCALES = ['en-US', 'en-GB', 'en-AU', 'en-IN', 'en-ZA', 'en-NZ', 'en-CA', 'en-HK', 'ja-JP'];

function platformZone(timeZone: string): Zone {
  const offsets = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  const names = new Map<number, string>();
  const zonePart = (format: Intl.DateTimeFormat, date: Date): string =>
    format.formatToParts(date).find(({ type }) => type === 'timeZoneName')?.value ?? '';
  return {
    at(seconds) {
      const date = new Date(Math.max(-8e12, Math.min(8e12, seconds)) * 1000);
      const [, sign = '+', hours = '00', minutes = '00', rest = '0'] =
        /([-+])(\d+):(\d+)(?::(\d+))?/.exec(zonePart(offsets, date)) ?? [];
      const offset = Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(rest));
      for (const locale of names.has(offset) ? [] : ABBREVIATING_LOCALES) {
        const name = zonePart(new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'short' }), date);
        if (!names.has(offset) && /^(?!GST|SGT)[A-Z]+$/.test(name)) names.set(offset, name);
      }
      if (!names.has(offset)) names.set(offset, sign + hours + (minutes === '00' ? '' : minutes));
      return { name: names.get(offset) as string, offset };
    },
  };
}
