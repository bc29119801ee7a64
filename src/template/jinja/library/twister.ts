import { step } from '../meter.ts';

const SIZE = 624;
const SHIFT = 397;

/** MT19937, seeded and drawn from as Python's `random` does, so that a template's own seed gives Ansible's result. */
export class Twister {
  private readonly state = new Uint32Array(SIZE);
  private position = 0;

  constructor(seed: bigint) {
    const hex = seed.toString(16);
    const key = Array.from({ length: Math.ceil(hex.length / 8) }, (_, word) =>
      Number.parseInt(hex.slice(-8 * (word + 1), hex.length - 8 * word), 16),
    );
    step(SIZE + key.length);
    const { state } = this;
    const spread = (index: number, factor: number): number =>
      Math.imul(this.at(index - 1) ^ (this.at(index - 1) >>> 30), factor);
    state[0] = 19650218;
    for (let index = 1; index < SIZE; index++) state[index] = spread(index, 1812433253) + index;
    let index = 1;
    const mix = (factor: number, addend: number): void => {
      state[index] = (this.at(index) ^ spread(index, factor)) + addend;
      if (++index < SIZE) return;
      state[0] = this.at(SIZE - 1);
      index = 1;
    };
    for (let turn = 0; turn < Math.max(SIZE, key.length); turn++)
      mix(1664525, (key[turn % key.length] as number) + (turn % key.length));
    for (let turn = 1; turn < SIZE; turn++) mix(1566083941, -index);
    state[0] = 0x80000000;
  }

  /** A number from 0 up to, and not including, a positive `limit`. */
  below(limit: bigint): bigint {
    const bits = limit.toString(2).length;
    for (;;) {
      let drawn = 0n;
      for (let done = 0; done < bits; done += 32)
        drawn |= BigInt(this.next() >>> Math.max(0, done + 32 - bits)) << BigInt(done);
      if (drawn < limit) return drawn;
    }
  }

  private at(index: number): number {
    return this.state[index % SIZE] as number;
  }

  private next(): number {
    step(4);
    const index = this.position++ % SIZE;
    const joined = (this.at(index) & 0x80000000) | (this.at(index + 1) & 0x7fffffff);
    let word = this.at(index + SHIFT) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    this.state[index] = word;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }
}
