import { type Deps, joinDeps } from '../../trace.ts';
import { checkDepth } from '../depth.ts';
import { badArgument, type Func, type Funcs, tracedFunc } from '../func.ts';
import { presenceOf } from '../presence.ts';
import type { Run } from '../run.ts';
import { allDeps, chosenBy, derive, inherit, type Traced, traced } from '../traced.ts';
import { ANY, ANY_MAP, GoList, GoMap, ITEMS_PER_COLLECTION, isTrue, typeOf, type Value } from '../value.ts';
import { toText } from './convert.ts';
import { withMustTwins } from './lists.ts';

export const dictFuncs: Funcs = {
  dict: tracedFunc(['...any'], (run, items) => {
    const map = new GoMap();
    for (let index = 0; index < items.length; index += 2) {
      const key = items[index] as Traced;
      const keyDeps = allDeps(run.whole(key));
      map.entries.set(toText(key.value), chosenBy(items[index + 1] ?? traced(''), keyDeps));
      map.absent = joinDeps(map.absent, keyDeps);
    }
    map.shape = map.absent;
    return traced(map);
  }),
  get: tracedFunc(['map', 'string'], (run, map, key) => {
    const found = findBy(run, map, key);
    return found.value === undefined ? derive('', found) : (found as Traced);
  }),
  hasKey: tracedFunc(['map', 'string'], (run, map, key) => {
    const found = findBy(run, map, key);
    return traced(found.value !== undefined, presenceOf(found));
  }),
  set: tracedFunc(['map', 'string', 'any'], (run, map, key, item) => {
    if (map.value.isNil) throw badArgument('assignment to entry in nil map');
    run.store(map.value, key.value, item, run.condition(key));
    return map;
  }),
  unset: tracedFunc(['map', 'string'], (run, map, key) => {
    if (run.find(map, key.value).value !== undefined) run.store(map.value, key.value, undefined, run.condition(key));
    return map;
  }),
  pluck: tracedFunc(['string', '...map'], (run, key, maps) => {
    const found = maps.map((map) => findBy(run, map, key));
    const list = new GoList(found.filter(({ value }) => value !== undefined) as Traced[]);
    for (const item of found) list.shape = joinDeps(list.shape, presenceOf(item));
    return traced(list);
  }),
  dig: tracedFunc(['...any'], dig),
  // In Go, `keys` and `values` return their results in a random order.
  keys: tracedFunc(['...map'], (run, maps) => {
    const keys = maps.flatMap((map) => run.entries(map).map(([key, item]) => traced(key, presenceOf(item))));
    const list = new GoList(keys, '[]string');
    for (const map of maps) list.shape = joinDeps(list.shape, run.condition(map));
    return traced(list);
  }),
  values: tracedFunc(['map'], (run, map) =>
    traced(Object.assign(new GoList(run.entries(map).map(([, item]) => item)), { shape: run.condition(map) })),
  ),
  pick: tracedFunc(['map', '...string'], (run, map, keys) => {
    const picked = new GoMap();
    for (const key of keys) {
      const found = findBy(run, map, key);
      if (found.value === undefined) picked.absent = joinDeps(picked.absent, allDeps(found));
      else picked.entries.set(key.value, found as Traced);
      picked.shape = joinDeps(picked.shape, presenceOf(found));
    }
    return traced(picked);
  }),
  omit: tracedFunc(['map', '...string'], (run, map, keys) => {
    const kept = copyOfMap(run, map.value, ANY_MAP);
    for (const key of keys) kept.entries.delete(key.value);
    return chosenBy(derive(kept, map), allDeps(run.wholeOfAll(keys)));
  }),
  ...withMustTwins({
    merge: merger(false),
    mergeOverwrite: merger(true),
    deepCopy: tracedFunc(['any'], (run, item) => {
      if (item.value === null) throw badArgument('reflect: call of reflect.Value.Type on zero Value');
      return deepCopy(run, item, 0);
    }),
  }),
};

function findBy(run: Run, map: Traced<GoMap>, key: Traced<string>): Traced<Value | undefined> {
  return chosenBy(run.find(map, key.value), run.condition(key));
}

/** dig KEY... DEFAULT MAP */
function dig(run: Run, args: Traced[]): Traced {
  if (args.length < 3) throw badArgument('dig needs at least three arguments');
  const assertType = ({ value }: Traced, type: string): void => {
    if (typeOf(value) === type) return;
    throw badArgument(`interface conversion: ${ANY} is ${value === null ? 'nil' : typeOf(value)}, not ${type}`);
  };
  const keys = args.slice(0, -2);
  let holder = args.at(-1) as Traced;
  assertType(holder, ANY_MAP);
  for (const key of keys) assertType(key, 'string');
  for (const key of keys) {
    assertType(holder, ANY_MAP);
    const found = findBy(run, holder as Traced<GoMap>, key as Traced<string>);
    if (found.value === undefined) return inherit(args.at(-2) as Traced, found);
    holder = found as Traced;
  }
  return holder;
}

/**
 * The copy keeps the original's places in the values, so that reads of the copy are recorded as reads of those values.
 */
function copyOfMap(run: Run, map: GoMap, type: string): GoMap {
  run.budget.allocate(ITEMS_PER_COLLECTION + map.entries.size);
  const copy = new GoMap(new Map(map.entries), type, type === map.type ? map.methods : undefined);
  copy.places = map.places;
  copy.shape = map.shape;
  copy.absent = map.absent;
  return copy;
}

function deepCopy(run: Run, item: Traced, depth: number): Traced {
  const { value } = item;
  if (value instanceof GoMap) {
    checkDepth(depth);
    const copy = copyOfMap(run, value, value.type);
    copy.isNil = value.isNil;
    for (const [key, member] of value.entries) {
      if (typeof member.value === 'object') copy.entries.set(key, deepCopy(run, member, depth + 1));
    }
    return derive(copy, item);
  }
  if (!(value instanceof GoList) || !value.items.length) return item;
  checkDepth(depth);
  run.budget.allocate(ITEMS_PER_COLLECTION + value.items.length);
  const items = value.items.map((member) => deepCopy(run, member, depth + 1));
  return derive(
    Object.assign(new GoList(items, value.type, value.methods), { places: value.places, shape: value.shape }),
    item,
  );
}

function merger(overwrite: boolean): Func {
  return tracedFunc(['map', '...map'], (run, first, sources) => {
    const target = first.value.isNil && sources.some(({ value }) => !value.isNil) ? derive(new GoMap(), first) : first;
    for (const source of sources) mergeInto(run, target, source, overwrite, 0);
    return target;
  });
}

/**
 * What the mergo library does. The target changes in place, and takes the source's maps without copying them.
 * `false`, `0` and `""` in the target count as missing.
 */
function mergeInto(run: Run, target: Traced<GoMap>, source: Traced<GoMap>, overwrite: boolean, depth: number): void {
  checkDepth(depth);
  for (const [key, given] of run.entries(source)) {
    const held = run.find(target, key);
    if (held.value instanceof GoMap && given.value instanceof GoMap && !held.value.isNil) {
      mergeInto(run, held as Traced<GoMap>, given as Traced<GoMap>, overwrite, depth + 1);
      if (isTrue(held.value)) continue;
    }
    const emptiness: Deps = overwrite ? undefined : run.condition(held);
    const replaces = overwrite || (given.value !== null && !isTrue(held.value));
    if (replaces && target.value.entries.get(key) !== given) run.store(target.value, key, chosenBy(given, emptiness));
  }
  run.noteMerge(target.value, source, overwrite);
}
