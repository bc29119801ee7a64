interface CronField {
  name: string;
  min: number;
  max: number;
  /** The names that may stand for numbers, starting with that of `min`. */
  words?: string[];
}

const FIELDS: CronField[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of the month', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'day of the week', min: 0, max: 6, words: 'sun mon tue wed thu fri sat'.split(' ') },
];

const DESCRIPTOR = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/;
const EVERY = /^@every [-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h))+)$/;

function isValidPart(part: string, { min, max, words = [] }: CronField): boolean {
  const [range = '', step = '1', ...extra] = part.split('/');
  if (extra.length || !/^\+?0*[1-9]\d*$/.test(step)) return false;
  if (/^[*?](-|$)/.test(range)) return true;
  const numbers = range.split('-').map((text) => {
    const word = words.indexOf(text.toLowerCase());
    return word >= 0 ? min + word : /^\+?\d+$/.test(text) ? Number(text) : Number.NaN;
  });
  const [start = Number.NaN, end = start] = numbers;
  return numbers.length <= 2 && min <= start && start <= end && end <= max;
}

/** Why a schedule without a time zone is invalid, or undefined where it is valid. */
export function explainSchedule(schedule: string): string | undefined {
  if (schedule.startsWith('@')) {
    return DESCRIPTOR.test(schedule) || EVERY.test(schedule)
      ? undefined
      : 'is not a shorthand such as @daily or @every 5m';
  }
  const texts = schedule.trim().split(/\s+/);
  if (texts.length !== FIELDS.length)
    return 'must have five fields: minute, hour, day of the month, month, day of the week';
  for (const [index, field] of FIELDS.entries()) {
    const bad = texts[index]?.split(',').find((part) => part && !isValidPart(part, field));
    if (bad) return `has "${bad}" as its ${field.name}, which goes from ${field.min} to ${field.max}`;
  }
  return undefined;
}
