import { crc32 } from '@exodus/bytes/crc.js';
import { Gunzip, Inflate } from 'fflate';
import { damaged, isTar, readTar } from './archive-tar.ts';
import { listZip, unreadableZip, type ZipEntry } from './archive-zip.ts';
import type { Files } from './files.ts';
import { InputError, LimitError } from './input-error.ts';
import { formatMegabytes, LIMITS } from './limits.ts';

/** Deflate expands at most about a thousandfold, so one step of this size cannot overshoot the limit by much. */
const INFLATE_STEP = 8192;
/**
 * How much input may go by without any output. An uncompressed block of 64 kB yields nothing until it is complete.
 * Anything longer is junk after the end of the data, which fflate would copy again at every step.
 */
const MAX_IDLE_BYTES = 2 ** 17;
const LONGEST_PATH = 1024;

/** Counts unpacked bytes and files against the limits. The archives inside an archive share one allowance. */
export class Allowance {
  private bytes: number = LIMITS.unpackedBytes;
  private files: number = LIMITS.fileCount;

  takeBytes(count: number): void {
    this.bytes -= count;
    if (this.bytes < 0) {
      throw new LimitError(`the archive unpacks to more than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}`);
    }
  }

  takeFile(): void {
    if (--this.files < 0) {
      throw new LimitError(`the archive holds more than the limit of ${LIMITS.fileCount.toLocaleString('en')} files`);
    }
  }
}

/** Whether the bytes begin as a gzip, a zip or a tar does. */
export function isArchive(bytes: Uint8Array): boolean {
  return isGzip(bytes) || isZip(bytes) || isTar(bytes);
}

/** The files of a `.tgz`, `.tar` or `.zip`, in the archive's order, with clean relative paths. Throws an `InputError`. */
export function unpackArchive(bytes: Uint8Array, allowance: Allowance = new Allowance()): Files {
  const files = new Map<string, Uint8Array>();
  for (const [name, content] of readEntries(bytes, allowance)) {
    const path = cleanPath(name);
    // macOS adds these beside each file, for its extended attributes.
    const isResourceFork = /(^|\/)(__MACOSX\/|\._[^/]*$)/.test(path);
    if (path && !/[/\\]$/.test(name) && !isResourceFork) files.set(path, content);
  }
  return files;
}

function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

function* readEntries(bytes: Uint8Array, allowance: Allowance): Generator<[string, Uint8Array]> {
  if (isZip(bytes)) return yield* readZip(bytes, allowance);
  const tar = isGzip(bytes) ? gunzip(bytes, allowance) : bytes;
  if (!isTar(tar)) throw new InputError('this is not a .tgz, .tar or .zip archive');
  if (tar === bytes) allowance.takeBytes(tar.length);
  for (const entry of readTar(tar)) {
    allowance.takeFile();
    yield entry;
  }
}

function cleanPath(name: string): string {
  if (name.length > LONGEST_PATH) throw damaged(`a path is longer than the limit of ${LONGEST_PATH} characters`);
  const steps = name.split(/[/\\]/);
  if (/^([/\\]|[a-z]:[/\\])/i.test(name) || steps.includes('..')) {
    throw new InputError(`the archive holds the path ${JSON.stringify(name)}, which leaves its folder`);
  }
  return steps.filter((step) => step !== '' && step !== '.').join('/');
}

/** Throws an `InputError` for damaged data, and past the allowance. */
export function gunzip(bytes: Uint8Array, allowance: Allowance): Uint8Array {
  const chunks: Uint8Array[] = [];
  let members = 1;
  let intact = true;
  const stream = new Gunzip((chunk) => {
    allowance.takeBytes(chunk.length);
    chunks.push(chunk);
  });
  stream.onmember = (): void => {
    allowance.takeFile();
    members++;
  };
  try {
    for (let at = 0; at < bytes.length; at += INFLATE_STEP) {
      stream.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    intact = false;
  }
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  if (members === 1) intact = endsWithChecksum(bytes, whole);
  if (!intact) throw damaged('its compressed data is cut short or altered');
  return whole;
}

/** A gzip file ends with the CRC-32 and the length of its content, which fflate does not check. */
function endsWithChecksum(gzip: Uint8Array, content: Uint8Array): boolean {
  const expected = new DataView(new ArrayBuffer(8));
  expected.setUint32(0, crc32(content), true);
  expected.setUint32(4, content.length, true);
  // Some tar programs pad the file with zeros, so trailing zeros are ignored on both sides.
  const unpadded = (bytes: Uint8Array): Uint8Array => bytes.subarray(0, bytes.findLastIndex(Boolean) + 1);
  const trailer = unpadded(new Uint8Array(expected.buffer));
  const tail = unpadded(gzip).subarray(-trailer.length);
  return trailer.length > 0 && trailer.every((byte, at) => byte === tail[at]);
}

function readZip(bytes: Uint8Array, allowance: Allowance): [string, Uint8Array][] {
  // The whole table of contents is read first, so a refusal costs no inflating.
  const entries: ZipEntry[] = [];
  for (const entry of listZip(bytes)) {
    if (/[/\\]$/.test(entry.name)) continue;
    allowance.takeFile();
    allowance.takeBytes(Math.max(entry.size, entry.data.length));
    entries.push(entry);
  }
  return entries.map((entry) => [entry.name, contentOf(entry)]);
}

function contentOf({ name, data, isDeflated, size, checksum }: ZipEntry): Uint8Array {
  const content = isDeflated && size > 0 ? inflateWithin(data, size) : new Uint8Array(data.subarray(0, size));
  if (content === 'larger') throw damaged(`${name} unpacks to more than the size that it claims`);
  if (!content || crc32(content) !== checksum) throw unreadableZip();
  return content;
}

/** Inflates raw deflate data, and stops as soon as there is more than `maxBytes`. Undefined for damaged data. */
export function inflateWithin(data: Uint8Array, maxBytes: number): Uint8Array | 'larger' | undefined {
  const bytes = new Uint8Array(maxBytes);
  let length = 0;
  let idleBytes = 0;
  const stream = new Inflate((chunk) => {
    idleBytes = chunk.length ? 0 : idleBytes + INFLATE_STEP;
    if (idleBytes > MAX_IDLE_BYTES) throw new RangeError('the data goes on after its end');
    if (length + chunk.length <= maxBytes) bytes.set(chunk, length);
    length += chunk.length;
  });
  try {
    for (let at = 0; at < data.length && length <= maxBytes; at += INFLATE_STEP) {
      stream.push(data.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= data.length);
    }
  } catch {
    return undefined;
  }
  return length > maxBytes ? 'larger' : bytes.subarray(0, length);
}
