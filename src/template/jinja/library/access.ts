/** `a.b`, `a[b]` and `a[b:c]`. */
import { formatPath } from '../../../data/path.ts';
import { joinDeps } from '../../trace.ts';
import { allocate } from '../meter.ts';
import { Bytes } from '../values/bytes.ts';
import { charactersOf, hasSurrogates } from '../values/characters.ts';
import { markedLike } from '../values/markup.ts';
import { childOf, deepDeps, derived, shallowDeps, shallowSources, stepOf, under } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import { sliceText } from '../values/spans.ts';
import {
  asIndex,
  className,
  Dict,
  describeType,
  expected,
  fail,
  isSequence,
  List,
  Omitted,
  PyObject,
  type Traced,
  Undefined,
  type Value,
} from '../values/value.ts';
import { findMethod } from './methods.ts';
import { Instance } from './objects.ts';

/** `a.b`: looks for a method or attribute first, and then for a key. */
export function getAttribute(parent: Traced, name: string): Traced {
  return findAttribute(parent, name) ?? findItem(parent, name) ?? missing(parent, name);
}

/** `a[b]`: looks for a key or an index first, and then for a method or attribute. */
export function getItem(parent: Traced, key: Traced): Traced {
  const { value } = key;
  const found = findItem(parent, value) ?? (typeof value === 'string' ? findAttribute(parent, value) : undefined);
  return under(found ?? missing(parent, value), deepDeps(key));
}

export function findAttribute(parent: Traced, name: string): Traced | undefined {
  const { value } = parent;
  if (value instanceof Omitted) value.fail();
  if (value instanceof Undefined) return missing(parent, name);
  if (value instanceof PyObject) value.use();
  if (name === '__class__') return classOf(parent);
  const attribute = value instanceof PyObject || value instanceof Group ? value.attribute(name) : undefined;
  return attribute ? childOf({ ...parent, at: undefined }, attribute, name) : findMethod(parent, name);
}

/** Supports `x.__class__.__name__`, which roles use to get a type. The class has no other attribute. */
function classOf(item: Traced): Traced {
  const attribute = (name: string): Traced | undefined =>
    name === '__name__' ? { value: className(item) } : undefined;
  return { value: new Instance('type', attribute), ...shallowSources(item) };
}

export function findItem(parent: Traced, key: Value): Traced | undefined {
  const { value } = parent;
  if (value instanceof Dict) {
    const item = key instanceof Dict || (key instanceof List && key.kind !== 'tuple') ? undefined : value.get(key);
    return item && childOf(parent, item, stepOf(key));
  }
  if (value instanceof Omitted) value.fail();
  if (value instanceof PyObject && !(value instanceof Bytes)) {
    if (key instanceof Undefined && value.entry) key.fail();
    const item = typeof key === 'string' ? value.entry?.(key) : undefined;
    return item && under(item, parent.control);
  }
  if (typeof key !== 'bigint' && typeof key !== 'boolean') return undefined;
  if (typeof value === 'string') {
    const character = (hasSurrogates(value) ? charactersOf(value) : value).at(Number(key));
    return character === undefined ? undefined : markedLike(parent, derived(character, parent));
  }
  if (value instanceof Bytes) {
    const unit = value.units.at(Number(key));
    return unit === undefined ? undefined : derived(BigInt(unit.charCodeAt(0)), parent);
  }
  if (!isSequence(value)) return undefined;
  const index = Number(key) < 0 ? Number(key) + value.items.length : Number(key);
  const item = value.items[index];
  return item && under(childOf(parent, item, index), Number(key) < 0 ? shallowDeps(parent) : value.shape);
}

/** An item of `groupby`: a pair whose parts have names too. */
export class Group extends List {
  attribute(name: string): Traced | undefined {
    return this.items[['grouper', 'list'].indexOf(name)];
  }
}

