import { type Deps, joinDeps } from '../../trace.ts';
import { allocate, step } from '../meter.ts';
import { equals, sortedBy, truth } from '../values/compare.ts';
import { childOf, deepDeps, entriesOf, itemsOf, listOf, shallowDeps, stepOf, under } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import {
  type Arguments,
  asIndex,
  Dict,
  fail,
  isMapping,
  List,
  type ListKind,
  PyObject,
  type Traced,
  tupleOf,
  type Value,
} from '../values/value.ts';
import { type Builtin, type Builtins, NAMED, plain, REQUIRED, REST, traced } from './signature.ts';

const NONE: Traced = { value: null };

/** The names of the methods that change their list or dict. */
export const MUTATORS = new Set(
  'append extend insert pop remove reverse sort clear update setdefault popitem __setitem__'.split(' '),
);

/**
 * For a method that changes its list or dict: records what the change depends on, and returns the container. The cast
 * is safe, because each type has its own table of methods.
 */
function changing<T extends List | Dict>(owner: Traced, control: Deps, ...deciders: Traced[]): T {
  const container = owner.value as T;
  container.shape = joinDeps(joinDeps(container.shape, control), deepDeps(...deciders));
  return container;
}

function positionOf(list: Value, item: Value): number {
  const index = (list as List).values().findIndex((member) => equals(member, item));
  return index === -1 ? fail(`${shown(item)} is not in the list`) : index;
}

export const SEQUENCE_METHODS: Builtins = {
  index: plain({ item: REQUIRED }, (list, { item }) => BigInt(positionOf(list, item))),
  count: plain({ item: REQUIRED }, (list, { item }) =>
    BigInt((list as List).values().filter((member) => equals(member, item)).length),
  ),
};

export const LIST_METHODS: Builtins = {
  append: traced({ item: REQUIRED }, (owner, { item }, { context }) => {
    allocate(2);
    changing<List>(owner, context.control).items.push(under(item, context.control));
    return NONE;
  }),
  extend: traced({ items: REQUIRED }, (owner, { items }, { context }) => {
    const list = changing<List>(owner, joinDeps(context.control, shallowDeps(items)));
    for (const item of itemsOf(items)) {
      allocate(1);
      list.items.push(under(item, context.control));
    }
    return NONE;
  }),
  insert: traced({ index: REQUIRED, item: REQUIRED }, (owner, { index, item }, { context }) => {
    const { items } = changing<List>(owner, context.control, index);
    allocate(2 + items.length / 64);
    items.splice(asIndex(index.value), 0, under(item, context.control));
    return NONE;
  }),
  pop: traced({ index: -1n }, (owner, { index }, { context }) => {
    const { items } = changing<List>(owner, context.control, index);
    const position = asIndex(index.value);
    step(items.length / 16);
    const item = items.at(position) ?? fail(`the list has no item ${position}`);
    items.splice(position, 1);
    return under(item, shallowDeps(owner));
  }),
  remove: traced({ item: REQUIRED }, (owner, { item }, { context }) => {
    changing<List>(owner, context.control, item, owner).items.splice(positionOf(owner.value, item.value), 1);
    return NONE;
  }),
  reverse: traced({}, (owner, _, { context }) => reorder(owner, context.control, (items) => items.reverse())),
  sort: traced({ ...REST, reverse: false }, (owner, { reverse }, { context }) =>
    reorder(owner, joinDeps(context.control, deepDeps(reverse)), (items) =>
      sortedBy(items, (item) => item.value, truth(reverse.value)),
    ),
  ),
  clear: traced({}, (owner, _, { context }) => reorder(owner, context.control, () => [])),
  copy: traced({}, (owner) => listOf(itemsOf(owner), shallowDeps(owner))),
};

function reorder(owner: Traced, control: Deps, arrange: (items: Traced[]) => Traced[]): Traced {
  const list = changing<List>(owner, control, owner);
  const items = arrange(list.items.splice(0));
  allocate(items.length);
  for (const item of items) list.items.push(under(item, list.shape));
  return NONE;
}

