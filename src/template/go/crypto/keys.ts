import { invert, mod, pow } from '@noble/curves/abstract/modular.js';
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { bitLen, bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { badArgument } from '../func.ts';
import type { RandomStream } from '../random.ts';
import {
  bytesOf,
  type Der,
  decodeDer,
  decodePem,
  der,
  encodeDer,
  encodePem,
  findTagged,
  membersOf,
  numberOf,
  oidOf,
} from './der.ts';
import { randomNumber, randomPrime } from './primes.ts';

export interface PrivateKey {
  /** In the form that Sprig writes for its type. */
  pem: string;
  publicAlgorithm: Der;
  publicKey: Uint8Array;
  signatureAlgorithm: Der;
  sign(message: Uint8Array): Uint8Array;
}

const OIDS = {
  rsa: '1.2.840.113549.1.1.1',
  sha256WithRsa: '1.2.840.113549.1.1.11',
  sha256: '2.16.840.1.101.3.4.2.1',
  ec: '1.2.840.10045.2.1',
  p256: '1.2.840.10045.3.1.7',
  ed25519: '1.3.101.112',
};
const CURVES = new Map([
  [OIDS.p256, { curve: p256, signature: '1.2.840.10045.4.3.2' }],
  ['1.3.132.0.34', { curve: p384, signature: '1.2.840.10045.4.3.3' }],
  ['1.3.132.0.35', { curve: p521, signature: '1.2.840.10045.4.3.4' }],
]);
const RSA_EXPONENT = 65537n;
const RSA_BITS = { least: 1024, most: 8192 };

export function generateRsa(random: RandomStream, bits: number): PrivateKey {
  const [p, q] = [rsaPrime(random, bits / 2), rsaPrime(random, bits / 2)];
  const d = invert(RSA_EXPONENT, (p - 1n) * (q - 1n));
  const numbers = [0n, p * q, RSA_EXPONENT, d, p, q, d % (p - 1n), d % (q - 1n), invert(q, p)];
  return rsaKey(der.sequence(...numbers.map(der.integer))) as PrivateKey;
}

function rsaPrime(random: RandomStream, bits: number): bigint {
  const prime = randomPrime(random, bits);
  return prime % RSA_EXPONENT === 1n ? rsaPrime(random, bits) : prime;
}

export function generateEcdsa(random: RandomStream): PrivateKey {
  return ecKey(p256.utils.randomSecretKey(random.bytes(48)), OIDS.p256) as PrivateKey;
}

export function generateEd25519(random: RandomStream): PrivateKey {
  return ed25519Key(random.bytes(32)) as PrivateKey;
}

/** Only the text: Go signs no certificate with a DSA key. */
export function generateDsaPem(random: RandomStream): string {
  const q = randomPrime(random, 256);
  const p = randomPrime(random, 2048, 2n * q);
  const generator = pow(2n, (p - 1n) / q, p);
  const secret = 1n + (randomNumber(random, 320) % (q - 1n));
  const numbers = [0n, p, q, generator, pow(generator, secret, p), secret];
  return encodePem('DSA PRIVATE KEY', der.sequence(...numbers.map(der.integer)));
}

/** Reads PKCS #1, SEC 1 or PKCS #8. `context` starts the message of a fault. */
export function parsePrivateKey(text: string, context: string): PrivateKey {
  const block = decodePem(text);
  if (!block) throw badArgument(`${context}: no PEM data in input`);
  const { label, value } = block;
  if (!label.endsWith('PRIVATE KEY'))
    throw badArgument(`${context}: no private key data in PEM block of type ${label}`);
  const key = readKey(label, value);
  if (!key) throw badArgument(`${context}: the ${label} block holds no RSA, ECDSA or Ed25519 key`);
  return key;
}

function readKey(label: string, value: Der | undefined): PrivateKey | undefined {
  const members = membersOf(value);
  if (label === 'RSA PRIVATE KEY') return rsaKey(value);
  if (label === 'EC PRIVATE KEY') return ecKey(bytesOf(members[1]), oidOf(membersOf(findTagged(members, 0))[0]));
  if (label !== 'PRIVATE KEY') return undefined;
  const [algorithm, parameters] = membersOf(members[1]).map(oidOf);
  const inner = decodeDer(bytesOf(members[2]));
  if (algorithm === OIDS.rsa) return rsaKey(inner);
  if (algorithm === OIDS.ec) return ecKey(bytesOf(membersOf(inner)[1]), parameters ?? '');
  return algorithm === OIDS.ed25519 ? ed25519Key(bytesOf(inner)) : undefined;
}

function rsaKey(value: Der | undefined): PrivateKey | undefined {
  const [, n = 0n, e = 0n, , p = 0n, q = 0n, dp = 0n, dq = 0n, qInverse = 0n] = membersOf(value).map(numberOf);
  const bits = bitLen(n);
  if (
    !value ||
    bits < RSA_BITS.least ||
    bits > RSA_BITS.most ||
    p * q !== n ||
    dp >= p ||
    dq >= q ||
    p < 2n ||
    q < 2n
  ) {
    return undefined;
  }
  const size = Math.ceil(bits / 8);
  return {
    pem: encodePem('RSA PRIVATE KEY', value),
    publicAlgorithm: der.sequence(der.oid(OIDS.rsa), der.null()),
    publicKey: encodeDer(der.sequence(der.integer(n), der.integer(e))),
    signatureAlgorithm: der.sequence(der.oid(OIDS.sha256WithRsa), der.null()),
    // PKCS #1 v1.5, by the Chinese remainder theorem.
    sign(message) {
      const digest = encodeDer(
        der.sequence(der.sequence(der.oid(OIDS.sha256), der.null()), der.octets(sha256(message))),
      );
      const padded = bytesToNumberBE(
        Uint8Array.of(1, ...new Uint8Array(size - digest.length - 3).fill(255), 0, ...digest),
      );
      const [modP, modQ] = [pow(padded % p, dp, p), pow(padded % q, dq, q)];
      return numberToBytesBE(modQ + q * mod(qInverse * (modP - modQ), p), size);
    },
  };
}

function ecKey(secret: Uint8Array, curveId: string): PrivateKey | undefined {
  const { curve, signature = '' } = CURVES.get(curveId) ?? {};
  if (!curve?.utils.isValidSecretKey(secret)) return undefined;
  const publicKey = curve.getPublicKey(secret, false);
  const named = der.oid(curveId);
  const value = der.sequence(
    der.integer(1n),
    der.octets(secret),
    der.tagged(0, [named]),
    der.tagged(1, [der.bits(publicKey)]),
  );
  return {
    pem: encodePem('EC PRIVATE KEY', value),
    publicAlgorithm: der.sequence(der.oid(OIDS.ec), named),
    publicKey,
    signatureAlgorithm: der.sequence(der.oid(signature)),
    sign: (message) => curve.sign(message, secret, { format: 'der' }),
  };
}

function ed25519Key(secret: Uint8Array): PrivateKey | undefined {
  if (secret.length !== 32) return undefined;
  const algorithm = der.sequence(der.oid(OIDS.ed25519));
  return {
    pem: encodePem('PRIVATE KEY', der.sequence(der.integer(0n), algorithm, der.octets(encodeDer(der.octets(secret))))),
    publicAlgorithm: algorithm,
    publicKey: ed25519.getPublicKey(secret),
    signatureAlgorithm: algorithm,
    sign: (message) => ed25519.sign(message, secret),
  };
}
