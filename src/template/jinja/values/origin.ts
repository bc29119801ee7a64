/** How origins pass from values to the values that are made of them. */
import type { Path } from '../../../data/path.ts';
import { type Deps, dependOn, joinDeps } from '../../trace.ts';
import { noteLoopOver } from '../looped-text.ts';
import { allocate, descend, step } from '../meter.ts';
import { charactersOf } from './characters.ts';
import { Dict, expected, List, mappingOf, Omitted, PyObject, type Traced, type Value } from './value.ts';

interface Sources {
  deps: Deps;
  control: Deps;
}

/** The places that hold the value and what it was computed from, without its spans and its items. */
export function ownData({ at, deps }: Traced): Deps {
  let places: Deps;
  if (at) {
    step(at.length);
    for (const path of at) places = joinDeps(places, dependOn(path));
  }
  return joinDeps(places, deps);
}

function gather(traced: Traced, deep: boolean, into: Sources): Sources {
  const { value, spans } = traced;
  into.deps = joinDeps(into.deps, ownData(traced));
  into.control = joinDeps(into.control, traced.control);
  if (spans) {
    step(spans.length * 2);
    for (const span of spans) {
      into.deps = joinDeps(into.deps, span.data);
      into.control = joinDeps(into.control, span.control);
    }
  }
  if (!(value instanceof List || value instanceof Dict)) return into;
  into.control = joinDeps(into.control, value.shape);
  if (!deep) return into;
  const items = value instanceof List ? value.items : value.entries().map(([, item]) => item);
  step(items.length);
  descend(() => {
    for (const item of items) gather(item, true, into);
  });
  return into;
}

/** What these values and all their items came from. */
export function sourcesOf(...values: readonly Traced[]): Sources {
  const sources: Sources = { deps: undefined, control: undefined };
  for (const traced of values) gather(traced, true, sources);
  return sources;
}

/** What a value came from, as far as its type, truth, length or keys go. */
export function shallowSources(traced: Traced): Sources {
  return gather(traced, false, { deps: undefined, control: undefined });
}

export function shallowDeps(traced: Traced): Deps {
  const { deps, control } = shallowSources(traced);
  return joinDeps(deps, control);
}

/** All that these values and their items depend on. */
export function deepDeps(...values: readonly Traced[]): Deps {
  const { deps, control } = sourcesOf(...values);
  return joinDeps(deps, control);
}

/** A value that was computed from the whole of others. */
export function derived(value: Value, ...from: readonly Traced[]): Traced {
  const { deps, control } = sourcesOf(...from);
  return { value, deps, control };
}

/** The same value, chosen by a further condition. */
export function under(traced: Traced, control: Deps): Traced {
  return control && control !== traced.control ? { ...traced, control: joinDeps(traced.control, control) } : traced;
}

/** The same value, which a variable holds too. */
export function placedAt(traced: Traced, path: Path): Traced {
  return { ...traced, at: traced.at ? [path, ...traced.at] : [path] };
}

/** An item with all that it inherits from its container. `key` is a position or a dict's key. */
export function childOf(parent: Traced, item: Traced, key: string | number): Traced {
  if (!parent.at && !parent.deps && !parent.control) return item;
  const places = parent.at?.map((path): Path => [...path, key]);
  allocate(1 + (item.at?.length ?? 0) + (places?.reduce((sum, path) => sum + 1 + path.length / 8, 0) ?? 0));
  return {
    ...item,
    at: places && item.at ? places.concat(item.at) : (places ?? item.at),
    deps: joinDeps(item.deps, parent.deps),
    control: joinDeps(item.control, parent.control),
  };
}

/** A dict's key as a step of a path, as `toJson` writes it. */
export function stepOf(key: Value): string {
  return key instanceof PyObject && key.rank ? key.str() : typeof key === 'object' && key !== null ? '' : String(key);
}

/** The entries of a mapping. A key depends on the places that hold an item under that key. */
export function entriesOf(parent: Traced): [key: Traced, item: Traced][] {
  const dict = mappingOf(parent.value) ?? expected('a dict', parent.value);
  allocate(dict.size);
  return dict.entries().map(([key, written]) => {
    const name = stepOf(key);
    const item = childOf(parent, written, name);
    const at = item.at?.filter((path) => path.length > 1 && path.at(-1) === name);
    return [{ value: key, deps: ownData({ value: key, at, deps: parent.deps }), control: item.control }, item];
  });
}

/** What a loop over the value visits: items, keys or characters. */
export function itemsOf(parent: Traced): Traced[] {
  const { value } = parent;
  if (value instanceof List) {
    step(value.items.length);
    return value.items.map((item, index) => childOf(parent, item, index));
  }
  const members = typeof value === 'string' ? charactersOf(value) : value instanceof PyObject && value.members?.();
  if (members) {
    const { deps, control } = shallowSources(parent);
    if (typeof value === 'string') noteLoopOver(value, deps);
    return members.map((member) => ({ value: member, deps, control }));
  }
  if (value instanceof Omitted) return [];
  return mappingOf(value) ? entriesOf(parent).map(([key]) => key) : expected('a list', value);
}

/** A new list of items that keep their own origins. `shape` decided which they are. */
export function listOf(items: Traced[], shape: Deps): Traced {
  return { value: new List(items, 'list', shape) };
}

/** A copy that a template may change in place. */
export function copyOf(traced: Traced): Traced {
  const { value } = traced;
  if (value instanceof List) {
    return { ...traced, value: descend(() => new List(value.items.map(copyOf), value.kind, value.shape)) };
  }
  if (!(value instanceof Dict)) return traced;
  const entries = descend(() => value.entries().map(([key, item]) => [key, copyOf(item)] as const));
  return { ...traced, value: new Dict(entries, value.shape) };
}
