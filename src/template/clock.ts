import { bytesToHex } from '@noble/hashes/utils.js';

const MAX_SEEDS = 100;

const firstUses = new Map<string, number>();

/** Milliseconds since 1970. The clock stands still for a seed, at the moment when it was first asked. */
export function timeFor(seed: Uint8Array): number {
  const key = bytesToHex(seed);
  const now = firstUses.get(key) ?? Date.now();
  if (firstUses.size >= MAX_SEEDS) firstUses.clear();
  firstUses.set(key, now);
  return now;
}
