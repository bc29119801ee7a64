import { pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE } from '@noble/curves/utils.js';
import type { RandomStream } from '../random.ts';

const SIEVE_LIMIT = 1 << 17;
const WINDOW = 4096;
/** FIPS 186-5 asks for 5 rounds on random candidates of 1024 bits. */
const ROUNDS = 6;

let oddPrimes: number[] | undefined;

function smallPrimes(): number[] {
  if (oddPrimes) return oddPrimes;
  oddPrimes = [];
  const composite = new Uint8Array(SIEVE_LIMIT);
  for (let number = 3; number < SIEVE_LIMIT; number += 2) {
    if (composite[number]) continue;
    oddPrimes.push(number);
    for (let multiple = number * number; multiple < SIEVE_LIMIT; multiple += number) composite[multiple] = 1;
  }
  return oddPrimes;
}

export function randomNumber(random: RandomStream, bits: number): bigint {
  return bytesToNumberBE(random.bytes(bits / 8));
}

/**
 * A prime of the form 1 + k × `step`, with its two highest bits set so that the product of two has twice the bits.
 * node-forge's own search does not use the native BigInt, and takes several times as long.
 */
export function randomPrime(random: RandomStream, bits: number, step = 2n): bigint {
  for (;;) {
    const drawn = randomNumber(random, bits) | (3n << BigInt(bits - 2));
    const start = drawn - (drawn % step) + 1n;
    const divisible = sieve(start, step);
    for (let index = 0; index < WINDOW; index++) {
      const candidate = start + BigInt(index) * step;
      if (!divisible[index] && candidate >> BigInt(bits) === 0n && isProbablePrime(random, candidate, bits))
        return candidate;
    }
  }
}

/** Marks the terms of start + index × step that a small prime divides. */
function sieve(start: bigint, step: bigint): Uint8Array {
  const divisible = new Uint8Array(WINDOW);
  for (const prime of smallPrimes()) {
    const modulus = BigInt(prime);
    const inverse = step === 2n ? (prime + 1) / 2 : Number(pow(step % modulus, modulus - 2n, modulus));
    const first = ((prime - Number(start % modulus)) * inverse) % prime;
    for (let index = first; index < WINDOW; index += prime) divisible[index] = 1;
  }
  return divisible;
}

/** The Miller-Rabin test. */
function isProbablePrime(random: RandomStream, candidate: bigint, bits: number): boolean {
  const last = candidate - 1n;
  let odd = last;
  while (odd % 2n === 0n) odd /= 2n;
  for (let round = 0; round < ROUNDS; round++) {
    let power = pow(2n + (randomNumber(random, bits) % (last - 2n)), odd, candidate);
    if (power === 1n) continue;
    for (let exponent = odd * 2n; power !== last && exponent < last; exponent *= 2n) power = power ** 2n % candidate;
    if (power !== last) return false;
  }
  return true;
}
