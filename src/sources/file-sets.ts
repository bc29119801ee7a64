import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../data/limits.ts';
import { encodeText } from '../data/text.ts';

export function digestBytes(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/** See `OpenedSource.digest`. Stored documents hold it, so the recipe can never change. */
function digestedChunks(files: Files): Uint8Array[] {
  return sortedFiles(files).flatMap(([path, bytes]) => [encodeText(`${path}\0${bytes.length}\0`), bytes]);
}

export function digestFiles(files: Files): string {
  const hash = sha256.create();
  for (const chunk of digestedChunks(files)) hash.update(chunk);
  return bytesToHex(hash.digest());
}

/** The same digest, by the far quicker Web Crypto where there is one. A page that is served without TLS has none. */
export async function digestFilesNatively(files: Files): Promise<string> {
  if (!globalThis.crypto?.subtle) return digestFiles(files);
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', concatBytes(...digestedChunks(files)))));
}

export function sortedFiles(files: Files): [string, Uint8Array][] {
  return [...files].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function sizeOf(files: Files): number {
  return [...files.values()].reduce((size, bytes) => size + bytes.length, 0);
}

export function checkLimits(files: Files, name: string): void {
  if (files.size > LIMITS.fileCount) {
    throw new InputError(`${name} holds more than the limit of ${LIMITS.fileCount.toLocaleString('en')} files`);
  }
  if (sizeOf(files) > LIMITS.unpackedBytes) {
    throw new InputError(`${name} is larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}`);
  }
}
