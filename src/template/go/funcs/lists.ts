import { joinDeps } from '../../trace.ts';
import { badArgument, type Func, type Funcs, tracedFunc } from '../func.ts';
import type { Run } from '../run.ts';
import { allDeps, chosenBy, derive, type Traced, traced } from '../traced.ts';
import { asNil, GoList, ITEMS_PER_COLLECTION, isTrue, kindOf, SizedInt } from '../value.ts';
import { deepEqual, toInt64 } from './convert.ts';

const NIL_DEREFERENCE = 'runtime error: invalid memory address or nil pointer dereference';

const list = tracedFunc(['...any'], (_run, items) => traced(new GoList(items)));
const append = tracedFunc(['any', 'any'], (run, from, item) =>
  rebuilt(run, from, [...itemsOf(run, from, 'Cannot push on type'), item]),
);

/**
 * Sprig also has a `must` version of each of these, which returns an error where the plain one panics. Both stop a
 * template, so one implementation serves both.
 */
const withTwins: Funcs = {
  append,
  push: append,
  prepend: tracedFunc(['any', 'any'], (run, from, item) =>
    rebuilt(run, from, [item, ...itemsOf(run, from, 'Cannot prepend on type')]),
  ),
  first: pickOne('first', 0),
  last: pickOne('last', -1),
  rest: dropOne('rest', 1, undefined),
  initial: dropOne('initial', 0, -1),
  reverse: tracedFunc(['any'], (run, from) =>
    rebuilt(run, from, itemsOf(run, from, 'Cannot find reverse on type').toReversed()),
  ),
  compact: tracedFunc(['any'], (run, from) => {
    const items = itemsOf(run, from, 'Cannot compact on type');
    const shape = items.reduce((deps, item) => joinDeps(deps, run.condition(item)), run.condition(from));
    return traced(Object.assign(new GoList(items.filter(({ value }) => isTrue(value))), { shape }));
  }),
  uniq: tracedFunc(['any'], (run, from) => {
    const scalars = new Set<unknown>();
    const others: Traced[] = [];
    const items = itemsOf(run, from, 'Cannot find uniq on type').filter((item) => {
      if (typeof item.value !== 'object') return !scalars.has(item.value) && scalars.add(item.value);
      return !contains(run, others, item) && others.push(item);
    });
    return traced(Object.assign(new GoList(items), { shape: allDeps(run.whole(from)) }));
  }),
  without: tracedFunc(['any', '...any'], (run, from, unwanted) => {
    const items = itemsOf(run, from, 'Cannot find without on type').filter((item) => !contains(run, unwanted, item));
    const kept = Object.assign(new GoList(items), { shape: allDeps(run.whole(from)) });
    return traced(kept, undefined, allDeps(run.wholeOfAll(unwanted)));
  }),
  has: tracedFunc(['any', 'any'], (run, item, from) => {
    const flow = run.wholeOfAll([item, from]);
    return derive(from.value !== null && contains(run, itemsOf(run, from, 'Cannot find has on type'), item), flow);
  }),
  slice: tracedFunc(['any', '...any'], (run, from, bounds) => {
    const items = itemsOf(run, from, 'list should be type of slice or array but');
    const [start = 0, end = items.length] = bounds.map(({ value }) => Number(toInt64(value)));
    if (items.length && (start < 0 || end < start || end > items.length)) {
      throw badArgument('reflect.Value.Slice: slice index out of bounds');
    }
    const type = from.value instanceof GoList ? from.value.type : '[]uint8';
    const control = joinDeps(run.condition(from), allDeps(run.wholeOfAll(bounds)));
    return traced(items.length ? new GoList(items.slice(start, end), type) : null, undefined, control);
  }),
  chunk: tracedFunc(['int', 'any'], (run, size, from) => {
    const items = itemsOf(run, from, 'Cannot chunk type');
    if (size.value < 1) throw badArgument('runtime error: makeslice: len out of range');
    run.budget.allocate((items.length / size.value) * ITEMS_PER_COLLECTION);
    const chunks = Array.from({ length: Math.ceil(items.length / size.value) }, (_, index) =>
      traced(new GoList(items.slice(index * size.value, (index + 1) * size.value))),
    );
    return traced(new GoList(chunks, '[][]interface {}'), undefined, joinDeps(run.condition(from), allDeps(size)));
  }),
};

export const listFuncs: Funcs = {
  list,
  tuple: list,
  concat: tracedFunc(['...any'], (run, lists) => {
    const joined = new GoList(lists.flatMap((from) => itemsOf(run, from, 'Cannot concat type', ' as list')));
    for (const from of lists) joined.shape = joinDeps(joined.shape, run.condition(from));
    return traced(joined.items.length ? joined : asNil(joined));
  }),
  ...withMustTwins(withTwins),
};

export function withMustTwins(funcs: Funcs): Funcs {
  const twins = Object.entries(funcs).map(([name, entry]) => [`must${name[0]?.toUpperCase()}${name.slice(1)}`, entry]);
  return { ...funcs, ...Object.fromEntries(twins) };
}

/** The items of a list. For any other value it throws Sprig's error, which starts with `complaint`. */
function itemsOf(run: Run, from: Traced, complaint: string, ending = ''): readonly Traced[] {
  const { value } = from;
  if (value instanceof GoList) return run.items(from as Traced<GoList>);
  if (!(value instanceof Uint8Array)) {
    throw badArgument(value === null ? NIL_DEREFERENCE : `${complaint} ${kindOf(value)}${ending}`);
  }
  run.budget.allocate(value.length);
  return Array.from(value, (byte) => derive(new SizedInt(BigInt(byte), 'uint8'), from));
}

function rebuilt(run: Run, from: Traced, items: readonly Traced[]): Traced {
  return traced(Object.assign(new GoList(items), { shape: run.condition(from) }));
}

function pickOne(name: string, index: number): Func {
  return tracedFunc(['any'], (run, from) =>
    chosenBy(itemsOf(run, from, `Cannot find ${name} on type`).at(index) ?? traced(null), run.condition(from)),
  );
}

function dropOne(name: string, start: number, end: number | undefined): Func {
  return tracedFunc(['any'], (run, from) => {
    const items = itemsOf(run, from, `Cannot find ${name} on type`);
    return traced(
      items.length ? new GoList(items.slice(start, end)) : asNil(new GoList([])),
      undefined,
      run.condition(from),
    );
  });
}

function contains(run: Run, items: readonly Traced[], wanted: Traced): boolean {
  return items.some((item) => {
    if (typeof wanted.value === 'object') run.whole(wanted);
    run.budget.step();
    return deepEqual(item.value, wanted.value);
  });
}
