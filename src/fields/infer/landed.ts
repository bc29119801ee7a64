import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { EACH } from '../../template/use.ts';
import type { Control } from '../field.ts';
import { listAt, objectAt, textAt } from '../shape/schema.ts';
import { wordsOf } from '../words.ts';

/** The schema of a list's item or of a map's member, where the holder's schema has one. */
export function memberSchema(schema: JsonObject | undefined, step: string | number): JsonObject | undefined {
  const named = step === EACH ? getKey(schema, 'items') : getKey(getKey(schema, 'properties'), String(step));
  const member = named ?? getKey(schema, 'additionalProperties');
  if (!isObject(member)) return undefined;
  const isPort = typeof step === 'string' && member.type === 'integer' && wordsOf(step).at(-1) === 'port';
  return isPort ? { ...member, format: 'port' } : member;
}

export function isCollectionSchema(schema: JsonObject): boolean {
  return schema.type === 'array' || schema.type === 'object';
}

export function propertyNames(schema: JsonObject | undefined): string[] {
  return Object.keys(objectAt(schema, 'properties'));
}

export function openSelect(values: readonly Json[]): Control {
  return { kind: 'select', open: true, choices: values.map((value) => ({ value, label: String(value) })) };
}

/** The control for a single value of this schema. Undefined where the schema takes anything. */
export function singleControl(schema: JsonObject): Control | undefined {
  const values = listAt(schema, 'enum').filter((value) => value !== '' && typeof value !== 'object');
  if (values.length) return openSelect(values);
  if (schema.type === 'boolean') return { kind: 'switch' };
  // A CRD spells out a quantity and a duration as a pattern of their units.
  const [format, pattern = ''] = [textAt(schema, 'format'), textAt(schema, 'pattern')];
  if (schema['x-kubernetes-int-or-string']) {
    return { kind: 'number', format: format === 'quantity' || pattern.includes('KMGTPE') ? 'quantity' : undefined };
  }
  if (schema.type === 'integer') return { kind: 'number', format: format === 'port' ? 'port' : 'integer' };
  if (schema.type === 'number') return { kind: 'number', format: 'number' };
  if (schema.type !== 'string') return undefined;
  return { kind: 'text', format: format === 'duration' || /\bms\b/.test(pattern) ? 'duration' : undefined };
}

const MAX_HELP = 300;

/** The first paragraph of a schema's description, on one line. */
export function summaryOf(schema: JsonObject | undefined): string | undefined {
  const paragraph = textAt(schema, 'description')?.split('\n\n')[0]?.replaceAll('\n', ' ');
  return paragraph && paragraph.length > MAX_HELP ? `${paragraph.slice(0, MAX_HELP)}…` : paragraph;
}
