/** Jinja's filters on lists. Items keep their own origins. */
import { type Deps, joinDeps } from '../../trace.ts';
import { follow, Group } from '../library/access.ts';
import { type Builtin, type Builtins, REQUIRED, traced } from '../library/signature.ts';
import { joinItems } from '../library/string-methods.ts';
import { allocate } from '../meter.ts';
import { operate } from '../values/arithmetic.ts';
import { charactersOf, scan } from '../values/characters.ts';
import { compare, equals, sizeOf, sortedBy, truth } from '../values/compare.ts';
import { asFloat } from '../values/numbers.ts';
import { deepDeps, derived, itemsOf, listOf, shallowDeps, shallowSources, under } from '../values/origin.ts';
import { asIndex, asString, fail, isNumber, List, type Traced, Undefined, type Value } from '../values/value.ts';

const BY_ATTRIBUTE = { case_sensitive: false, attribute: null };

export function folded(value: Value, caseSensitive: Traced): Value {
  return typeof value === 'string' && !truth(caseSensitive.value) ? scan(value).toLowerCase() : value;
}

/** Makes a list whose order was decided by `deps`, so that every item depends on them. */
export function arranged(items: Traced[], deps: Deps): Traced {
  return { value: new List(items), control: deps };
}

function keysDeps(keys: readonly Traced[], input: Traced, args: Record<string, Traced>): Deps {
  return keys.reduce(
    (all, key) => joinDeps(all, deepDeps(key)),
    joinDeps(shallowDeps(input), deepDeps(...Object.values(args))),
  );
}

function orNothing(item: Traced | undefined, input: Traced): Traced {
  return item ?? { value: new Undefined('the list is empty', input.at?.[0]), ...shallowSources(input) };
}

function extreme(sign: 1 | -1): Builtin {
  return traced(BY_ATTRIBUTE, (input, args) => {
    const items = itemsOf(input);
    const keys = items.map((item) => follow(item, args.attribute.value));
    const values = keys.map((key) => folded(key.value, args.case_sensitive));
    const best = values.reduce(
      (leader: number, value, index) => (index && sign * compare(value, values[leader] as Value) > 0 ? index : leader),
      0,
    );
    return under(orNothing(items[best], input), keysDeps(keys, input, args));
  });
}

function selecting(keeps: boolean, byAttribute: boolean): Builtin {
  return (input, { positional, named }, context) => {
    if (!truth(input.value)) return listOf([], shallowDeps(input));
    const attribute = byAttribute ? (positional[0] ?? fail('the name of an attribute is missing')) : { value: null };
    const [name, ...rest] = positional.slice(Number(byAttribute));
    const test = name && context.test(asString(name.value));
    const choice = deepDeps(attribute, name ?? attribute);
    let shape = shallowDeps(input);
    const kept = itemsOf(input).flatMap((item) => {
      const subject = follow(item, attribute.value);
      const verdict = test ? test(subject, { positional: rest, named }, context) : subject;
      const deps = joinDeps(shallowDeps(verdict), choice);
      shape = joinDeps(shape, deps);
      return truth(verdict.value) === keeps ? under(item, deps) : [];
    });
    return listOf(kept, shape);
  };
}

const map: Builtin = (input, { positional, named }, context) => {
  if (!truth(input.value)) return listOf([], shallowDeps(input));
  const [name, ...rest] = positional;
  const attribute = named.get('attribute');
  if (name) {
    const filter = context.filter(asString(name.value));
    const results = itemsOf(input).map((item) => filter(item, { positional: rest, named }, context));
    return under(listOf(results, shallowDeps(input)), deepDeps(name));
  }
  if (!attribute) return fail('it needs the name of a filter, or "attribute"');
  if (named.size > 1 + Number(named.has('default'))) fail('beside "attribute" it takes only "default"');
  const results = itemsOf(input).map((item) => follow(item, attribute.value, named.get('default')));
  return under(listOf(results, shallowDeps(input)), deepDeps(attribute));
};

function filledTo(items: Traced[], length: number, fill: Traced): Traced {
  const missing = fill.value === null ? 0 : Math.max(0, length - items.length);
  if (!Number.isInteger(missing)) fail('a row cannot be filled to a length that is not whole');
  allocate(missing + 2);
  return { value: new List(items.concat(new Array<Traced>(missing).fill(fill))) };
}

