import { getKey, type Json } from '../../data/json.ts';
import { readGoPlain } from '../../data/yaml/go-scalar.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import { typeOf } from '../shape/shape.ts';
import { listOr } from '../words.ts';
import type { Problem } from './problem.ts';

const NOUNS = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys',
  null: 'null',
};
const nounOf = (type: string): string => String(getKey(NOUNS, type) ?? type);

export function hasType(value: Json, types: string[]): boolean {
  return types.includes(typeOf(value)) || (types.includes('integer') && Number.isInteger(value));
}

/** The value as one of the types, where it plainly stands for one: `"3"` for a number, `3` for text. */
export function convert(value: Json, types: string[]): Json | undefined {
  if (hasType(value, types)) return value;
  if (typeof value === 'object') return undefined;
  if (typeof value !== 'string') {
    if (types.includes('string')) return String(value);
    return types.includes('boolean') && (value === 0 || value === 1) ? value === 1 : undefined;
  }
  const read = /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : readGoPlain(value);
  return (typeof read === 'boolean' || typeof read === 'number') && hasType(read, types) ? read : undefined;
}

/** The problem with a value that has none of the types. `written` is its spelling, where it stands unquoted. */
export function wrongType(value: Json, types: string[], written: string | undefined): Problem {
  const wanted = listOr(types.filter((type) => type !== 'null').map(nounOf)) || 'null';
  const actual =
    typeof value === 'boolean'
      ? 'a switch'
      : typeof value === 'number' && types.includes('integer')
        ? value
        : nounOf(typeOf(value));
  const problem = { rule: 'value-type', message: `must be ${wanted}, not ${actual}`, fix: `Enter ${wanted}.` };
  const converted = convert(value, types);
  if (typeof converted === 'string') return { ...problem, ...quoted(written ?? converted) };
  if (converted !== undefined) return { ...problem, fix: `Write ${converted}, without quotes.`, suggestion: converted };
  const isSingle = typeof value !== 'object' && value !== '';
  return isSingle && types.includes('array')
    ? { ...problem, fix: 'Make it an item of a list.', suggestion: [value] }
    : problem;
}

/** The warning for a value of another type that the tool takes, where the result may not be what was meant. */
export function misreadType(
  value: Json,
  types: string[],
  written: string | undefined,
  dialect: YamlDialect,
): Problem | undefined {
  const converted = convert(value, types);
  if (typeof value === 'string' && converted === false) {
    const tool = dialect === 'python' ? 'Ansible' : 'a template';
    const message = `is the text "${value}", which ${tool} counts as true unless it is converted first`;
    return { severity: 'warning', rule: 'value-type', message, fix: 'Write false, without quotes.', suggestion: false };
  }
  if (typeof converted !== 'string' || written === undefined || written.toLowerCase() === converted) return undefined;
  // Python keeps the one zero of a whole float.
  if (dialect === 'python' && written === `${converted}.0`) return undefined;
  const message = `is written ${written} without quotes, so it is read as ${value}`;
  return { severity: 'warning', rule: 'unquoted-text', message, ...quoted(written) };
}

function quoted(text: string): Pick<Problem, 'fix' | 'suggestion'> {
  return { fix: `Put it in quotes: "${text}".`, suggestion: text };
}