function view(kind: ListKind, pick: (entry: [Traced, Traced]) => Traced): Builtin {
  return traced({}, (owner) => ({ value: new List(entriesOf(owner).map(pick), kind, shallowDeps(owner)) }));
}

export function lookUp(owner: Traced, key: Traced, fallback: Traced): Traced {
  const { value } = owner;
  const name = stepOf(key.value);
  const item = value instanceof PyObject ? value.entry?.(name) : (value as Dict).get(key.value);
  if (item) return under(childOf(owner, item, name), deepDeps(key));
  const absence = joinDeps(shallowDeps(childOf(owner, NONE, name)), value instanceof Dict ? value.shape : undefined);
  return under(fallback, joinDeps(absence, deepDeps(key)));
}

export const MAPPING_METHODS: Builtins = {
  keys: view('dict_keys', ([key]) => key),
  values: view('dict_values', ([, item]) => item),
  items: view('dict_items', (entry) => tupleOf(...entry)),
  get: traced({ key: REQUIRED, fallback: null }, (owner, { key, fallback }) => lookUp(owner, key, fallback)),
};

export const DICT_METHODS: Builtins = {
  update: traced({ ...REST, ...NAMED }, (owner, _, { context, extra }) => {
    const added = buildDict(extra);
    const dict = changing<Dict>(owner, joinDeps(context.control, added.shape));
    for (const [key, item] of added.entries()) dict.set(key, under(item, context.control));
    return NONE;
  }),
  __setitem__: traced({ key: REQUIRED, item: REQUIRED }, (owner, { key, item }, { context }) => {
    setEntry(changing<Dict>(owner, context.control), key, under(item, context.control));
    return NONE;
  }),
  setdefault: traced({ key: REQUIRED, fallback: null }, (owner, { key, fallback }, { context }) => {
    const dict = changing<Dict>(owner, context.control, key);
    const item = lookUp(owner, key, fallback);
    if (!dict.get(key.value)) dict.set(key.value, under(item, context.control));
    return item;
  }),
  pop: traced({ key: REQUIRED, ...REST }, (owner, { key }, { context, extra }) => {
    const dict = changing<Dict>(owner, context.control, key);
    const [fallback] = extra.positional;
    if (!fallback && !dict.get(key.value)) fail(`the dict has no key ${shown(key.value)}`);
    const item = lookUp(owner, key, fallback ?? NONE);
    dict.delete(key.value);
    return item;
  }),
  popitem: traced({}, (owner, _, { context }) => {
    const [key, item] = entriesOf(owner).at(-1) ?? fail('the dict is empty');
    changing<Dict>(owner, context.control).delete(key.value);
    return under(tupleOf(key, item), shallowDeps(owner));
  }),
  clear: traced({}, (owner, _, { context }) => {
    const dict = changing<Dict>(owner, context.control);
    for (const key of dict.keys()) dict.delete(key);
    return NONE;
  }),
  copy: traced({}, (owner) => ({ value: buildDict({ positional: [owner], named: new Map() }) })),
};

/** Sets an entry whose key was computed. */
export function setEntry(dict: Dict, key: Traced, item: Traced): void {
  const keyDeps = deepDeps(key);
  dict.shape = joinDeps(dict.shape, keyDeps);
  dict.set(key.value, under(item, keyDeps));
}

/** Python's `dict(...)`: of a mapping or of pairs, and of named arguments. */
export function buildDict({ positional, named }: Arguments): Dict {
  if (positional.length > 1) fail(`it takes at most 1 plain argument, not ${positional.length}`);
  const [source] = positional;
  const dict = new Dict([], source && shallowDeps(source));
  if (source && isMapping(source.value)) {
    for (const [key, item] of entriesOf(source)) dict.set(key.value, item);
  } else if (source) {
    for (const pair of itemsOf(source)) {
      const [key, item, surplus] = itemsOf(pair);
      if (!key || !item || surplus) return fail(`${shown(pair.value)} is not a pair of a key and a value`);
      setEntry(dict, key, item);
    }
  }
  for (const [name, item] of named) dict.set(name, item);
  return dict;
}
