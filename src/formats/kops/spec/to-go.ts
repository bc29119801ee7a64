import { isObject, type Json } from '../../../data/json.ts';
import { getAt, type Path } from '../../../data/path.ts';
import {
  asNil,
  GoList,
  GoMap,
  GoStruct,
  importValue,
  inherit,
  SizedInt,
  type Traced,
  traced,
  type Value,
} from '../../../template/go/index.ts';
import { type Deps, dependOn, joinDeps } from '../../../template/trace.ts';
import { type Cluster, pathOf, textOf } from '../cluster.ts';
import { fieldsOf, type Slot, structName } from './layout.ts';
import { canonicalQuantity } from './quantity.ts';

const NIL = '<nil>';

/** A part of the cluster spec as the Go value that a template sees. */
export function specValue(cluster: Cluster, slot: Slot): Traced {
  const path = pathOf(slot.key);
  const { value, reads } = cluster.watch(() =>
    slot.cloud ? cluster.text('spec.cloudProvider') : cluster.get(slot.key),
  );
  const struct = structName(slot.type);
  if (!struct) {
    // The first read is the slot itself; the others are what kOps computed its default from.
    const item = convert(slot.negated && typeof value === 'boolean' ? !value : value, slot.type, path);
    return inherit(item, { data: undefined, control: dependOnAll(reads.slice(1)) });
  }
  const isPointer = slot.type.startsWith('*');
  if (isPointer && !(slot.cloud ? value === slot.cloud : isObject(value))) return traced(null, dependOnAll(reads));
  const fields = [...fieldsOf(slot)].map(([name, field]) => [name, specValue(cluster, field)] as const);
  // The struct itself gets no dependencies, because every field would inherit them. Each field depends on its own key
  // instead.
  return traced(goStruct(slot.type, fields, value), undefined, slot.cloud ? dependOnAll(reads) : undefined);
}

/** Plain data as a value of a Go type. A value of the wrong type counts as unset: the form reports it. */
export function convert(value: Json | undefined, type: string, path: Path): Traced {
  const at = (converted: Value): Traced => importValue(converted, [path]);
  const [, wrapper, inner = ''] = /^(\[\]|map:)(.*)/.exec(type) ?? [];
  if (wrapper === '[]') {
    const items = Array.isArray(value) ? value : [];
    const list = new GoList(
      items.map((item, index) => convert(item, inner, [...path, index])),
      type,
    );
    return at(Array.isArray(value) ? list : asNil(list));
  }
  if (wrapper) {
    const entries = Object.entries(isObject(value) ? value : {});
    const members = entries.map(([key, item]) => [key, convert(item, inner, [...path, key])] as const);
    const map = new GoMap(new Map(members), `map[string]${inner}`);
    return at(isObject(value) ? map : asNil(map));
  }
  if (structName(type)) {
    if (type.startsWith('*') && !isObject(value)) return at(null);
    const fields = [...fieldsOf({ key: '', type })].map(([name, { key, type: fieldType }]) => {
      const steps = pathOf(key);
      return [name, convert(getAt(value, steps), fieldType, [...path, ...steps])] as const;
    });
    return traced(goStruct(type, fields, value));
  }
  if (type.endsWith('any')) return importValue(value ?? null, [path]);
  return at(type.startsWith('*') ? pointerTo(value, type) : scalar(value, type));
}

/** What a pointer to a single value points to; nothing for nil. */
export function dereference(value: Value): Value | undefined {
  if (value === null || (value instanceof SizedInt && value.named?.text === NIL)) return undefined;
  return value instanceof GoStruct ? value.options.json?.() : value;
}

export function dependOnAll(paths: readonly Path[]): Deps {
  return paths.reduce<Deps>((deps, path) => joinDeps(deps, dependOn(path)), undefined);
}

function goStruct(type: string, fields: (readonly [string, Traced])[], written: Json | undefined): GoStruct {
  return new GoStruct(type.replace(/^\*?/, '$&kops.'), fields, { json: () => importValue(written ?? {}).value });
}

function scalar(value: Json | undefined, type: string): Value {
  if (type === 'bool') return value === true;
  if (type === 'int') return BigInt(Number.isInteger(value) ? (value as number) : 0);
  return type === 'quantity' ? canonicalQuantity(textOf(value)) : textOf(value);
}

/**
 * A Go pointer to a scalar. In a condition it is true even if it points to `false` or 0, so those are wrapped in a
 * struct. A nil pointer is the integer 0, which is false and prints as Go prints nil.
 */
function pointerTo(value: Json | undefined, type: string): Value {
  if (value === undefined) return new SizedInt(0n, 'uint64', { type, text: NIL });
  const target = scalar(value, type.slice(1));
  return target || new GoStruct(type, [], { text: () => String(target), json: () => target });
}
