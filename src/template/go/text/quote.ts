import { escapedByte, fromBytes, toBytes } from '../../byte-string.ts';

const PRINTABLE = /[\p{L}\p{M}\p{N}\p{P}\p{S} ]/u;
const NEEDS_CARE = /[^ !#-[\]-~]/gu;
const ESCAPES = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' }),
);
const ESCAPE_LETTERS = new Map([...ESCAPES].map(([letter, char]) => [char, letter]));
const ESCAPE = /\\(?:x([\da-fA-F]{2})|([0-3][0-7]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.?))/gs;

export function isPrintable(code: number): boolean {
  return PRINTABLE.test(String.fromCodePoint(code));
}

export function isRune(code: number): boolean {
  return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

export function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, '0');
}

export function unicodeName(code: number): string {
  return `U+${hex(code, 4).toUpperCase()}`;
}

/** Whether Go and JSON quote this text in the same way, which allows a fast path. */
export function isPlainText(text: string): boolean {
  return !/[^ -~\t\n\r]/.test(text);
}

/** Go's `strconv.Quote`, and `QuoteToASCII`. */
export function quote(text: string, asciiOnly = false): string {
  if (isPlainText(text)) return JSON.stringify(text);
  return `"${text.replace(NEEDS_CARE, (char) => escapeCharacter(char, '"', asciiOnly))}"`;
}

export function quoteCharacter(char: string, asciiOnly: boolean): string {
  return `'${escapeCharacter(char, "'", asciiOnly)}'`;
}

function escapeCharacter(char: string, mark: string, asciiOnly: boolean): string {
  const letter = char === mark ? mark : ESCAPE_LETTERS.get(char);
  if (letter) return `\\${letter}`;
  const code = char.codePointAt(0) as number;
  if (isPrintable(code) && !(asciiOnly && code > 127)) return char;
  if (code < 128 || escapedByte(code)) return `\\x${hex(escapedByte(code) ?? code, 2)}`;
  return code < 0x10000 ? `\\u${hex(code, 4)}` : `\\U${hex(code, 8)}`;
}

/** The text of a string literal in any of Go's quotes; nothing if an escape is wrong. */
export function unquote(literal: string): string | undefined {
  const inner = literal.slice(1, -1);
  if (literal[0] === '`') return inner.replaceAll('\r', '');
  if (!inner.includes('\\')) return inner;
  let valid = true;
  let hasBytes = false;
  const text = inner.replace(
    ESCAPE,
    (_all, hexByte?: string, octal?: string, short?: string, long?: string, letter = '') => {
      const digits = hexByte ?? octal ?? short ?? long;
      if (digits === undefined) {
        valid &&= letter === literal[0] || ESCAPES.has(letter);
        return ESCAPES.get(letter) ?? letter;
      }
      const code = Number.parseInt(digits, octal ? 8 : 16);
      if (hexByte ?? octal) {
        hasBytes = true;
        return fromBytes(Uint8Array.of(code));
      }
      valid &&= isRune(code);
      return valid ? String.fromCodePoint(code) : '';
    },
  );
  if (!valid) return undefined;
  return hasBytes ? fromBytes(toBytes(text)) : text;
}

export function unquoteCharacter(literal: string): bigint | undefined {
  const [char, more] = unquote(literal) ?? '';
  if (char === undefined || more !== undefined) return undefined;
  const code = char.codePointAt(0) as number;
  return BigInt(escapedByte(code) ?? code);
}
