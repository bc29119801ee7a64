import { getKey, isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { parseQuantity } from '../../data/quantity.ts';
import { keptSince } from '../api/gates.ts';
import { isPointer } from '../api/pointers.ts';
import { fieldsOf, inSpan, structName } from '../api/table.ts';
import { fillDefaults } from './defaults.ts';
import { itemShape, type Shape, shapeAt } from './shape.ts';

/**
 * A copy in the one spelling that the server of that version gives to all the values that it takes for equal: with
 * its defaults, and without what Go's types cannot tell from nothing. Unknown fields stay as they are.
 */
export function canonical(value: Json, shape: Shape, minor: number): Json {
  if (Array.isArray(value)) {
    const items = itemShape(shape);
    const zero = fieldsOf(items.type) ? {} : items.type === 'string' ? '' : null;
    return value.map((item) => canonical(item ?? zero, items, minor));
  }
  if (isObject(value))
    return fieldsOf(shape.type) ? canonicalStruct(value, shape, minor) : canonicalMap(value, shape, minor);
  if (shape.type === 'quantity' && value !== null) return canonicalQuantity(String(value));
  return shape.type === 'bytes' && typeof value === 'string' ? value.replace(/[\r\n]/g, '') : value;
}

function canonicalMap(written: JsonObject, shape: Shape, minor: number): JsonObject {
  const map: JsonObject = {};
  for (const [key, item] of Object.entries(written)) {
    if (item !== null) setKey(map, key, canonical(item, shapeAt(shape, key), minor));
  }
  return map;
}

function canonicalStruct(written: JsonObject, shape: Shape, minor: number): JsonObject {
  const filled: JsonObject = {};
  for (const [key, item] of Object.entries(written))
    if (!isNothing(item, shapeAt(shape, key))) setKey(filled, key, item);
  fillDefaults(filled, structName(shape.type), minor);
  const struct: JsonObject = {};
  for (const key of Object.keys(filled)) {
    const inner = shapeAt(shape, key);
    // The server drops a keyword that it does not know from the schema of a CRD.
    if (!isStored(key, inner, minor) || (!inner.field && structName(shape.type) === 'JSONSchemaProps')) continue;
    const item = canonical(getKey(filled, key) ?? null, inner, minor);
    if (!isNothing(item, inner)) setKey(struct, key, item);
  }
  return struct;
}

function isStored(key: string, { field, type }: Shape, minor: number): boolean {
  if (!field) return true;
  // An apply leaves an object's status alone. In a condition and in a CRD's subresources, the key is an ordinary field.
  const isStatus = key === 'status' && type !== 'string' && field.id !== 'CustomResourceSubresources.status';
  return inSpan(field, minor) && minor >= keptSince(field.id) && !isStatus;
}

function isNothing(value: Json, { field, type }: Shape): boolean {
  // Where a schema or a list of them is expected, the server skips a single value.
  if (value === null || (field?.type.startsWith('list|') && typeof value !== 'object')) return true;
  if (!field || isPointer(field.id)) return false;
  if (typeof value === 'object') return Object.keys(value).length === 0;
  return !value || (type === 'quantity' && value === '0');
}

const UNITS = [1, 2, 3, 4, 5].flatMap((power): [string, number][] => [
  [`${'kMGTP'[power - 1]}`, 1000 ** power],
  [`${'KMGTP'[power - 1]}i`, 1024 ** power],
]);

/** The spelling with the fewest digits. The server rounds up to thousandths. */
function canonicalQuantity(text: string): string {
  const amount = parseQuantity(text);
  if (amount === undefined) return text;
  const thousandths = Math.ceil(Number((amount * 1000).toPrecision(15)));
  if (!Number.isInteger(amount) && thousandths % 1000) return `${thousandths}m`;
  const whole = Math.ceil(amount);
  const [suffix, size] = UNITS.findLast(([, unit]) => whole && whole % unit === 0) ?? ['', 1];
  return `${whole / size}${suffix}`;
}
