/** Sprig's private keys. Web Crypto cannot make them: it is asynchronous, and it cannot draw from a seed. */
import { invert, pow } from '@noble/curves/abstract/modular.js';
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { bitLen } from '@noble/curves/utils.js';
import * as ecc from '@peculiar/asn1-ecc';
import * as pkcs8 from '@peculiar/asn1-pkcs8';
import * as rsa from '@peculiar/asn1-rsa';
import { OctetString } from '@peculiar/asn1-schema';
import { AlgorithmIdentifier, SubjectPublicKeyInfo } from '@peculiar/asn1-x509';
import { Integer, Sequence } from 'asn1js';
import { PKCS1_SHA256 } from 'micro-rsa-dsa-dh/rsa.js';
import { badArgument } from '../func.ts';
import type { RandomStream } from '../random.ts';
import { decodeDer, decodePem, encodeDer, encodePem, fromInteger, toBuffer, toInteger } from './der.ts';
import { randomNumber, randomPrime } from './primes.ts';

export interface PrivateKey {
  /** In the form that Sprig writes for this type of key. */
  pem: string;
  publicKey: SubjectPublicKeyInfo;
  signatureAlgorithm: AlgorithmIdentifier;
  /** A fixed estimate of how long `sign` takes, for the budget. */
  signingMilliseconds: number;
  sign(message: Uint8Array): Uint8Array;
}

const ID_ED25519 = '1.3.101.112';
const CURVES = new Map([
  [ecc.id_secp256r1, { curve: p256, signature: ecc.id_ecdsaWithSHA256 }],
  [ecc.id_secp384r1, { curve: p384, signature: ecc.id_ecdsaWithSHA384 }],
  [ecc.id_secp521r1, { curve: p521, signature: ecc.id_ecdsaWithSHA512 }],
]);
const RSA_EXPONENT = 65537n;
const RSA_BITS = { least: 1024, most: 8192 };

export function generateRsa(random: RandomStream, bits: number): PrivateKey {
  const [p, q] = [rsaPrime(random, bits / 2), rsaPrime(random, bits / 2)];
  const d = invert(RSA_EXPONENT, (p - 1n) * (q - 1n));
  const key = new rsa.RSAPrivateKey({
    modulus: toInteger(p * q),
    publicExponent: toInteger(RSA_EXPONENT),
    privateExponent: toInteger(d),
    prime1: toInteger(p),
    prime2: toInteger(q),
    exponent1: toInteger(d % (p - 1n)),
    exponent2: toInteger(d % (q - 1n)),
    coefficient: toInteger(invert(q, p)),
  });
  return rsaKey(key) as PrivateKey;
}

/** The public exponent has an inverse only if it does not divide the prime minus one. */
function rsaPrime(random: RandomStream, bits: number): bigint {
  const prime = randomPrime(random, bits);
  return prime % RSA_EXPONENT === 1n ? rsaPrime(random, bits) : prime;
}

export function generateEcdsa(random: RandomStream): PrivateKey {
  return ecKey(p256.utils.randomSecretKey(random.bytes(48)), ecc.id_secp256r1) as PrivateKey;
}

export function generateEd25519(random: RandomStream): PrivateKey {
  return ed25519Key(random.bytes(32)) as PrivateKey;
}

/** A DSA key is only ever printed, because Go signs no certificate with one. */
export function generateDsaPem(random: RandomStream): string {
  const q = randomPrime(random, 256);
  const p = randomPrime(random, 2048, 2n * q);
  const generator = pow(2n, (p - 1n) / q, p);
  const secret = 1n + (randomNumber(random, 320) % (q - 1n));
  const numbers = [0n, p, q, generator, pow(generator, secret, p), secret];
  const value = numbers.map((number) => new Integer({ valueHex: toInteger(number) }));
  return encodePem('DSA PRIVATE KEY', new Sequence({ value }));
}

/** Reads a key in PKCS #1, SEC 1 or PKCS #8 form. An error message starts with `context`. */
export function parsePrivateKey(text: string, context: string): PrivateKey {
  const block = decodePem(text);
  if (!block) throw badArgument(`${context}: no PEM data in input`);
  const { label, data } = block;
  if (!label.endsWith('PRIVATE KEY'))
    throw badArgument(`${context}: no private key data in PEM block of type ${label}`);
  const key = readKey(label, data);
  if (!key) throw badArgument(`${context}: the ${label} block holds no RSA, ECDSA or Ed25519 key`);
  return key;
}

