import { decodeText } from '../data/text.ts';

/**
 * A string that can hold any bytes. A byte that is not part of valid UTF-8 is stored as the lone surrogate
 * U+DC00 + byte, so that binary data survives `b64dec | b64enc`. Every string of a Go template is one, since Go's
 * strings are bytes. Python does the same under the name `surrogateescape`, so Jinja's strings are too.
 */
export type ByteString = string;

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const NOT_ASCII = /[\u0080-\uffff]/;

const encoder = new TextEncoder();
const AS_UTF8 = { encoding: 'utf-8' } as const;

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

/** The byte that a code point stands for, or undefined if it is an ordinary character. */
export function escapedByte(code: number): number | undefined {
  return code >= ESCAPE_BASE + 0x80 && code <= ESCAPE_BASE + 0xff ? code - ESCAPE_BASE : undefined;
}

export function escapeByte(byte: number): ByteString {
  return String.fromCharCode(ESCAPE_BASE + byte);
}

export function toBytes(text: ByteString): Uint8Array {
  if (!ESCAPED_BYTE.test(text)) return encoder.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  text.split(ESCAPED_BYTE).forEach((part, index) => {
    if (index % 2) bytes[length++] = part.charCodeAt(0) - ESCAPE_BASE;
    else if (part) length += encoder.encodeInto(part, bytes.subarray(length)).written;
  });
  return bytes.slice(0, length);
}

export function fromBytes(bytes: Uint8Array): ByteString {
  const text = decodeText(bytes, AS_UTF8);
  return text.includes('\ufffd') ? decodeWithEscapes(bytes) : text;
}

function decodeWithEscapes(bytes: Uint8Array): ByteString {
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length; ) {
    const width = sequenceWidth(bytes, at);
    if (!width) {
      if (start < at) parts.push(decodeText(bytes.subarray(start, at), AS_UTF8));
      parts.push(escapeByte(bytes[at] as number));
      start = at + 1;
    }
    at += width || 1;
  }
  return parts.join('') + decodeText(bytes.subarray(start), AS_UTF8);
}

/** The length of the valid UTF-8 sequence that starts here, or 0. */
function sequenceWidth(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] as number;
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const width = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const second = bytes[at + 1] ?? 0;
  if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return 0;
  if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return 0;
  for (let index = 2; index < width; index++) if (((bytes[at + index] ?? 0) & 0xc0) !== 0x80) return 0;
  return width;
}

export function byteLength(text: ByteString): number {
  return isAscii(text) ? text.length : toBytes(text).length;
}

export function sliceBytes(text: ByteString, start: number, end?: number): ByteString {
  return isAscii(text) ? text.slice(start, end) : fromBytes(toBytes(text).subarray(start, end));
}

/** Orders strings by code point, as Go does. JavaScript orders by UTF-16 unit, which puts emoji before U+E000. */
export function compareStrings(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a.charCodeAt(at) !== b.charCodeAt(at)) return (a.codePointAt(at) as number) - (b.codePointAt(at) as number);
  }
  return a.length - b.length;
}
