import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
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
    bytes += stats.size;
    if (bytes > LIMITS.unpackedBytes) {
      throw new InputError(`it is larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}`, { file: path });
    }
    if (files.size >= LIMITS.fileCount) throw tooMany('files');
    files.set(name, new Uint8Array(readFileSync(onDisk)));
  }

  function addFolder(onDisk: string, prefix: string, ancestors: string[]): void {
    const real = realpathSync(onDisk);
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

/** Turns a failed system call into an `InputError`, and leaves any other error as it is. */
export function explainSystemError(error: unknown, file: string): unknown {
  const { errno, path } = error as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return reason ? new InputError(reason, { file: path ?? file }) : error;
}
