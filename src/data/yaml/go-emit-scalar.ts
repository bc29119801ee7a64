import { readGoPlain } from './go-scalar.ts';

/** Where a scalar stands: the column at which it begins, and the indentation of its further lines. */
export interface Layout {
  column: number;
  indent: number;
  /** A line is folded at the first space past this column. */
  width: number;
  version: 2 | 3;
  /** Whether the scalar is a key on the same line as its value. Such a key cannot be written as a block scalar. */
  isKey: boolean;
}

const SIMPLE = /^[A-Za-z][\w./-]*$/;
const UNPRINTABLE = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const ESCAPED = /[^ -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]|["\\]/;
const NOT_PLAIN = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $|[\u2028\u2029]/;
const SEXAGESIMAL = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]| +)(?:[01]?\d|2[0-3]):[0-5]?\d:[0-5]?\d(?:[.,]\d+)?(Z|[-+]\d\d:\d\d)?)?$/;
const ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029'].map((raw, at) => [raw, '0abtnvfre"\\N_LP'[at]]),
);

/** A string in the style that go-yaml picks for it. */
export function writeString(text: string, layout: Layout): string {
  const needsQuotes = readsAsOtherType(text);
  if (SIMPLE.test(text)) return needsQuotes ? `"${text}"` : text;
  const needsEscapes = UNPRINTABLE.test(text) || / [\n\u2028\u2029]/.test(text);
  if (text.includes('\n')) {
    const fitsBlock = !needsEscapes && !text.endsWith(' ') && !(layout.version === 2 && text.includes('\t'));
    return fitsBlock && !layout.isKey ? writeBlock(text, layout) : writeDoubleQuoted(text, layout);
  }
  if (needsQuotes || needsEscapes || /\t|[\u2028\u2029] /.test(text)) return writeDoubleQuoted(text, layout);
  if (!NOT_PLAIN.test(text)) return fold(text, layout, false);
  return fold(`'${text.replaceAll("'", "''")}'`, layout, false);
}

/**
 * Writes the fewest digits that read back as the same float. Below 0.0001 and from a million on, it uses an exponent of
 * at least two digits.
 */
export function writeFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '.nan' : value < 0 ? '-.inf' : '.inf';
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const size = Math.abs(value);
  return size >= 1e-4 && size < 1e6 ? String(value) : value.toExponential().replace(/e([-+])(\d)$/, 'e$10$2');
}

function readsAsOtherType(text: string): boolean {
  return typeof readGoPlain(text) !== 'string' || SEXAGESIMAL.test(text) || isTimestamp(text);
}

function isTimestamp(text: string): boolean {
  const [, year, month, day, zone] = TIMESTAMP.exec(text) ?? [];
  if (!year || /t/i.test(text) !== (zone !== undefined)) return false;
  // Leap years repeat every 400 years, and `Date` reads small years as 19xx.
  const date = new Date(Date.UTC(2000 + (Number(year) % 400), Number(month) - 1, Number(day)));
  return date.getUTCMonth() + 1 === Number(month) && date.getUTCDate() === Number(day);
}

function writeBlock(text: string, { indent }: Layout): string {
  const indentHint = /^[ \n\u2028\u2029]/.test(text) ? '2' : '';
  const end = text.slice(-2).replace(/[\u2028\u2029]/g, '\n');
  const chomping = !end.endsWith('\n') ? '-' : /^\n+$/.test(end) ? '+' : '';
  const body = text.replace(/^(?=.)/gm, ' '.repeat(indent));
  return `|${indentHint}${chomping}\n${body}`;
}

function writeDoubleQuoted(text: string, layout: Layout): string {
  // A byte order mark in front makes go-yaml escape every character.
  const escapesAll = text.startsWith('\ufeff');
  let quoted = '"';
  for (const character of text)
    quoted += escapesAll || ESCAPED.test(character) ? escapeCharacter(character) : character;
  return fold(`${quoted}"`, layout, true);
}

function escapeCharacter(character: string): string {
  const hex = (character.codePointAt(0) as number).toString(16).toUpperCase();
  const [letter, digits] = hex.length <= 2 ? ['x', 2] : hex.length <= 4 ? ['u', 4] : ['U', 8];
  return `\\${ESCAPES.get(character) ?? letter + hex.padStart(digits, '0')}`;
}

/**
 * Breaks a written scalar into lines at spaces. Only a double-quoted scalar can break between two spaces, because it
 * can escape the second.
 */
function fold(written: string, { column, indent, width }: Layout, isDoubleQuoted: boolean): string {
  if (column + written.length <= width && !/[\u2028\u2029]/.test(written)) return written;
  const margin = ' '.repeat(indent);
  const quoteLength = Number(/^["']/.test(written));
  let folded = '';
  for (let at = 0; at < written.length; at++) {
    const character = written[at] as string;
    const next = written[at + 1] ?? '';
    const isInner = at > quoteLength && at < written.length - 1 - quoteLength;
    if (character === ' ' && column > width && isInner && written[at - 1] !== ' ' && (isDoubleQuoted || next !== ' ')) {
      folded += `\n${margin}${next === ' ' ? '\\' : ''}`;
      column = indent + Number(next === ' ');
    } else if (character === '\u2028' || character === '\u2029') {
      const startsLine = at < written.length - 2 && !/[\u2028\u2029]/.test(next);
      folded += character + (startsLine ? margin : '');
      column = indent;
    } else {
      folded += character;
      column++;
    }
  }
  return folded;
}
