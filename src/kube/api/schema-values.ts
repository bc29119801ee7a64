import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { parseCidr, parseIp } from '../../data/ip.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { isBase64 } from './scalars.ts';

const patterns = new LRUCache<string, { regex?: RE2JS }>({
  max: 2000,
  memoMethod(pattern) {
    try {
      return { regex: RE2JS.compile(pattern) };
    } catch {
      return {};
    }
  },
});

/** Undefined for a pattern that Go would refuse. Matching takes linear time, whatever pattern a chart's CRD holds. */
export function compilePattern(pattern: string): RE2JS | undefined {
  return patterns.memo(pattern).regex;
}

/** The string formats that we check. The server knows more, and we accept any value for those. */
export const SCHEMA_FORMATS = new Map<string, (text: string) => boolean>([
  ['date', (text) => /^\d{4}-\d\d-\d\d$/.test(text)],
  ['date-time', (text) => /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(.\d+)?(Z|[-+]\d\d:\d\d)$/i.test(text)],
  ['duration', (text) => text === '0' || /\d\.?\s*[a-zµ]/i.test(text)],
  ['byte', isBase64],
  ['uuid', (text) => /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text)],
  ['ipv4', (text) => parseIp(text) !== undefined && text.includes('.')],
  ['ipv6', (text) => parseIp(text) !== undefined && text.includes(':')],
  ['cidr', (text) => parseCidr(text) !== undefined],
  ['uri', (text) => /^([a-z][-+.a-z\d]*:|\/|\*$)/i.test(text)],
  ['email', (text) => /.@./.test(text)],
]);

function explainSize(size: number, schema: JsonObject, keyword: string, unit: string): string | undefined {
  const [min, max] = [schema[`min${keyword}`], schema[`max${keyword}`]];
  if (typeof min === 'number' && size < min) return `must have at least ${min} ${unit}`;
  return typeof max === 'number' && size > max ? `must have at most ${max} ${unit}` : undefined;
}

function explainNumber(value: number, schema: JsonObject): string | undefined {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  if (typeof minimum === 'number' && (exclusiveMinimum ? value <= minimum : value < minimum)) {
    return `must be ${exclusiveMinimum ? 'more than' : 'at least'} ${minimum}`;
  }
  if (typeof maximum === 'number' && (exclusiveMaximum ? value >= maximum : value > maximum)) {
    return `must be ${exclusiveMaximum ? 'less than' : 'at most'} ${maximum}`;
  }
  const times = typeof multipleOf === 'number' ? value / multipleOf : 0;
  return Math.abs(times - Math.round(times)) > 1e-9 ? `must be a multiple of ${multipleOf}` : undefined;
}

function explainText(text: string, schema: JsonObject): string | undefined {
  const { pattern, format } = schema;
  if (typeof pattern === 'string' && compilePattern(pattern)?.matcher(text).find() === false) {
    return 'does not have the form that its CRD asks for';
  }
  if (typeof format === 'string' && SCHEMA_FORMATS.get(format)?.(text) === false)
    return `must have the format ${format}`;
  return explainSize([...text].length, schema, 'Length', 'characters');
}

/** Describes the first schema keyword that the value itself violates. It does not look at the value's members. */
export function explainValue(value: Json, schema: JsonObject): string | undefined {
  const choices = getKey(schema, 'enum');
  if (Array.isArray(choices) && choices.length && !choices.some((choice) => jsonEqual(choice, value))) {
    return `must be one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`;
  }
  if (typeof value === 'number') return explainNumber(value, schema);
  if (typeof value === 'string') return explainText(value, schema);
  if (Array.isArray(value)) return explainSize(value.length, schema, 'Items', 'items');
  return isObject(value) ? explainSize(Object.keys(value).length, schema, 'Properties', 'keys') : undefined;
}
