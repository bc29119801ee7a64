import { Optional } from '@marcbachmann/cel-js';
import { chargeTurns } from '../../../data/cel.ts';
import { define, defineNamespace, type Library, refuse } from './library.ts';

/** Numbers, texts, timestamps and durations all compare by their `valueOf`. */
type Ordered = bigint | number | string;

/** A text that is the same for values that CEL takes as equal. */
function identityOf(value: unknown): string {
  chargeTurns(0.1);
  if (Array.isArray(value)) return `[${value.map(identityOf)}]`;
  const primitive = value?.valueOf() ?? null;
  if (typeof primitive === 'string') return JSON.stringify(primitive);
  if (typeof primitive !== 'object' || primitive === null) return String(primitive);
  const entries = primitive instanceof Map ? [...primitive] : Object.entries(primitive);
  return `{${entries.map(identityOf).sort()}}`;
}

function isSubset(part: unknown[], whole: unknown[]): boolean {
  const members = new Set(whole.map(identityOf));
  return part.every((item) => members.has(identityOf(item)));
}

function visited<T>(list: T[]): T[] {
  chargeTurns(list.length / 10);
  return list;
}

function extreme(name: string, beats: (a: Ordered, b: Ordered) => boolean): (list: Ordered[]) => Ordered {
  return (list) =>
    list.length
      ? visited(list).reduce((best, item) => (beats(item, best) ? item : best))
      : refuse(`${name} called on empty list`);
}

function sum(list: unknown[]): bigint | number {
  const numbers = visited(list);
  if (numbers.every((item) => typeof item === 'bigint')) return numbers.reduce((total, item) => total + item, 0n);
  if (numbers.every((item) => typeof item === 'number')) return numbers.reduce((total, item) => total + item, 0);
  throw new TypeError('only integers and doubles are summed here');
}

/** Kubernetes's list library, and cel-go's extensions for sets and optional items. */
export const collections: Library = (environment) => {
  defineNamespace(environment, 'sets');
  define(environment, {
    'list.isSorted(): bool': (list: Ordered[]) => visited(list).every((item, at) => !((list[at - 1] ?? item) > item)),
    'list.sum(): dyn': sum,
    'list.min(): dyn': extreme('min', (a, b) => a < b),
    'list.max(): dyn': extreme('max', (a, b) => a > b),
    'list.indexOf(dyn): int': (list: unknown[], item: unknown) =>
      BigInt(list.map(identityOf).indexOf(identityOf(item))),
    'list.lastIndexOf(dyn): int': (list: unknown[], item: unknown) =>
      BigInt(list.map(identityOf).lastIndexOf(identityOf(item))),
    'list.first(): optional<dyn>': (list: unknown[]) => Optional.of(list[0]),
    'list.last(): optional<dyn>': (list: unknown[]) => Optional.of(list.at(-1)),
    'setsNamespace.contains(list, list): bool': (_: unknown, a: unknown[], b: unknown[]) => isSubset(b, a),
    'setsNamespace.equivalent(list, list): bool': (_: unknown, a: unknown[], b: unknown[]) =>
      isSubset(a, b) && isSubset(b, a),
    'setsNamespace.intersects(list, list): bool': (_: unknown, a: unknown[], b: unknown[]) => {
      const members = new Set(a.map(identityOf));
      return b.some((item) => members.has(identityOf(item)));
    },
  });
};
