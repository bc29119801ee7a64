import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { decodeText } from '../../../data/text.ts';
import { formatFloat } from '../../../template/go/index.ts';
import { define, type Library, refuse } from './library.ts';
import { Address, Prefix } from './network.ts';
import { toDuration } from './text.ts';

/** The CEL package's own functions of these names read other texts than Go's do, and cannot be replaced. */
export const REPLACED_CONVERSIONS = ['int', 'duration', 'string'];

/** The name under which `conversions` defines one of them. */
export function goName(name: string): string {
  return `go_${name}`;
}

function toInt(value: unknown): bigint {
  if (value instanceof Date) return BigInt(Math.floor(value.getTime() / 1000));
  const plain = value instanceof UnsignedInt ? value.value : typeof value === 'number' ? Math.trunc(value) : value;
  if (typeof plain !== 'string' && typeof plain !== 'number' && typeof plain !== 'bigint')
    throw new TypeError('no int');
  const isReadable = typeof plain === 'string' ? /^[-+]?\d{1,100}$/.test(plain) : Number.isFinite(Number(plain));
  const integer = isReadable ? BigInt(plain) : undefined;
  if (integer !== undefined && BigInt.asIntN(64, integer) === integer) return integer;
  return refuse('int() cannot read the value as a whole number');
}

function toText(value: unknown): string {
  if (typeof value === 'number') return formatFloat(value, 'g');
  if (value instanceof Date) return value.toISOString().replace(/\.?0*Z$/, 'Z');
  if (value instanceof Uint8Array) return decodeText(value, { encoding: 'utf-8' });
  const isPrintable = [Address, Prefix, Duration, UnsignedInt].some((type) => value instanceof type);
  if (typeof value === 'object' && !isPrintable) throw new TypeError('no string');
  return String(value);
}

export const conversions: Library = (environment) => {
  define(environment, {
    'go_int(dyn): int': toInt,
    'go_string(dyn): string': toText,
    'go_duration(dyn): google.protobuf.Duration': (value: unknown) =>
      value instanceof Duration
        ? value
        : (toDuration(String(value)) ?? refuse('duration() cannot read the value as a duration')),
  });
};
