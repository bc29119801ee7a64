import type { Json } from '../../../data/json.ts';

type LineKind = 'text' | 'number' | 'scalar';

const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const WORDS = new Map<string, Json>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** The value that a line of typing stands for: none for an empty one. Text becomes a number only where no digit is lost by it. */
export function readTyped(kind: LineKind, text: string): Json | undefined {
  if (text === '') return undefined;
  if (kind === 'text') return text;
  if (kind === 'number') {
    const digits = text.trim();
    return DECIMAL.test(digits) && Math.abs(Number(digits)) <= Number.MAX_SAFE_INTEGER ? Number(digits) : text;
  }
  if (DECIMAL.test(text) && String(Number(text)) === text) return Number(text);
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  const quoted = /^"(.*)"$/.exec(text)?.[1];
  return quoted !== undefined && readTyped(kind, quoted) !== quoted ? quoted : text;
}

/** The inverse of `readTyped`. A value of unknown type shows quotes where they make it text. */
export function showTyped(kind: LineKind, value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  const needsQuotes =
    kind === 'scalar' && typeof value === 'string' && value !== '' && readTyped(kind, value) !== value;
  return needsQuotes ? `"${value}"` : String(value);
}
