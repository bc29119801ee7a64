import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hexToBytes, managedNonce } from '@noble/ciphers/utils.js';
import type { Files } from '../../data/files.ts';

const cipher = managedNonce(xchacha20poly1305);

/** The same paths with encrypted contents. `secret` is 32 bytes in hex. */
export function seal(files: Files, secret: string): Files {
  return new Map([...files].map(([path, bytes]) => [path, cipher(hexToBytes(secret)).encrypt(bytes)]));
}

export function unseal(files: Files, secret: string): Files {
  return new Map([...files].map(([path, bytes]) => [path, cipher(hexToBytes(secret)).decrypt(bytes)]));
}