function missing(parent: Traced, key: Value): Traced {
  const { value, at } = parent;
  const step = typeof key === 'bigint' && !(value instanceof Dict) ? Number(key) : stepOf(key);
  if (value instanceof Undefined) return childOf(parent, { value }, step);
  if (key instanceof Undefined) return { value: key, ...shallowSources(parent) };
  const path = at?.[0];
  const owner = path ? formatPath(path) : describeType(value);
  const message = `${owner} has no ${typeof key === 'string' ? 'key' : 'item'} ${shown(key)}`;
  const isPlace = value instanceof Dict || (typeof step === 'number' && step >= 0) || value === null;
  const absent = new Undefined(message, path && (isPlace ? [...path, step] : path));
  if (!isPlace) return { value: absent, ...shallowSources(parent) };
  return under(
    childOf(parent, { value: absent }, step),
    value instanceof Dict || value instanceof List ? value.shape : undefined,
  );
}

/** The first position of a slice, and the one at which it stops. */
export function sliceBounds(length: number, start: Value, stop: Value, stride = 1): [number, number] {
  const [low, high] = stride > 0 ? [0, length] : [-1, length - 1];
  const clamp = (bound: Value, fallback: number): number => {
    if (bound === null) return fallback;
    const index = asIndex(bound);
    return Math.min(high, Math.max(low, index < 0 ? index + length : index));
  };
  return stride > 0 ? [clamp(start, low), clamp(stop, high)] : [clamp(start, high), clamp(stop, low)];
}

export function getSlice(parent: Traced, start: Traced, stop: Traced, step: Traced): Traced {
  if (!(parent.value instanceof Bytes)) return markedLike(parent, slice(parent, start, stop, step));
  const part = slice({ ...parent, value: parent.value.units }, start, stop, step);
  return { ...part, value: new Bytes(String(part.value)) };
}

function slice(parent: Traced, start: Traced, stop: Traced, step: Traced): Traced {
  const { value } = parent;
  if (value instanceof Omitted) value.fail();
  if (value instanceof Undefined) return parent;
  if (typeof value !== 'string' && !isSequence(value)) return expected('a string or a list to slice', value);
  const stride = step.value === null ? 1 : asIndex(step.value) || fail('the step of a slice cannot be zero');
  const bounds = deepDeps(start, stop, step);
  const pick = <T>(all: readonly T[], take: (item: T, index: number) => T): T[] => {
    const [from, to] = sliceBounds(all.length, start.value, stop.value, stride);
    const length = Math.max(0, Math.ceil((to - from) / stride));
    allocate(length);
    return Array.from({ length }, (_, index) => take(all[from + index * stride] as T, from + index * stride));
  };
  if (typeof value !== 'string') {
    const items = pick(value.items, (item, index) => childOf(parent, item, index));
    const kind = value.kind === 'tuple' ? 'tuple' : 'list';
    return { value: new List(items, kind, joinDeps(shallowDeps(parent), bounds)), control: bounds };
  }
  if (stride !== 1 || hasSurrogates(value)) {
    return under(derived(pick(charactersOf(value), (character) => character).join(''), parent), bounds);
  }
  const [from, to] = sliceBounds(value.length, start.value, stop.value);
  return under(sliceText(parent, value, from, Math.max(from, to)), bounds);
}

/** Follows a filter's `attribute` argument, such as `'a.b.0'`. None leads to the item itself. */
export function follow(item: Traced, attribute: Value, fallback?: Traced): Traced {
  if (attribute === null) return item;
  const steps = typeof attribute === 'string' ? attribute.split('.') : [attribute];
  allocate(steps.length);
  return steps.reduce((parent: Traced, name) => {
    const child = getItem(parent, { value: typeof name === 'string' && /^\d{1,18}$/.test(name) ? BigInt(name) : name });
    const replaced = fallback && fallback.value !== null && child.value instanceof Undefined;
    return replaced ? under(fallback, shallowDeps(child)) : child;
  }, item);
}
