import { chacha20 } from '@noble/ciphers/chacha.js';
import { bytesToHex, bytesToNumberBE } from '@noble/curves/utils.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { toBytes } from '../byte-string.ts';
import { timeFor } from '../clock.ts';
import type { Run } from './run.ts';
import type { Site } from './syntax/nodes.ts';

const STEPS_PER_STREAM = 200;
const BLOCK_BYTES = 256;

/** An endless stream of cryptographically random bytes, which is fully determined by its key. */
export class RandomStream {
  private block: Uint8Array = new Uint8Array(0);
  private used = 0;
  private blocks = 0;

  constructor(private readonly key: Uint8Array) {}

  /** Identifies the stream, for use as a cache key. It is the stream's key, so it must be kept secret. */
  get id(): string {
    return bytesToHex(this.key);
  }

  bytes(count: number): Uint8Array {
    return new Uint8Array(count).map(() => this.byte());
  }

  /** A random whole number with 0 <= n < limit. For a large limit, 64 spare bits make the modulo bias negligible. */
  below(limit: number): number {
    if (limit > 256) return Number(bytesToNumberBE(this.bytes(16)) % BigInt(limit));
    for (;;) {
      const byte = this.byte();
      if (byte < 256 - (256 % limit)) return byte % limit;
    }
  }

  private byte(): number {
    if (this.used === this.block.length) {
      this.block = chacha20(this.key, new Uint8Array(12), new Uint8Array(BLOCK_BYTES), undefined, this.blocks);
      this.blocks += BLOCK_BYTES / 64;
      this.used = 0;
    }
    return this.block[this.used++] as number;
  }
}

const draws = new WeakMap<Run, Map<string, number>>();

/**
 * The random stream for the current function call. Its key is made from the seed, the chain of calls that led here, and
 * how often that chain has drawn before. An edit that turns other random calls on or off thus leaves this one's result
 * as it was.
 */
export function randomStream(run: Run): RandomStream {
  run.usedSeed = true;
  run.budget.step(STEPS_PER_STREAM + 10 * run.callers.length);
  const chain = chainOfCalls(run);
  const counts = draws.get(run) ?? new Map<string, number>();
  const earlier = counts.get(chain) ?? 0;
  draws.set(run, counts.set(chain, earlier + 1));
  return new RandomStream(hmac(sha256, run.options.seed, toBytes(`${chain}${earlier}`)));
}

/**
 * Identifies the current call by the calls that led to it. The chain starts again at an included file, unless that is a
 * partial such as `_helpers.tpl`. So `include "secret.yaml" . | sha256sum` hashes the same random values that the file
 * itself prints.
 */
function chainOfCalls({ name, callers, site }: Run): string {
  const sites = [...callers.map((caller) => caller.site), site];
  const entered = callers.findLastIndex(({ callee }, index) => {
    const { source } = sites[index + 1] as Site;
    return source.isFile && source.name === callee && !/(^|\/)_[^/]*$/.test(callee);
  });
  const places = sites.slice(entered + 1).map(({ source, start }) => [source.name, start]);
  return JSON.stringify([callers[entered]?.callee ?? name, ...places]);
}

export function readClock(run: Run): number {
  run.usedClock = true;
  return run.options.now ?? timeFor(run.options.seed);
}
