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
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../data/limits.ts';

/** Files that were found and not read yet, by the paths that they get in memory. */
export type Listing = ReadonlyMap<string, { onDisk: string; stats: Stats }>;

/** A file under its own name, or a folder's files by relative path. Follows symbolic links and skips `.git`. */
export function readFiles(path: string): Files {
  return readListed(listPath(path));
}

export function listPath(path: string): Listing {
  return listFiles(new Map([[isFolder(path) ? '' : basename(path), path]]), { name: path });
}

/**
 * Walks files and folders, which `roots` gives by the paths that they get in memory. `name` is what errors call them all.
 * With `within`, a symbolic link that leads out of that folder is an error.
 */
export function listFiles(
  roots: ReadonlyMap<string, string>,
  { name, within }: { name: string; within?: string },
): Listing {
  const listing = new Map<string, { onDisk: string; stats: Stats }>();
  const boundary = within && realpathSync.native(within);
  let bytes = 0;
  let folders = 0;

  function add(onDisk: string, path: string, stats: Stats, ancestors: string[]): void {
    if (boundary) refuseOutside(boundary, onDisk);
    if (stats.isDirectory()) {
      addFolder(onDisk, path && `${path}/`, ancestors);
    } else if (!listing.has(path)) {
      bytes += stats.size;
      checkSize(bytes, name);
      if (listing.size >= LIMITS.fileCount) throw tooMany('files');
      listing.set(path, { onDisk, stats });
    }
  }

  function addFolder(onDisk: string, prefix: string, ancestors: string[]): void {
    const real = realpathSync.native(onDisk);
    if (ancestors.includes(real)) return;
    if (++folders > LIMITS.fileCount) throw tooMany('folders');
    for (const entry of readdirSync(onDisk).sort()) {
      const child = join(onDisk, entry);
      const stats = entry === '.git' ? undefined : statSync(child, { throwIfNoEntry: false });
      if (stats?.isDirectory() || stats?.isFile()) add(child, prefix + entry, stats, [...ancestors, real]);
    }
  }

  function tooMany(what: string): InputError {
    return new InputError(`it holds more than the limit of ${LIMITS.fileCount.toLocaleString('en')} ${what}`, {
      file: name,
    });
  }

  try {
    for (const [path, onDisk] of roots) add(onDisk, path, statSync(onDisk), []);
  } catch (error) {
    throw explainSystemError(error, name);
  }
  return listing;
}

export function readListed(listing: Listing): Files {
  return new Map(
    [...listing].map(([path, { onDisk, stats }]) => {
      try {
        return [path, new Uint8Array(stats.isFile() ? readFileSync(onDisk) : readStream(onDisk))];
      } catch (error) {
        throw explainSystemError(error, onDisk);
      }
    }),
  );
}

/** `folder` is a real path, and `path` exists. A link into `.git`, which may hold credentials, counts as leaving. */
export function refuseOutside(folder: string, path: string): void {
  const steps = relative(folder, realpathSync.native(path));
  if (isAbsolute(steps) || steps.split(sep).some((step) => step === '..' || step === '.git')) {
    throw new InputError("this symbolic link leads out of the project's folder", { file: path });
  }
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
    checkSize(length, path);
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
