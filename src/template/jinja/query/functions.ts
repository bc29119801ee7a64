/** The functions of JMESPath. */
import { joinDeps } from '../../trace.ts';
import { addUp } from '../filters/sequences.ts';
import { writeJson } from '../serialize/json.ts';
import { calculate } from '../values/arithmetic.ts';
import { charactersOf, joinTexts, scan } from '../values/characters.ts';
import { contains, sizeOf, sortedBy } from '../values/compare.ts';
import { abs, parseFloatText, parseInteger, truncate } from '../values/numbers.ts';
import { deepDeps, derived, entriesOf, itemsOf, listOf, shallowDeps, under } from '../values/origin.ts';
import { str } from '../values/print.ts';
import {
  asInteger,
  asString,
  Callable,
  Dict,
  fail,
  isList,
  isMapping,
  type List,
  type Traced,
  type Value,
} from '../values/value.ts';

type Run = (first: Traced, second: Traced, all: readonly Traced[]) => Traced;

const COMPACT = {
  indent: undefined,
  itemSeparator: ',',
  keySeparator: ':',
  sortKeys: false,
  escaped: /[^ -~]/g,
  fallback: str,
};

/** Null for a value that JSON does not have. */
export function typeOf(value: Value): string | null {
  if (typeof value === 'bigint' || typeof value === 'number') return 'number';
  if (typeof value !== 'object') return typeof value;
  if (value instanceof Callable) return 'expression';
  return value === null ? 'null' : isList(value) ? 'array' : isMapping(value) ? 'object' : null;
}

function fits(value: Value, type: string): boolean {
  if (!type.endsWith('[]')) return type === 'any' || type === typeOf(value);
  return isList(value) && value.values().every((item) => typeOf(item) === type.slice(0, -2));
}

/** A function of bare values, whose result depends on all of them. */
function computing(compute: (first: Value, second: Value) => Value): Run {
  return (first, second, all) => derived(compute(first.value, second.value), ...all);
}

function mapped(list: Traced, expression: Traced): Traced[] {
  return itemsOf(list).map((item) => (expression.value as Callable).call({ positional: [item], named: new Map() }));
}

/** Picks from a list that is sorted by its items, or by what an expression makes of them. */
function ranking(sign: 1 | -1, pick: (sorted: Traced[]) => Traced): Run {
  return (list, expression) => {
    const keys = listOf(expression.value === null ? itemsOf(list) : mapped(list, expression), shallowDeps(list));
    if (!fits(keys.value, 'number[]') && !fits(keys.value, 'string[]'))
      fail('the keys must be all numbers or all strings');
    if (expression.value !== null && itemsOf(keys).some(({ mark }) => mark)) {
      fail('Ansible cannot order by the strings of a variable here: pass the data through "to_json | from_json" first');
    }
    const values = (keys.value as List).values();
    const sorted = sortedBy([...itemsOf(list).entries()], ([index]) => values[index] ?? null, sign < 0);
    return under(pick(sorted.map(([, item]) => item)), deepDeps(keys));
  };
}

function toNumber(value: Value): Value {
  if (typeof value === 'string') return parseInteger(value) ?? parseFloatText(value) ?? null;
  return typeOf(value) === 'number' ? value : null;
}

function sumOf(list: Value): Value {
  return addUp({ value: 0n }, itemsOf({ value: list })).value;
}

const sorting = ranking(1, (sorted) => listOf(sorted, undefined));
const least = ranking(1, ([first]) => first ?? { value: null });
const greatest = ranking(-1, ([first]) => first ?? { value: null });

/** Each key gives the name and the types of the arguments, with `...` where more may follow. */
const SIGNATURES: Record<string, Run> = {
  'abs number': computing((number) => (typeof number === 'number' ? Math.abs(number) : abs(asInteger(number)))),
  'avg number[]': computing((list) => (sizeOf(list) ? calculate('/', sumOf(list), BigInt(sizeOf(list))) : null)),
  'ceil number': computing((number) => (typeof number === 'number' ? truncate(Math.ceil(number)) : number)),
  'contains array|string any': computing(contains),
  'ends_with string string': computing((text, end) => asString(text).endsWith(scan(asString(end)))),
  'floor number': computing((number) => (typeof number === 'number' ? truncate(Math.floor(number)) : number)),
  'join string string[]': computing((glue, list) => joinTexts((list as List).values().map(asString), asString(glue))),
  'keys object': (object) => listOf(itemsOf(object), shallowDeps(object)),
  'length array|string|object': computing((value) => BigInt(sizeOf(value))),
  'map expression array': (expression, list) => listOf(mapped(list, expression), shallowDeps(list)),
  'max array': greatest,
  'max_by array expression': greatest,
  'merge object ...': (_, __, all) => ({
    value: new Dict(
      all.flatMap(entriesOf).map(([key, item]) => [key.value, item]),
      all.map(shallowDeps).reduce(joinDeps),
    ),
  }),
  'min array': least,
  'min_by array expression': least,
  'not_null any ...': (_, __, all) =>
    all.reduceRight((later, one) => (one.value === null ? under(later, shallowDeps(one)) : one)),
  'reverse array|string': (value) =>
    typeof value.value === 'string'
      ? derived(charactersOf(value.value).reverse().join(''), value)
      : listOf(itemsOf(value).reverse(), shallowDeps(value)),
  'sort array': sorting,
  'sort_by array expression': sorting,
  'starts_with string string': computing((text, start) => asString(text).startsWith(scan(asString(start)))),
  'sum number[]': computing(sumOf),
  'to_array any': (value) => (isList(value.value) ? value : listOf([value], undefined)),
  'to_number any': computing(toNumber),
  'to_string any': (value) =>
    typeof value.value === 'string' ? value : { ...writeJson(value, COMPACT), mark: undefined },
  'type any': computing(typeOf),
  'values object': (object) =>
    listOf(
      entriesOf(object).map(([, item]) => item),
      shallowDeps(object),
    ),
};

const FUNCTIONS = new Map(
  Object.entries(SIGNATURES).map(([signature, run]) => {
    const [name, ...types] = signature.split(' ');
    return [name, { types: types.filter((type) => type !== '...'), takesMore: types.includes('...'), run }];
  }),
);

export function callFunction(name: string, args: readonly Traced[]): Traced {
  const { types, takesMore, run } = FUNCTIONS.get(name) ?? fail(`JMESPath has no function "${name}"`);
  const isRight = types.every((choices, index) => {
    const given = args[index];
    return given && choices.split('|').some((type) => fits(given.value, type));
  });
  if (!isRight || (args.length > types.length && !takesMore))
    fail(`"${name}" takes (${types.join(', ').replaceAll('|', ' or ')})`);
  const [first = { value: null }, second = { value: null }] = args;
  return run(first, second, args);
}
