import { zipSync } from 'fflate';
import type { Files } from '../../data/files.ts';
import { checkLimits, sortedFiles } from '../../sources/file-sets.ts';

export const manifestsFolder = (key: string): string => `manifests/${key}/`;
export const valuesFolder = (key: string): string => `values/${key}/`;
export const sourceFolder = (key: string): string => `sources/${key}/`;

/** Equal files give equal bytes. A zip holds local time, so a local date is the same in every time zone. */
export function zipFiles(files: Files): Uint8Array {
  // Beyond the limits, it could never be opened again.
  checkLimits(files, 'the bundle');
  return zipSync(Object.fromEntries(sortedFiles(files)), { mtime: new Date(2000, 0, 1, 12) });
}
