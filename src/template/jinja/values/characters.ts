/** Python's strings count code points, where JavaScript's count UTF-16 units. */
import { allocate, spend, step } from '../meter.ts';

const SURROGATE = /[\ud800-\udfff]/;

/** The members of a character class for what Python counts as white space. */
export const SPACES = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
const SPACE = new RegExp(`[${SPACES}]`);
const LINE_ENDS = '\\n-\\r\\x1c-\\x1e\\x85\\u2028\\u2029';
const LINE = new RegExp(`([^${LINE_ENDS}]*)(\\r\\n|[${LINE_ENDS}]|$)`, 'g');

export function isSpace(character: string): boolean {
  return SPACE.test(character);
}

export function hasSurrogates(text: string): boolean {
  spend(text.length);
  return SURROGATE.test(text);
}

export function charactersOf(text: string): string[] {
  allocate(text.length);
  return Array.from(text);
}

export function lengthOf(text: string): number {
  return hasSurrogates(text) ? charactersOf(text).length : text.length;
}

/** Pays for work that is done character by character. */
export function scan(text: string): string {
  step(text.length / 2);
  return text;
}

export function repeat(text: string, count: number): string {
  if (count <= 0 || text === '') return '';
  spend(text.length * count);
  return text.repeat(count);
}

export function joinTexts(parts: readonly string[], separator = ''): string {
  spend(parts.reduce((sum, part) => sum + part.length + separator.length, 0));
  return parts.join(separator);
}

/** The range that is left once white space, or any of `characters`, is taken off the given ends. */
export function strippedRange(text: string, ends: 'both' | 'start' | 'end', characters?: string): [number, number] {
  const units = characters === undefined ? undefined : new Set(scan(characters).split(''));
  const drops = (index: number): boolean => (units ? units.has(text.charAt(index)) : isSpace(text.charAt(index)));
  let start = 0;
  let end = text.length;
  while (ends !== 'end' && start < end && drops(start)) start++;
  while (ends !== 'start' && end > start && drops(end - 1)) end--;
  step(text.length - (end - start));
  return [start, end];
}

export function strip(text: string, ends: 'both' | 'start' | 'end' = 'both'): string {
  return text.slice(...strippedRange(text, ends));
}

/** Each line with its line end, which is empty for a last line that has none. */
export function linesOf(text: string): [line: string, end: string][] {
  spend(text.length);
  const lines: [string, string][] = [];
  for (const [whole, line = '', end = ''] of text.matchAll(LINE)) {
    allocate(2);
    if (whole !== '') lines.push([line, end]);
  }
  return lines;
}

/** Splits at each `separator`, at most `limit` times unless that is negative. */
export function splitAt(text: string, separator: string, limit = -1): string[] {
  spend(text.length);
  const parts: string[] = [];
  let from = 0;
  for (let at = text.indexOf(separator); at !== -1 && parts.length !== limit; at = text.indexOf(separator, from)) {
    allocate(1);
    parts.push(text.slice(from, at));
    from = at + separator.length;
  }
  parts.push(text.slice(from));
  return parts;
}

export function replaceText(text: string, old: string, replacement: string, limit = -1): string {
  if (old !== '') return joinTexts(splitAt(text, old, limit), replacement);
  const parts = ['', ...charactersOf(text), ''];
  if (limit < 0 || limit >= parts.length) return joinTexts(parts, replacement);
  return joinTexts([...parts.slice(0, limit), parts.slice(limit).join('')], replacement);
}

export function compareTexts(a: string, b: string): number {
  if (!hasSurrogates(a) && !hasSurrogates(b)) return a < b ? -1 : Number(a > b);
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  step(index);
  return Math.sign((a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1));
}
