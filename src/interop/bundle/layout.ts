import { type ZippableFile, zipSync } from 'fflate';
import type { Files } from '../../data/files.ts';
import { checkLimits, sortedFiles } from '../../sources/file-sets.ts';

export const valuesFolder = (key: string): string => `values/${key}/`;
export const sourceFolder = (key: string): string => `sources/${key}/`;

/** A zip made on Unix has a file's mode in the upper half of its attributes. */
const EXECUTABLE = { os: 3, attrs: 0o100755 * 2 ** 16 };

/** Equal files give equal bytes. A zip holds local time, so a local date is the same in every time zone. */
export function zipFiles(files: Files, executables: readonly string[] = []): Uint8Array {
  // Beyond the limits, it could never be opened again.
  checkLimits(files, 'the bundle');
  const entries = sortedFiles(files).map(([path, bytes]): [string, ZippableFile] => [
    path,
    executables.includes(path) ? [bytes, EXECUTABLE] : bytes,
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1, 12) });
}
