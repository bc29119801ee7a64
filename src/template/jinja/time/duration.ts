import { callable } from '../library/objects.ts';
import { abs, divideToEven, exactRatio } from '../values/numbers.ts';
import { fail, isNumber, PyObject, type Traced, type Value } from '../values/value.ts';
import { DAY, divide, padded, SECOND } from './calendar.ts';

const LONGEST = 1_000_000_000n * DAY;

function rounded(top: bigint, bottom: bigint): Duration {
  const size = divideToEven(abs(top), abs(bottom) || fail('division by zero'));
  return new Duration(top < 0n === bottom < 0n ? size : -size);
}

/** Python's `timedelta`. */
export class Duration extends PyObject {
  readonly type = 'timedelta';
  readonly microseconds: bigint;

  constructor(microseconds: bigint) {
    super();
    this.microseconds = abs(microseconds) < LONGEST ? microseconds : fail('the span of time is too long');
  }

  private get parts(): { days: bigint; seconds: bigint; microseconds: bigint } {
    const [days, rest] = divide(this.microseconds, DAY);
    return { days, seconds: rest / SECOND, microseconds: rest % SECOND };
  }

  override attribute(name: string): Traced | undefined {
    if (name === 'total_seconds') return callable(() => ({ value: Number(this.microseconds) / 1e6 }));
    return name === 'days' || name === 'seconds' || name === 'microseconds' ? { value: this.parts[name] } : undefined;
  }

  override rank(): bigint {
    return this.microseconds;
  }

  override isTrue(): boolean {
    return this.microseconds !== 0n;
  }

  override operate(operator: string, other: Value, reflected: boolean): Value | undefined {
    const own = this.microseconds;
    if (other instanceof Duration) {
      const theirs = other.microseconds;
      if (operator === '+' || operator === '-') return new Duration(operator === '+' ? own + theirs : own - theirs);
      if (operator === '*' || operator === '**') return undefined;
      const [quotient, remainder] = divide(own, theirs || fail('division by zero'));
      return operator === '/' ? Number(own) / Number(theirs) : operator === '%' ? new Duration(remainder) : quotient;
    }
    if (!isNumber(other) || (reflected && operator !== '*')) return undefined;
    const [top, bottom] = typeof other === 'number' ? exactRatio(other) : [BigInt(other), 1n];
    if (operator === '*') return rounded(own * top, bottom);
    if (operator === '/') return rounded(own * bottom, top);
    const floors = operator === '//' && typeof other !== 'number';
    return floors ? new Duration(divide(own, top || fail('division by zero'))[0]) : undefined;
  }

  override repr(): string {
    const named = Object.entries(this.parts).flatMap(([name, count]) => (count ? `${name}=${count}` : []));
    return `datetime.timedelta(${named.join(', ') || 0})`;
  }

  override str(): string {
    const { days, seconds, microseconds } = this.parts;
    const fraction = microseconds ? `.${padded(microseconds, 6)}` : '';
    const clock = `${seconds / 3600n}:${padded((seconds / 60n) % 60n)}:${padded(seconds % 60n)}${fraction}`;
    return days ? `${days} day${abs(days) === 1n ? '' : 's'}, ${clock}` : clock;
  }
}
