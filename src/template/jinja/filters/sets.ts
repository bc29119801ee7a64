/** Ansible's filters that treat lists as sets, or combine several. */
import { joinDeps } from '../../trace.ts';
import { follow } from '../library/access.ts';
import { type Builtin, type Builtins, plain, REQUIRED, REST, traced } from '../library/signature.ts';
import { allocate, descend } from '../meter.ts';
import { operate } from '../values/arithmetic.ts';
import { contains, equals, truth } from '../values/compare.ts';
import { inHashOrder, type SetOperator } from '../values/hash-order.ts';
import { toFloat } from '../values/numbers.ts';
import { deepDeps, itemsOf, listOf, shallowDeps, under } from '../values/origin.ts';
import { asIndex, Dict, fail, hashOf, isSequence, List, type Traced, tupleOf, type Value } from '../values/value.ts';
import { arranged, folded } from './sequences.ts';

function isHashable(value: Value): boolean {
  if (value instanceof List) return value.kind === 'tuple' && descend(() => value.values().every(isHashable));
  return !(value instanceof Dict);
}

/** A set that can also hold lists and dicts, which Python cannot hash. */
class Members {
  private readonly hashes = new Set<unknown>();
  private readonly others: Value[] = [];

  constructor(items: readonly Traced[] = []) {
    for (const { value } of items) this.add(value);
  }

  has(value: Value): boolean {
    if (isHashable(value)) return this.hashes.has(hashOf(value));
    allocate(this.others.length / 4);
    return this.others.some((other) => equals(other, value));
  }

  /** Adds a value, and returns whether it was new. */
  add(value: Value): boolean {
    allocate(1);
    if (this.has(value)) return false;
    if (isHashable(value)) this.hashes.add(hashOf(value));
    else this.others.push(value);
    return true;
  }
}

/** Strings keep the order of their first appearance, since Python's order for them changes from run to run. */
function setOperation(operator: SetOperator, keeps: (inLeft: boolean, inRight: boolean) => boolean): Builtin {
  return traced({ b: REQUIRED }, (input, { b }) => {
    const [left, right] = [itemsOf(input), itemsOf(b)];
    const all = left.concat(right);
    const areHashable = all.every(({ value }) => isHashable(value));
    // If an item cannot be hashed, Ansible concatenates the two lists, which fails unless they have the same type.
    if (!areHashable && keeps(false, true)) operate('+', input, b);
    const hashed = areHashable ? inHashOrder(operator, left, right) : undefined;
    if (hashed) return arranged(hashed, deepDeps(input, b));
    const [inLeft, inRight, seen] = [new Members(left), new Members(right), new Members()];
    const isInRight = (value: Value): boolean =>
      areHashable || b.value instanceof List ? inRight.has(value) : contains(b.value, value);
    const kept = all.filter(({ value }) => keeps(inLeft.has(value), isInRight(value)) && seen.add(value));
    return arranged(kept, deepDeps(input, b));
  });
}

function covers(whole: Value, part: Value): boolean {
  const hashes = new Set(itemsOf({ value: whole }).map(({ value }) => hashOf(value)));
  return itemsOf({ value: part })
    .map(({ value }) => hashOf(value))
    .every((hash) => hashes.has(hash));
}

/** Every way to pick `length` items, where `allows` says which position may follow those picked so far. */
function picks(
  length: number,
  poolAt: (depth: number) => readonly Traced[],
  allows: (picked: number[], next: number) => boolean,
): Traced[] {
  if (length < 0) fail('the count cannot be negative');
  let rows: number[][] = [[]];
  for (let depth = 0; depth < length && rows.length; depth++) {
    const pool = poolAt(depth);
    allocate(1 + rows.length * pool.length * (depth + 2));
    rows = rows.flatMap((picked) =>
      [...pool.keys()].filter((next) => allows(picked, next)).map((next) => [...picked, next]),
    );
  }
  return rows.map((row) => ({
    value: new List(
      row.map((index, depth) => poolAt(depth)[index] as Traced),
      'tuple',
    ),
  }));
}

