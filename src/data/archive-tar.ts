import { InputError } from './input-error.ts';
import { decodeText } from './text.ts';

const BLOCK = 512;

export function isTar(bytes: Uint8Array): boolean {
  return bytes.length >= BLOCK && hasChecksum(bytes.subarray(0, BLOCK));
}

/** The regular files of a ustar, PAX or GNU tar, under their names as written. Links and devices are passed over. */
export function* readTar(bytes: Uint8Array): Generator<[name: string, content: Uint8Array]> {
  // PAX and GNU entries of their own give the name or the size of the entry that follows.
  let extended = new Map<string, string>();
  for (let at = 0; at < bytes.length; ) {
    const header = bytes.subarray(at, at + BLOCK);
    if (header.every((byte) => byte === 0)) return;
    if (header.length < BLOCK) throw damaged('it ends in the middle of a file header');
    if (!hasChecksum(header)) throw damaged('a file header has the wrong checksum');
    const type = readText(header, 156, 1);
    const name = extended.get('path') ?? headerName(header);
    const size = /^[1-6]$/.test(type) ? 0 : Number(extended.get('size') ?? readNumber(header, 124, 12));
    if (!Number.isInteger(size) || size < 0) throw damaged(`the size of ${name} is unreadable`);
    const content = bytes.subarray(at + BLOCK, at + BLOCK + size);
    if (content.length < size) throw damaged(`it ends in the middle of ${name}`);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;

    if (type === 'x') readPaxRecords(content, extended);
    else if (type === 'L') extended.set('path', readText(content, 0, size));
    else if (type !== 'K') extended = new Map();
    if (/^[07]?$/.test(type)) yield [name, content];
  }
}

export function damaged(reason: string): InputError {
  return new InputError(`the archive is damaged: ${reason}`);
}

function headerName(header: Uint8Array): string {
  const prefix = readText(header, 257, 6) === 'ustar' ? readText(header, 345, 155) : '';
  return (prefix && `${prefix}/`) + readText(header, 0, 100);
}

/** The sum of the header's bytes, with its own eight counted as spaces. */
function hasChecksum(header: Uint8Array): boolean {
  return header.reduce((sum, byte, at) => sum + (at >= 148 && at < 156 ? 32 : byte), 0) === readNumber(header, 148, 8);
}

/** Each record is `LENGTH key=value\n`, where the length counts the whole record in bytes. */
function readPaxRecords(content: Uint8Array, records: Map<string, string>): void {
  for (let at = 0; at < content.length; ) {
    const space = content.indexOf(32, at);
    const end = at + Number(decodeText(content.subarray(at, space)));
    if (space === -1 || !(end > space && content[end - 1] === 10)) throw damaged('an extended header is unreadable');
    const record = decodeText(content.subarray(space + 1, end - 1));
    const [key] = /^(path|size)(?==.)/.exec(record) ?? [];
    if (key) records.set(key, record.slice(key.length + 1));
    at = end;
  }
}

function readText(bytes: Uint8Array, start: number, length: number): string {
  const field = bytes.subarray(start, start + length);
  const end = field.indexOf(0);
  return decodeText(end === -1 ? field : field.subarray(0, end));
}

/** Octal digits, or GNU's big-endian binary behind a set top bit. */
function readNumber(header: Uint8Array, start: number, length: number): number {
  if (header[start] === 0x80) return header.subarray(start + 1, start + length).reduce((sum, b) => sum * 256 + b, 0);
  return Number(`0o0${readText(header, start, length).trim()}`);
}
