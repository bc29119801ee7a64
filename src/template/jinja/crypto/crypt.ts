/** The checksums of md5-crypt, sha256-crypt and sha512-crypt. The libraries for them need Node's own hashes. */
import { md5 } from '@noble/hashes/legacy.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { encodeText } from '../../../data/text.ts';

export const CRYPT_ALPHABET = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
export const MD5_ROUNDS = 1000;

type Hash = (bytes: Uint8Array) => Uint8Array;

/**
 * The message of a round depends on whether 2, 3 and 7 divide the round's number, so the messages repeat every 42
 * rounds.
 */
const PERIOD = 42;
const NOTHING = new Uint8Array();

function cycled(bytes: Uint8Array, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, index) => bytes[index % bytes.length] as number);
}

/** One part for each bit of the password's length, the lowest first. */
function byBits(password: Uint8Array, one: Uint8Array, zero: Uint8Array): Uint8Array[] {
  const bits = password.length ? [...password.length.toString(2)].reverse() : [];
  return bits.map((bit) => (bit === '1' ? one : zero));
}

function stretch(hash: Hash, first: Uint8Array, password: Uint8Array, salt: Uint8Array, rounds: number): Uint8Array {
  const messages = Array.from({ length: PERIOD }, (_, round) => {
    const middle = [round % 3 ? salt : NOTHING, round % 7 ? password : NOTHING];
    return round % 2 ? concatBytes(password, ...middle, first) : concatBytes(first, ...middle, password);
  });
  let digest = first;
  for (let round = 0; round < rounds; round++) {
    const message = messages[round % PERIOD] as Uint8Array;
    message.set(digest, round % 2 ? message.length - digest.length : 0);
    digest = hash(message);
  }
  return digest;
}

/** Each group of positions makes one number, which is written six bits at a time, the lowest first. */
function written(digest: Uint8Array, groups: readonly number[][]): string {
  return groups
    .flatMap((group) => {
      const bits = group.reduce((sum, position) => (sum << 8) | (digest[position] as number), 0);
      return Array.from({ length: group.length + 1 }, (_, index) => CRYPT_ALPHABET[(bits >> (6 * index)) & 63]);
    })
    .join('');
}

export function md5Crypt(password: Uint8Array, salt: Uint8Array): string {
  const filler = cycled(md5(concatBytes(password, salt, password)), password.length);
  const bits = byBits(password, new Uint8Array(1), password.subarray(0, 1));
  const first = md5(concatBytes(password, encodeText('$1$'), salt, filler, ...bits));
  const groups = [0, 1, 2, 3, 4].map((index) => [index, index + 6, index < 4 ? index + 12 : 5]);
  return written(stretch(md5, first, password, salt, MD5_ROUNDS), [...groups, [11]]);
}

export function shaCrypt(hash: Hash, password: Uint8Array, salt: Uint8Array, rounds: number): string {
  const other = hash(concatBytes(password, salt, password));
  const first = hash(concatBytes(password, salt, cycled(other, password.length), ...byBits(password, other, password)));
  const disguised = (bytes: Uint8Array, times: number): Uint8Array =>
    cycled(hash(cycled(bytes, bytes.length * times)), bytes.length);
  const digest = stretch(
    hash,
    first,
    disguised(password, password.length),
    disguised(salt, 16 + (first[0] as number)),
    rounds,
  );
  // A group takes one byte from each third of the digest. SHA-512 rotates the thirds one way, and SHA-256 the other.
  const isLong = digest.length === 64;
  const third = Math.floor(digest.length / 3);
  const groups = Array.from({ length: third }, (_, index) =>
    [0, 1, 2].map((place) => index + third * ((place + index * (isLong ? 1 : 2)) % 3)),
  );
  return written(digest, [...groups, isLong ? [63] : [31, 30]]);
}