export const SEQUENCE_FILTERS: Builtins = {
  'length count': traced({}, (input) => ({ value: BigInt(sizeOf(input.value)), ...shallowSources(input) })),
  list: traced({}, (input) => listOf(itemsOf(input), shallowDeps(input))),
  first: traced({}, (input) =>
    under(orNothing(itemsOf(input)[0], input), input.value instanceof List ? input.value.shape : shallowDeps(input)),
  ),
  last: traced({}, (input) => under(orNothing(itemsOf(input).at(-1), input), shallowDeps(input))),
  reverse: traced({}, (input) =>
    typeof input.value === 'string'
      ? derived(charactersOf(input.value).reverse().join(''), input)
      : listOf(itemsOf(input).reverse(), shallowDeps(input)),
  ),
  join: traced({ d: '', attribute: null }, (input, { d, attribute }) => {
    const items = itemsOf(input).map((item) => follow(item, attribute.value));
    if (d.value instanceof Undefined) d.value.use();
    return under(joinItems(items, d), joinDeps(shallowDeps(input), deepDeps(attribute)));
  }),
  sort: traced({ reverse: false, ...BY_ATTRIBUTE }, (input, args) => {
    const { value: names } = args.attribute;
    const attributes = typeof names === 'string' ? names.split(',') : [names];
    const rows = itemsOf(input).map((item) => ({ item, keys: attributes.map((attribute) => follow(item, attribute)) }));
    const keyOf = ({ keys }: { keys: Traced[] }): Value =>
      List.of(keys.map((key) => folded(key.value, args.case_sensitive)));
    const sorted = sortedBy(rows, keyOf, truth(args.reverse.value)).map(({ item }) => item);
    return arranged(
      sorted,
      keysDeps(
        rows.flatMap(({ keys }) => keys),
        input,
        args,
      ),
    );
  }),
  min: extreme(-1),
  max: extreme(1),
  sum: traced({ attribute: null, start: 0n }, (input, { attribute, start }) => {
    if (typeof start.value === 'string') fail('it cannot add strings: use join');
    const items = itemsOf(input).map((item) => follow(item, attribute.value));
    return under(addUp(start, items), joinDeps(shallowDeps(input), deepDeps(attribute)));
  }),
  map,
  select: selecting(true, false),
  reject: selecting(false, false),
  selectattr: selecting(true, true),
  rejectattr: selecting(false, true),
  groupby: traced({ attribute: REQUIRED, default: null, case_sensitive: false }, (input, args) => {
    const rows = itemsOf(input).map((item) => {
      const key = follow(item, args.attribute.value, args.default);
      return { item, key, order: folded(key.value, args.case_sensitive) };
    });
    const groups: { key: Traced; order: Value; items: Traced[] }[] = [];
    for (const { item, key, order } of sortedBy(rows, (row) => row.order)) {
      const last = groups.at(-1);
      if (last && equals(last.order, order)) last.items.push(item);
      else groups.push({ key, order, items: [item] });
    }
    const pairs = groups.map(({ key, items }) => ({ value: new Group([key, { value: new List(items) }], 'tuple') }));
    return arranged(
      pairs,
      keysDeps(
        rows.map(({ key }) => key),
        input,
        args,
      ),
    );
  }),
  batch: traced({ linecount: REQUIRED, fill_with: null }, (input, { linecount, fill_with }) => {
    const size = isNumber(linecount.value) ? asFloat(linecount.value) : Infinity;
    const rows: Traced[][] = [[]];
    for (const item of itemsOf(input)) {
      if (rows.at(-1)?.length === size) rows.push([]);
      rows.at(-1)?.push(item);
    }
    const batches = rows.at(-1)?.length ? rows.map((row) => filledTo(row, size, fill_with)) : [];
    return arranged(batches, joinDeps(shallowDeps(input), deepDeps(linecount)));
  }),
  slice: traced({ slices: REQUIRED, fill_with: null }, (input, { slices, fill_with }) => {
    const items = itemsOf(input);
    const count = asIndex(slices.value) || fail('it cannot make zero slices');
    allocate(Math.max(0, count) * 4);
    const size = Math.floor(items.length / count);
    const startOf = (index: number): number => index * size + Math.min(index, items.length % count);
    const columns = Array.from({ length: count }, (_, index) =>
      filledTo(items.slice(startOf(index), startOf(index + 1)), size + 1, fill_with),
    );
    return arranged(columns, joinDeps(shallowDeps(input), deepDeps(slices)));
  }),
};

/** Python adds floats with a running correction for what rounding loses. */
export function addUp(start: Traced, items: readonly Traced[]): Traced {
  let total = start;
  let lost = 0;
  for (const item of items) {
    const [a, b] = [total.value, typeof item.value === 'bigint' ? Number(item.value) : item.value];
    total = operate('+', total, item);
    if (typeof a !== 'number' || typeof b !== 'number' || typeof total.value !== 'number') continue;
    lost += Math.abs(a) >= Math.abs(b) ? a - total.value + b : b - total.value + a;
  }
  return lost && Number.isFinite(lost) ? { ...total, value: Number(total.value) + lost } : total;
}