function zipped(lists: readonly Traced[], fill: Traced | undefined): Traced {
  const columns = lists.map(itemsOf);
  const lengths = columns.map((column) => column.length);
  const length = fill ? Math.max(...lengths) : Math.min(...lengths);
  const rows = Array.from({ length }, (_, index) =>
    tupleOf(...columns.map((column) => column[index] ?? (fill as Traced))),
  );
  return listOf(rows, lists.map(shallowDeps).reduce(joinDeps));
}

export function flatten(input: Traced, levels: number, skipsNulls: boolean): Traced {
  const flat = new List([]);
  const add = (list: Traced, depth: number): void => {
    flat.shape = joinDeps(flat.shape, shallowDeps(list));
    for (const item of itemsOf(list)) {
      allocate(1);
      if (skipsNulls && [null, 'None', 'null'].some((word) => equals(item.value, word))) {
        flat.shape = joinDeps(flat.shape, shallowDeps(item));
      } else if (isSequence(item.value) && depth < levels) descend(() => add(item, depth + 1));
      else flat.items.push(item);
    }
  };
  add(input, 0);
  return { value: flat };
}

export const SET_FILTERS: Builtins = {
  unique: traced({ case_sensitive: null, attribute: null }, (input, { case_sensitive, attribute }) => {
    const items = itemsOf(input);
    const keys = items.map((item) => follow(item, attribute.value).value);
    // With an item that has no hash, Ansible falls back on exact comparison.
    const exact = !keys.every(isHashable);
    if (exact && (case_sensitive.value === false || truth(attribute.value)))
      fail('it cannot compare lists or dicts in this way');
    const seen = new Members();
    const kept = items.filter((_, index) =>
      seen.add(exact ? (keys[index] as Value) : folded(keys[index] as Value, case_sensitive)),
    );
    return under(listOf(kept, deepDeps(input)), deepDeps(case_sensitive, attribute));
  }),
  union: setOperation('union', () => true),
  intersect: setOperation('intersect', (inLeft, inRight) => inLeft && inRight),
  difference: setOperation('difference', (inLeft, inRight) => inLeft && !inRight),
  symmetric_difference: setOperation('symmetric_difference', (inLeft, inRight) => inLeft !== inRight),
  flatten: traced({ levels: null, skip_nulls: true }, (input, { levels, skip_nulls }) =>
    under(
      flatten(
        input,
        levels.value === null ? Infinity : Math.trunc(toFloat(levels.value) ?? asIndex(levels.value)),
        truth(skip_nulls.value),
      ),
      deepDeps(levels, skip_nulls),
    ),
  ),
  zip: traced({ ...REST, strict: false }, (input, { strict }, { extra }) => {
    const lists = [input, ...extra.positional];
    if (truth(strict.value) && new Set(lists.map((list) => itemsOf(list).length)).size > 1)
      fail('the lists differ in length');
    return zipped(lists, undefined);
  }),
  zip_longest: traced({ ...REST, fillvalue: null }, (input, { fillvalue }, { extra }) =>
    zipped([input, ...extra.positional], fillvalue),
  ),
  product: traced({ ...REST, repeat: 1n }, (input, { repeat }, { extra }) => {
    const lists = [input, ...extra.positional];
    const pools = lists.map(itemsOf);
    const rows = picks(
      pools.length * asIndex(repeat.value),
      (depth) => pools[depth % pools.length] ?? [],
      () => true,
    );
    return listOf(rows, [...lists, repeat].map(shallowDeps).reduce(joinDeps));
  }),
  permutations: traced({ r: null }, (input, { r }) => {
    const pool = itemsOf(input);
    const rows = picks(
      r.value === null ? pool.length : asIndex(r.value),
      () => pool,
      (picked, next) => !picked.includes(next),
    );
    return listOf(rows, joinDeps(shallowDeps(input), deepDeps(r)));
  }),
  combinations: traced({ r: REQUIRED }, (input, { r }) => {
    const pool = itemsOf(input);
    const rows = picks(
      asIndex(r.value),
      () => pool,
      (picked, next) => next > (picked.at(-1) ?? -1),
    );
    return listOf(rows, joinDeps(shallowDeps(input), deepDeps(r)));
  }),
};

export const SET_TESTS: Builtins = {
  'subset issubset': plain({ b: REQUIRED }, (a, { b }) => covers(b, a)),
  'superset issuperset': plain({ b: REQUIRED }, (a, { b }) => covers(a, b)),
};
