import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../data/limits.ts';

/** A file under its own name, or a folder's files by relative path. Follows symbolic links and skips `.git`. */
export function readFiles(path: string): Files {
  const files = new Map<string, Uint8Array>();
  let bytes = 0;
  let folders = 0;

  function addFile(onDisk: string, name: string, stats: Stats): void {
    const content = stats.isFile() ? undefined : readStream(onDisk);
    bytes += content?.length ?? stats.size;
    checkSize(bytes, path);
    if (files.size >= LIMITS.fileCount) throw tooMany('files');
    files.set(name, new Uint8Array(content ?? readFileSync(onDisk)));
  }

  function addFolder(onDisk: string, prefix: string, ancestors: string[]): void {
    const real = realpathSync.native(onDisk);
    if (ancestors.includes(real)) return;
    if (++folders > LIMITS.fileCount) throw tooMany('folders');
    for (const name of readdirSync(onDisk).sort()) {
      const child = join(onDisk, name);
      const stats = name === '.git' ? undefined : statSync(child, { throwIfNoEntry: false });
      if (stats?.isDirectory()) addFolder(child, `${prefix}${name}/`, [...ancestors, real]);
      else if (stats?.isFile()) addFile(child, prefix + name, stats);
    }
  }

  function tooMany(what: string): InputError {
    return new InputError(`it holds more than the limit of ${LIMITS.fileCount.toLocaleString('en')} ${what}`, {
      file: path,
    });
  }

  try {
    const stats = statSync(path);
    if (stats.isDirectory()) addFolder(path, '', []);
    else addFile(path, basename(path), stats);
  } catch (error) {
    throw explainSystemError(error, path);
  }
  return files;
}

export async function readInput(input: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of input) {
    bytes += chunk.length;
    checkSize(bytes, 'standard input');
    chunks.push(chunk);
  }
  return new Uint8Array(Buffer.concat(chunks));
}

/** A pipe or a device tells no size and may never end, so reading stops just past the limit. */
function readStream(path: string): Uint8Array {
  const buffer = Buffer.allocUnsafe(LIMITS.unpackedBytes + 1);
  const descriptor = openSync(path, 'r');
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < buffer.length; length += count) {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

function checkSize(bytes: number, file: string): void {
  if (bytes > LIMITS.unpackedBytes) {
    throw new InputError(`it is larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}`, { file });
  }
}

/** Turns a failed system call into an `InputError`, and leaves any other error as it is. */
export function explainSystemError(error: unknown, file: string): unknown {
  const { errno, path } = error as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return reason ? new InputError(reason, { file: path ?? file }) : error;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
