import { crc32 } from '@exodus/bytes/crc.js';
import { damaged, isTar, readTar } from './archive-tar.ts';
import { listZip, unreadableZip, type ZipEntry } from './archive-zip.ts';
import type { Files } from './files.ts';
import { gunzip, inflateWithin } from './inflate.ts';
import { InputError, LimitError } from './input-error.ts';
import { formatMegabytes, LIMITS } from './limits.ts';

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
