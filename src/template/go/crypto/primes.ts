/**
 * Picks the candidates for primes from a seeded stream, and has a library test them. No library's own search serves:
 * micro-rsa-dsa-dh draws its candidates from the system whatever source it is given, and node-forge, which does not use
 * the native BigInt, takes several times as long.
 *
 * The keys of a stored seed may be in use in a cluster, so the bytes that are drawn here, and their order, must not change.
 */
import { pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { millerRabin } from 'micro-rsa-dsa-dh/primality.js';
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

/** A prime of the form 1 + k × `step`. Its two highest bits are set, so that the product of two has twice the bits. */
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

/** The bases of the test come from the stream too. They are kept in range, so that the library never draws one again. */
function isProbablePrime(random: RandomStream, candidate: bigint, bits: number): boolean {
  const drawBase = (): Uint8Array => numberToBytesBE(2n + (randomNumber(random, bits) % (candidate - 3n)), bits / 8);
  return millerRabin(candidate, ROUNDS, drawBase);
}
