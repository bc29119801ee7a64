/** What makes CEL from an untrusted schema safe to run: a meter on its loops, and a `matches` that never backtracks. */
import type { Environment } from '@marcbachmann/cel-js';

export const CEL_STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const CALL = new RegExp(`${CEL_STRING.source}|\\.\\s*(all|exists|exists_one|map|filter|matches)\\s*\\(`, 'g');
/** How many items a sum may copy, and how many characters count as an item, for the price of a turn. */
const ITEMS_PER_TURN = 10;

/** The loop turns so far. Once they pass the limit, no loop can be evaluated. */
export class Meter {
  private turns = 0;

  constructor(private readonly limit: number) {}

  get exhausted(): boolean {
    return this.turns > this.limit;
  }

  /** Runs an expression that `guardCel` rewrote. `data` is all that it can read. */
  run<T>(source: string, data: unknown, evaluate: () => T): T {
    let price: number | undefined;
    charge = (turns) => {
      price ??= priceOfTurn(source, data);
      this.turns += turns * price;
      if (this.exhausted) throw new RangeError('too many turns');
    };
    return evaluate();
  }
}

/** The library gives its functions no context. */
let charge: (turns: number) => void;

/** For a function that does the work of several turns. It throws once the running expression's meter is exhausted. */
export function chargeTurns(turns: number): void {
  charge(turns);
}

/** Adds the functions that `guardCel` calls. */
export function withGuards(environment: Environment, matches: (text: string, pattern: string) => boolean): Environment {
  const metered = (collection: Map<unknown, unknown> | unknown[]): unknown => {
    charge(1 + (Array.isArray(collection) ? collection.length : collection.size || 0));
    return collection;
  };
  return environment
    .registerFunction('list.metered(): dyn', metered)
    .registerFunction('map.metered(): dyn', metered)
    .registerFunction('string.linearMatches(string): bool', matches);
}

/** The library's own `matches` cannot be replaced, so calls of it are. */
export function guardCel(source: string): string {
  return source.replace(CALL, (token, method?: string) =>
    method === 'matches' ? '.linearMatches(' : method ? `.metered()${token}` : token,
  );
}

/** In a turn, each sum of a chain may copy the longest list once more than the sum before it. */
function priceOfTurn(source: string, data: unknown): number {
  const sums = source.replace(CEL_STRING, '').split('+').length - 1;
  return sums ? 1 + (sums * sums * sizeOf(data)) / ITEMS_PER_TURN : 1;
}

const SIZES = new WeakMap<object, number>();

/** The length of the longest list or text within a value. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length / ITEMS_PER_TURN;
  if (!(value instanceof Map || Array.isArray(value))) return 0;
  let size = SIZES.get(value);
  if (size === undefined) {
    const members: unknown[] = [...value.values()];
    size = members.reduce((longest: number, member) => Math.max(longest, sizeOf(member)), members.length);
    SIZES.set(value, size);
  }
  return size;
}