function readKey(label: string, data: Uint8Array): PrivateKey | undefined {
  if (label === 'RSA PRIVATE KEY') return rsaKey(decodeDer(data, rsa.RSAPrivateKey));
  if (label === 'EC PRIVATE KEY') return readEcKey(data);
  const info = label === 'PRIVATE KEY' ? decodeDer(data, pkcs8.PrivateKeyInfo) : undefined;
  if (!info) return undefined;
  const { algorithm, parameters } = info.privateKeyAlgorithm;
  const inner = new Uint8Array(info.privateKey.buffer);
  if (algorithm === rsa.id_rsaEncryption) return rsaKey(decodeDer(inner, rsa.RSAPrivateKey));
  if (algorithm === ecc.id_ecPublicKey)
    return readEcKey(inner, parameters ? decodeDer(parameters, ecc.ECParameters) : undefined);
  const secret = algorithm === ID_ED25519 ? decodeDer(inner, OctetString) : undefined;
  return secret && ed25519Key(new Uint8Array(secret.buffer));
}

/** PKCS #8 names the curve outside the key, and SEC 1 inside it. */
function readEcKey(data: Uint8Array, outer?: ecc.ECParameters): PrivateKey | undefined {
  const key = decodeDer(data, ecc.ECPrivateKey);
  return key && ecKey(new Uint8Array(key.privateKey.buffer), (outer ?? key.parameters)?.namedCurve ?? '');
}

function rsaKey(key: rsa.RSAPrivateKey | undefined): PrivateKey | undefined {
  if (!key) return undefined;
  const { modulus, publicExponent } = key;
  const [n, e, d] = [fromInteger(modulus), fromInteger(publicExponent), fromInteger(key.privateExponent)];
  const [p, q] = [fromInteger(key.prime1), fromInteger(key.prime2)];
  const bits = bitLen(n);
  if (bits < RSA_BITS.least || bits > RSA_BITS.most || p < 2n || q < 2n || p * q !== n || d >= n) return undefined;
  // Like Go, refuse a key whose exponents do not match: its signatures would not verify.
  if ([p, q].some((prime) => (d * e) % (prime - 1n) !== 1n)) return undefined;
  return {
    pem: encodePem('RSA PRIVATE KEY', key),
    publicKey: new SubjectPublicKeyInfo({
      algorithm: new AlgorithmIdentifier({ algorithm: rsa.id_rsaEncryption, parameters: null }),
      subjectPublicKey: encodeDer(new rsa.RSAPublicKey({ modulus, publicExponent })),
    }),
    signatureAlgorithm: new AlgorithmIdentifier({ algorithm: rsa.id_sha256WithRSAEncryption, parameters: null }),
    signingMilliseconds: 20 * (bits / 2048) ** 3,
    sign: (message) => PKCS1_SHA256.sign({ n, d }, message),
  };
}

function ecKey(secret: Uint8Array, namedCurve: string): PrivateKey | undefined {
  const { curve, signature = '' } = CURVES.get(namedCurve) ?? {};
  if (!curve?.utils.isValidSecretKey(secret)) return undefined;
  const publicKey = toBuffer(curve.getPublicKey(secret, false));
  const parameters = new ecc.ECParameters({ namedCurve });
  const privateKey = new OctetString(toBuffer(secret));
  return {
    pem: encodePem('EC PRIVATE KEY', new ecc.ECPrivateKey({ privateKey, parameters, publicKey })),
    publicKey: new SubjectPublicKeyInfo({
      algorithm: new AlgorithmIdentifier({ algorithm: ecc.id_ecPublicKey, parameters: encodeDer(parameters) }),
      subjectPublicKey: publicKey,
    }),
    signatureAlgorithm: new AlgorithmIdentifier({ algorithm: signature }),
    signingMilliseconds: 10,
    sign: (message) => curve.sign(message, secret, { format: 'der' }),
  };
}

function ed25519Key(secret: Uint8Array): PrivateKey | undefined {
  if (secret.length !== 32) return undefined;
  const algorithm = new AlgorithmIdentifier({ algorithm: ID_ED25519 });
  const privateKey = new pkcs8.PrivateKey(encodeDer(new OctetString(toBuffer(secret))));
  return {
    pem: encodePem('PRIVATE KEY', new pkcs8.PrivateKeyInfo({ privateKeyAlgorithm: algorithm, privateKey })),
    publicKey: new SubjectPublicKeyInfo({ algorithm, subjectPublicKey: toBuffer(ed25519.getPublicKey(secret)) }),
    signatureAlgorithm: algorithm,
    signingMilliseconds: 10,
    sign: (message) => ed25519.sign(message, secret),
  };
}
