import { isObject, type Json } from '../../data/json.ts';

const NOUNS = new Map([
  ['string', 'text'],
  ['bytes', 'base64 text'],
  ['time', 'a time such as 2024-05-01T12:00:00Z'],
  ['bool', 'true or false'],
  ['boolean', 'true or false'],
  ['int32', 'a whole number of at most 2147483647'],
  ['int64', 'a whole number'],
  ['integer', 'a whole number'],
  ['number', 'a number'],
  ['quantity', 'a quantity such as 100m or 64Mi'],
  ['int-or-string', 'a whole number or text'],
  ['array', 'a list'],
  ['object', 'a map'],
]);

const TIME =
  /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(Z|[-+]\d\d:\d\d)$/;

function isInteger(value: Json, bits: number): boolean {
  // A double cannot hold 2 ** 63 - 1 and rounds it to 2 ** 63, so the upper bound has to accept that too.
  return typeof value === 'number' && Number.isInteger(value) && -(2 ** bits) <= value && value <= 2 ** bits - 1;
}

/** Whether a value has a scalar type of the API table, or any type of a CRD's schema. */
export function hasType(value: Json, type: string): boolean {
  switch (type) {
    case 'string':
      return typeof value === 'string';
    case 'bytes':
      return typeof value === 'string' || (Array.isArray(value) && value.every((byte) => isInteger(byte, 8)));
    case 'time':
      return typeof value === 'string' && TIME.test(value);
    case 'bool':
    case 'boolean':
      return typeof value === 'boolean';
    case 'int32':
      return isInteger(value, 31);
    case 'int64':
    case 'integer':
      return isInteger(value, 63);
    case 'number':
      return typeof value === 'number';
    case 'quantity':
      return typeof value === 'string' || typeof value === 'number';
    case 'int-or-string':
      return typeof value === 'string' || isInteger(value, 31);
    case 'array':
      return Array.isArray(value);
    case 'object':
      return isObject(value);
    default:
      return true;
  }
}

/** The message for a value that has the wrong type. */
export function describeMismatch(value: Json, type: string): { message: string; fix?: string } {
  const message = `must be ${NOUNS.get(type) ?? type}`;
  if (type === 'string' || type === 'bytes') {
    if (typeof value === 'boolean') {
      const fix = 'Put quotes around it: without them, words such as yes, no, on, off, y and n are booleans.';
      return { message: `is read as a boolean, but ${message}`, fix };
    }
    if (typeof value === 'number')
      return { message: `is read as a number, but ${message}`, fix: 'Put quotes around it.' };
    if (isObject(value)) {
      return { message: `is a map, but ${message}`, fix: 'Put quotes around it if it holds ": " or starts with "{".' };
    }
  }
  if (typeof value === 'string') {
    const bare = /^(true|false)$/.test(value)
      ? value === 'true'
      : /^-?\d+(\.\d+)?$/.test(value)
        ? Number(value)
        : value;
    if (bare !== value && hasType(bare, type)) return { message: `is text, but ${message}`, fix: 'Remove the quotes.' };
  }
  if (isObject(value) && type === 'array') {
    return { message: `is a map, but ${message}`, fix: 'Start each item with "- ".' };
  }
  return { message: Array.isArray(value) ? `is a list, but ${message}` : message };
}

/** Go's standard alphabet, with padding. Line breaks are skipped. */
export function isBase64(text: string): boolean {
  const packed = text.replace(/[\r\n]/g, '');
  return packed.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(packed);
}
