/** Python's bytes, and the codecs between them and text. */
import { base64 } from '@scure/base';
import { decodeText } from '../../../data/text.ts';
import { type ByteString, escapeByte, escapedByte, fromBytes, toBytes } from '../../byte-string.ts';
import { allocate, spend } from '../meter.ts';
import { repeat, scan } from './characters.ts';
import { hexEscape, quote, shown, str } from './print.ts';
import { asIndex, asString, fail, PyObject, type Value } from './value.ts';

/** The bytes that a `ByteString` holds because they did not decode. */
const STRAY_BYTES = /[\udc80-\udcff]/gu;
const NAMES = {
  utf8: 'utf8 u8 utf',
  ascii: 'ascii usascii',
  latin1: 'latin1 latin iso88591 l1',
  utf16: 'utf16',
  utf16le: 'utf16le',
  utf16be: 'utf16be',
};
const UNENCODABLE = { ascii: /\P{ASCII}/gu, latin1: /[^\0-\xff]/gu };

type Codec = keyof typeof NAMES;

export class Bytes extends PyObject {
  readonly type = 'bytes';
  /** One character for each byte. */
  readonly units: string;

  constructor(units: string) {
    super();
    spend(units.length);
    this.units = units;
  }

  static of(bytes: Uint8Array): Bytes {
    allocate(bytes.length / 4);
    return new Bytes(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  }

  toArray(): Uint8Array {
    return Uint8Array.from(scan(this.units), (unit) => unit.charCodeAt(0));
  }

  override rank(): string {
    spend(this.units.length);
    return this.units;
  }

  override isTrue(): boolean {
    return this.units !== '';
  }

  override members(): bigint[] {
    allocate(this.units.length);
    return Array.from(this.toArray(), BigInt);
  }

  override operate(operator: string, other: Value): Value | undefined {
    if (operator === '*') return new Bytes(repeat(this.units, asIndex(other)));
    return operator === '+' && other instanceof Bytes ? new Bytes(this.units + other.units) : undefined;
  }

  override repr(): string {
    return `b${quote(this.units).replace(/\P{ASCII}/gu, hexEscape)}`;
  }
}

function codecOf(encoding: Value): Codec {
  const name = scan(asString(encoding)).toLowerCase().replace(/[-_ ]/g, '');
  const codec = (Object.keys(NAMES) as Codec[]).find((one) => NAMES[one].split(' ').includes(name));
  return codec ?? fail(`the encoding ${shown(encoding)} is not available: only UTF-8, UTF-16, ASCII and Latin-1 are`);
}

/** `errors` says what becomes of a character that the encoding lacks, in Python's words. */
export function encode(text: ByteString, encoding: Value = 'utf-8', errors: Value = 'surrogateescape'): Uint8Array {
  const codec = codecOf(encoding);
  const lacking = codec === 'ascii' || codec === 'latin1' ? UNENCODABLE[codec] : /\p{Cs}/gu;
  const kept = scan(text).replace(lacking, (character) => {
    allocate(2);
    if (errors === 'surrogateescape' && character.search(STRAY_BYTES) === 0) return character;
    if (errors === 'ignore' || errors === 'replace') return errors === 'ignore' ? '' : '?';
    if (errors === 'xmlcharrefreplace') return `&#${character.codePointAt(0)};`;
    return errors === 'backslashreplace' ? hexEscape(character) : fail(`${str(encoding)} has no ${quote(character)}`);
  });
  if (codec === 'utf8') return toBytes(kept);
  const bytesIn = (unit: string): number | number[] => {
    const code = unit.charCodeAt(0);
    if (codec === 'utf16be') return [code >> 8, code];
    return codec.startsWith('utf16') ? [code, code >> 8] : code;
  };
  allocate(kept.length * 2);
  return Uint8Array.from(`${codec === 'utf16' ? '\ufeff' : ''}${kept}`.split('').flatMap(bytesIn));
}

function decodeUtf16(bytes: Uint8Array, codec: Codec, errors: Value): string {
  const isBigEndian = codec === 'utf16be' || (codec === 'utf16' && bytes[0] === 0xfe && bytes[1] === 0xff);
  try {
    const text = decodeText(bytes, { encoding: isBigEndian ? 'utf-16be' : 'utf-16le', strict: errors !== 'replace' });
    return codec === 'utf16' ? text.replace(/^\ufeff/, '') : text;
  } catch {
    return fail('the bytes are not UTF-16');
  }
}

export function decode(bytes: Uint8Array, encoding: Value = 'utf-8', errors: Value = 'surrogateescape'): ByteString {
  const codec = codecOf(encoding);
  spend(bytes.length);
  if (codec.startsWith('utf16')) return decodeUtf16(bytes, codec, errors);
  if (codec === 'latin1') return Bytes.of(bytes).units;
  if (codec === 'utf8' && errors === 'replace') return decodeText(bytes, { encoding: 'utf-8' });
  const stray = (unit: string): string => escapeByte(unit.charCodeAt(0));
  const text = codec === 'utf8' ? fromBytes(bytes) : Bytes.of(bytes).units.replace(/\P{ASCII}/gu, stray);
  // Bytes that do not decode are handled one by one, which costs far more than decoding text.
  if (text.search(STRAY_BYTES) !== -1) allocate(bytes.length);
  if (errors === 'surrogateescape') return text;
  return text.replace(STRAY_BYTES, (character) => {
    if (errors === 'ignore' || errors === 'replace') return errors === 'ignore' ? '' : '\ufffd';
    const byte = String.fromCharCode(escapedByte(character.charCodeAt(0)) as number);
    return errors === 'backslashreplace' ? hexEscape(byte) : fail(`the bytes are not ${str(encoding)}`);
  });
}

/** Ansible's `to_text`. It decodes bytes as UTF-8, where Python's `str` would write `b'…'`. */
export function textOf(value: Value): string {
  return value instanceof Bytes ? decode(value.toArray()) : str(value);
}

/**
 * Decodes as leniently as Python does. It skips characters that are not Base64 and padding within the text, but
 * requires the padding at the end.
 */
export function decodeBase64(text: string): Uint8Array | undefined {
  const written = scan(text).replace(/[^A-Za-z\d+/=]/g, '');
  const digits = written.replaceAll('=', '');
  const missing = -digits.length & 3;
  if (missing === 3 || !written.endsWith('='.repeat(missing))) return undefined;
  const bytes = base64.decode(digits + 'A'.repeat(missing));
  return bytes.subarray(0, bytes.length - missing);
}
