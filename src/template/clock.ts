import { bytesToHex } from '@noble/hashes/utils.js';
import { LRUCache } from 'lru-cache';

const firstUses = new LRUCache<string, number>({ max: 1000, memoMethod: () => Date.now() });

/**
 * The time that templates see, in milliseconds since 1970. It is the moment of the first call with this seed, so that
 * dates and certificates do not change from one keystroke to the next.
 */
export function timeFor(seed: Uint8Array): number {
  return firstUses.memo(bytesToHex(seed));
}
