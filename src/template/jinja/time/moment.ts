import { type Builtins, plain, REQUIRED, tableOf } from '../library/signature.ts';
import { lengthOf, scan } from '../values/characters.ts';
import { abs, asFloat, divideToEven, exactRatio } from '../values/numbers.ts';
import { shown } from '../values/print.ts';
import { asIndex, asString, fail, List, PyObject, type Traced, Undefined, type Value } from '../values/value.ts';
import { DAY, divide, FIELD_NAMES, formatOffset, isoWeek, padded, readTime, SECOND, timeOf } from './calendar.ts';
import { Duration } from './duration.ts';
import { formatTime } from './format.ts';

type Kind = 'date' | 'time' | 'datetime';

/** How many characters of `12:00:00.000000` each `timespec` keeps. */
const PRECISIONS = new Map<Value, number>(
  Object.entries({ hours: 2, minutes: 5, seconds: 8, milliseconds: 12, microseconds: 15 }),
);

/** Python's `date`, `time` or `datetime`. One without an offset counts as UTC where a zone is needed. */
export class Moment extends PyObject {
  readonly type: Kind;
  readonly time: bigint;
  /** Seconds east of UTC. */
  readonly offset: number | undefined;

  /** Drops the part of `time` that the kind does not have. */
  constructor(type: Kind, time: bigint, offset?: number) {
    super();
    readTime(time);
    const sinceMidnight = divide(time, DAY)[1];
    this.type = type;
    this.time = type === 'date' ? time - sinceMidnight : type === 'time' ? sinceMidnight : time;
    this.offset = type === 'datetime' ? offset : undefined;
  }

  get fieldNames(): (typeof FIELD_NAMES)[number][] {
    return FIELD_NAMES.slice(this.type === 'time' ? 3 : 0, this.type === 'date' ? 3 : undefined);
  }

  override get family(): string {
    return this.offset === undefined ? this.type : 'datetime with a zone';
  }

  override rank(): bigint {
    return this.time - BigInt(this.offset ?? 0) * SECOND;
  }

  override attribute(name: string): Traced | undefined {
    const field = this.fieldNames.find((one) => one === name);
    if (field) return { value: BigInt(readTime(this.time)[field]) };
    return name === 'tzinfo' && this.type !== 'date' && this.offset === undefined ? { value: null } : undefined;
  }

  override operate(operator: string, other: Value, reflected: boolean): Value | undefined {
    if (this.type === 'time') return undefined;
    if (other instanceof Moment) {
      return operator === '-' && other.family === this.family ? new Duration(this.rank() - other.rank()) : undefined;
    }
    if (!(other instanceof Duration) || (operator !== '+' && (operator !== '-' || reflected))) return undefined;
    const change = this.type === 'date' ? divide(other.microseconds, DAY)[0] * DAY : other.microseconds;
    return new Moment(this.type, operator === '+' ? this.time + change : this.time - change, this.offset);
  }

  override format(format: string): string {
    const { offset } = this;
    const zone = (separator: string): string => (offset === undefined ? '' : formatOffset(offset, separator));
    const microseconds = padded(readTime(this.time).microsecond, 6);
    const rest = scan(format).replace(/%(:z|.)/gs, (whole, code) =>
      code === 'f' ? microseconds : code === ':z' ? zone(':') : whole,
    );
    const name = offset === undefined ? '' : `UTC${offset ? zone(':') : ''}`;
    return formatTime(rest, this.time, { z: zone(''), Z: name });
  }

  isoFormat(separator = 'T', precision: number = this.time % SECOND ? 15 : 8): string {
    const [day, clock] = [this.format('%F'), this.format('%T.%f').slice(0, precision)];
    return this.type === 'date' ? day : this.type === 'time' ? clock : day + separator + clock + this.format('%:z');
  }

  override str(): string {
    return this.isoFormat(' ');
  }

  override repr(): string {
    const reading = readTime(this.time);
    const isLeftOut = (name: string): boolean =>
      !reading.microsecond && (name === 'microsecond' || (name === 'second' && !reading.second));
    const fields = this.fieldNames.filter((name) => !isLeftOut(name)).map((name) => reading[name]);
    const zone = this.offset ? `(${new Duration(BigInt(this.offset) * SECOND).repr()})` : '.utc';
    return `datetime.${this.type}(${fields.join(', ')}${this.offset === undefined ? '' : `, tzinfo=datetime.timezone${zone}`})`;
  }
}

function method(answer: (moment: Moment) => Value): Builtins[string] {
  return plain({}, (moment) => answer(moment as Moment));
}

const UNCHANGED = new Undefined('the argument was not given');

const COMMON_METHODS: Builtins = {
  strftime: plain({ format: REQUIRED }, (moment, { format }) => (moment as Moment).format(asString(format))),
  isoformat: plain({ sep: 'T', timespec: 'auto' }, (moment, { sep, timespec }) => {
    if (lengthOf(asString(sep)) !== 1) fail('the separator must be one character');
    if (timespec !== 'auto' && !PRECISIONS.has(timespec))
      fail(`${shown(timespec)} is not a precision such as "seconds"`);
    return (moment as Moment).isoFormat(asString(sep), PRECISIONS.get(timespec));
  }),
  replace: plain(Object.fromEntries([...FIELD_NAMES, 'tzinfo'].map((name) => [name, UNCHANGED])), (value, args) => {
    const { type, time, offset, fieldNames } = value as Moment;
    const fields = readTime(time);
    for (const name of FIELD_NAMES.filter((one) => args[one] !== UNCHANGED)) {
      fields[name] = fieldNames.includes(name) ? asIndex(args[name] ?? null) : fail(`a ${type} has no ${name}`);
    }
    if (args.tzinfo !== null && args.tzinfo !== UNCHANGED) fail('tzinfo can only be none');
    return new Moment(type, timeOf(fields), args.tzinfo === null ? undefined : offset);
  }),
};

const DAY_METHODS: Builtins = {
  weekday: method(({ time }) => BigInt(readTime(time).weekday)),
  isoweekday: method(({ time }) => BigInt(readTime(time).weekday + 1)),
  isocalendar: method(({ time }) => {
    const reading = readTime(time);
    return List.of([...isoWeek(reading), reading.weekday + 1].map(BigInt), 'tuple');
  }),
  toordinal: method(({ time }) => divide(time, DAY)[0] + 719_163n),
  ctime: method((moment) => moment.format('%c')),
  'fromtimestamp utcfromtimestamp': plain({ timestamp: REQUIRED }, (moment, { timestamp }) => {
    const [top, bottom] = exactRatio(asFloat(timestamp));
    return new Moment((moment as Moment).type, divideToEven(abs(top) * SECOND, bottom) * (top < 0n ? -1n : 1n));
  }),
};

const INSTANT_METHODS: Builtins = {
  date: method(({ time }) => new Moment('date', time)),
  time: method(({ time }) => new Moment('time', time)),
  timestamp: method((moment) => Number(moment.rank()) / 1e6),
  astimezone: method((moment) => new Moment('datetime', moment.rank(), 0)),
  utcoffset: method(({ offset }) => (offset === undefined ? null : new Duration(BigInt(offset) * SECOND))),
};

export const MOMENT_METHODS: Record<Kind, ReturnType<typeof tableOf>> = {
  time: tableOf(COMMON_METHODS),
  date: tableOf(COMMON_METHODS, DAY_METHODS),
  datetime: tableOf(COMMON_METHODS, DAY_METHODS, INSTANT_METHODS),
};
