import type { JsonObject } from '../../data/json.ts';
import { type MergeRule, mergeRuleOf } from '../api/merge-keys.ts';
import { fieldsOf, findKind, type NamedField } from '../api/table.ts';

/** What the API table knows of a place in an object. */
export interface Shape {
  /** As `FieldEntry.type`; `any` where nothing is known. */
  type: string;
  field?: NamedField;
  rule?: MergeRule;
}

const UNKNOWN: Shape = { type: 'any' };
/** An object of a kind outside the table, of which only the metadata is known. */
const CUSTOM = 'custom';

export function shapeOf({ apiVersion, kind }: JsonObject): Shape {
  return { type: findKind(String(apiVersion), String(kind))?.type ?? CUSTOM };
}

export function isCustom(object: JsonObject): boolean {
  return shapeOf(object).type === CUSTOM;
}

export function shapeAt({ type }: Shape, key: string): Shape {
  if (type === CUSTOM) return key === 'metadata' ? { type: 'meta.v1.ObjectMeta' } : UNKNOWN;
  if (type.startsWith('{}')) return { type: type.slice(2) };
  const field = fieldsOf(type)?.get(key);
  return field ? { type: field.type.replace(/^\w+\|/, ''), field, rule: mergeRuleOf(field.id) } : UNKNOWN;
}

export function itemShape({ type, rule }: Shape): Shape {
  return type.startsWith('[]') ? { type: type.slice(2), rule } : UNKNOWN;
}
