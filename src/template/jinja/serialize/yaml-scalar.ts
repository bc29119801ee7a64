/** How PyYAML, with libyaml beneath it, chooses the style of a scalar. */

import { base64 } from '@scure/base';
import { matchPythonTimestamp, readPythonPlain } from '../../../data/yaml/python-scalar.ts';
import { Moment } from '../time/moment.ts';
import { Bytes } from '../values/bytes.ts';
import { scan } from '../values/characters.ts';
import { formatFloat, formatInteger } from '../values/numbers.ts';
import { describeType, fail, type Value, Vaulted } from '../values/value.ts';

export type ScalarStyle = '' | "'" | '"' | '|';

export const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const SPACE_THEN_BREAK = / [\n\u2028\u2029]/;
const BREAK_THEN_SPACE = /[\n\u2028\u2029] /;
const NEVER_PLAIN = /^(---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?]( |$))|:( |$)| #| $/;
const NOT_PLAIN_IN_FLOW = /[,?[\]{}:]/;
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029'].map((character, index) => [character, '0abtnvfre"\\NLP'[index]]),
);

export function scalarText(value: Value): string {
  if (typeof value === 'string') {
    return /\p{Cs}/u.test(scan(value)) ? fail('text that is not UTF-8 cannot be written as YAML') : value;
  }
  if (typeof value === 'bigint') return formatInteger(value);
  if (typeof value === 'number')
    return formatFloat(value)
      .replace(/inf|nan/, '.$&')
      .replace(/^(-?\d)e/, '$1.0e');
  if (value === null || typeof value === 'boolean') return String(value);
  if (value instanceof Moment && value.type !== 'time') return value.str();
  if (value instanceof Bytes) return base64.encode(value.toArray()).replace(/.{1,76}/g, '$&\n');
  if (value instanceof Vaulted) return scan(value.ciphertext);
  return fail(`${describeType(value)} cannot be written as YAML`, value);
}

/** The tag of a value that is always written as a block of text. */
export function tagOf(value: Value): string | undefined {
  return value instanceof Bytes ? '!!binary' : value instanceof Vaulted ? '!vault' : undefined;
}

function readsAsText(text: string): boolean {
  return typeof readPythonPlain(text) === 'string' && !matchPythonTimestamp(text) && text !== '<<' && text !== '=';
}

export function chooseStyle(
  value: Value,
  text: string,
  wanted: ScalarStyle,
  inFlow: boolean,
  isKey: boolean,
): ScalarStyle {
  const multiline = LINE_BREAK.test(text);
  if (wanted === '"' || UNPRINTABLE.test(text) || SPACE_THEN_BREAK.test(text) || (isKey && multiline)) return '"';
  if (wanted === '|') return inFlow || isKey || text === '' || text.endsWith(' ') ? '"' : '|';
  const plain = !wanted && !multiline && !NEVER_PLAIN.test(text) && !(inFlow && NOT_PLAIN_IN_FLOW.test(text));
  if (plain && (typeof value !== 'string' || readsAsText(text))) return '';
  return BREAK_THEN_SPACE.test(text) ? '"' : "'";
}

/** A character as it stands between double quotes. */
export function doubleQuoted(character: string): string {
  const short = SHORT_ESCAPES.get(character);
  if (short) return `\\${short}`;
  if (!UNPRINTABLE.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(width, '0')}`;
}
