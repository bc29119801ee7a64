/**
 * The filters `password_hash` and `vault`. We follow Ansible with passlib installed, since `password_hash` fails
 * without it.
 */
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { hashSync } from 'bcryptjs';
import { MeteredCache } from '../../metered-cache.ts';
import { CRYPT_ALPHABET, MD5_ROUNDS, md5Crypt, shaCrypt } from '../crypto/crypt.ts';
import { decryptVault, encryptVault, VAULT_MARK } from '../crypto/vault.ts';
import { type Builtins, type Context, plain, REQUIRED } from '../library/signature.ts';
import { compute, currentBudget } from '../meter.ts';
import { Bytes, decode, encode, textOf } from '../values/bytes.ts';
import { truth } from '../values/compare.ts';
import { parseInteger } from '../values/numbers.ts';
import { shown, str } from '../values/print.ts';
import { asInteger, asString, fail, type Value, Vaulted } from '../values/value.ts';
import { bytesOf } from './encodings.ts';

const MAX_PASSWORD_BYTES = 4096;
const BCRYPT_ALPHABET = './ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const BCRYPT_VARIANTS = ['2a', '2b', '2y'];
/** The number of rounds of a SHA hash that does not state one. */
const UNNAMED_ROUNDS = 5000;

interface Request {
  password: Uint8Array;
  salt: string;
  rounds: number;
  variant: string;
}

interface Scheme {
  saltLengths: [least: number, usual: number];
  /** Absent where the number is fixed. */
  rounds?: [least: number, usual: number, most: number];
  milliseconds(request: Request): number;
  hash(request: Request): string;
}

function shaScheme(hash: typeof sha256 | typeof sha512, id: string, usualRounds: number): Scheme {
  return {
    saltLengths: [0, 16],
    rounds: [1000, usualRounds, 999_999_999],
    milliseconds: ({ password, rounds }) => (rounds + password.length) * (1 + password.length / 64) * 0.004,
    hash: ({ password, salt, rounds }) =>
      `$${id}$${rounds === UNNAMED_ROUNDS ? '' : `rounds=${rounds}$`}${salt}$${shaCrypt(hash, password, bytesOf(salt), rounds)}`,
  };
}

const MD5: Scheme = {
  saltLengths: [0, 8],
  milliseconds: ({ password }) => MD5_ROUNDS * (1 + password.length / 32) * 0.004,
  hash: ({ password, salt }) => `$1$${salt}$${md5Crypt(password, bytesOf(salt))}`,
};

const BCRYPT: Scheme = {
  saltLengths: [22, 22],
  rounds: [4, 12, 31],
  milliseconds: ({ rounds }) => 2 ** rounds / 10,
  hash: ({ password, salt, rounds, variant }) => {
    // The last character of the salt holds only two bits.
    const last = BCRYPT_ALPHABET.charAt(BCRYPT_ALPHABET.indexOf(salt.slice(-1)) & 0x30);
    const setting = `$${variant}$${String(rounds).padStart(2, '0')}$${salt.slice(0, -1)}${last}`;
    return hashSync(decode(password, 'utf-8', 'strict'), setting);
  },
};

const SCHEMES = new Map<Value, Scheme>(
  Object.entries({
    'md5 md5_crypt': MD5,
    'sha256 sha256_crypt': shaScheme(sha256, '5', 535_000),
    'sha512 sha512_crypt': shaScheme(sha512, '6', 656_000),
    'bcrypt blowfish': BCRYPT,
  }).flatMap(([names, scheme]) => names.split(' ').map((name) => [name, scheme] as const)),
);

const hashes = new MeteredCache<string>({ max: 200 });

function secretBytes(value: Value): Uint8Array {
  return bytesOf(value instanceof Bytes ? value : asString(value));
}

function countWithin(name: string, given: Value, least: number, most: number): number {
  const count = Number(typeof given === 'string' ? parseInteger(given) : asInteger(given));
  return count >= least && count <= most
    ? count
    : fail(`${name} must be ${least < most ? `from ${least} to ` : ''}${most}`);
}

function saltFor({ saltLengths: [least, usual] }: Scheme, given: Value, size: Value, context: Context): string {
  const length = truth(size) ? countWithin('salt_size', size, least, usual) : usual;
  if (!truth(given))
    return Array.from(context.drawSeed().subarray(0, length), (byte) => CRYPT_ALPHABET[byte & 63]).join('');
  const salt = textOf(given);
  countWithin('the length of the salt', BigInt(salt.length), least, usual);
  return /[^./\da-z]/i.test(salt) ? fail('a salt can hold only letters, digits, "." and "/"') : salt;
}

export const PASSWORD_FILTERS: Builtins = {
  password_hash: plain(
    { hashtype: 'sha512', salt: null, salt_size: null, rounds: null, ident: null },
    (value, { hashtype, salt, salt_size, rounds, ident }, { context }) => {
      const scheme =
        SCHEMES.get(hashtype) ?? fail(`the hash must be sha512, sha256, bcrypt or md5, not ${shown(hashtype)}`);
      const password = value instanceof Bytes ? value.toArray() : encode(asString(value), 'utf-8', 'strict');
      if (password.includes(0)) fail('a password cannot hold a zero byte');
      if (password.length > MAX_PASSWORD_BYTES) fail(`a password can be at most ${MAX_PASSWORD_BYTES} bytes long`);
      if (truth(rounds) && !scheme.rounds) fail(`${shown(hashtype)} takes no number of rounds`);
      const [least, usual, most] = scheme.rounds ?? [0, 0, 0];
      const variant = scheme === BCRYPT && truth(ident) ? str(ident).replace(/^\$(.*)\$$/, '$1') : '2b';
      if (!BCRYPT_VARIANTS.includes(variant)) fail(`ident must be one of ${BCRYPT_VARIANTS.join(', ')}`);
      const request: Request = {
        password,
        salt: saltFor(scheme, salt, salt_size, context),
        rounds: truth(rounds) ? countWithin('rounds', rounds, least, most) : usual,
        variant,
      };
      compute(scheme.milliseconds(request));
      const name = [hashtype, bytesToHex(password), request.salt, request.rounds, variant].join();
      return hashes.get(currentBudget(), name, () => scheme.hash(request));
    },
  ),
  vault: plain(
    { secret: REQUIRED, salt: null, vault_id: 'filter_default', wrap_object: false, vaultid: null },
    (data, { secret, salt, vault_id, wrap_object, vaultid }, { context }) => {
      if (salt !== null && !truth(salt)) fail('the salt is empty');
      const label = vault_id === 'filter_default' ? (vaultid ?? vault_id) : vault_id;
      const plainBytes = secretBytes(data);
      if (textOf(data).startsWith(VAULT_MARK)) fail('the text is already encrypted');
      // The seed gives the same bytes at each render. Mix in the plain text, because two texts encrypted with one salt
      // would reveal their difference.
      const saltBytes = salt === null ? hmac(sha256, context.drawSeed(), plainBytes) : bytesOf(salt);
      const text = encryptVault(plainBytes, secretBytes(secret), saltBytes, truth(label) ? str(label) : '');
      return truth(wrap_object) ? new Vaulted(text) : text;
    },
  ),
  unvault: plain({ secret: REQUIRED, vault_id: 'filter_default', vaultid: null }, (value, { secret }) => {
    const key = secretBytes(secret);
    const text = value instanceof Vaulted ? value.ciphertext : decode(secretBytes(value));
    return text.startsWith(VAULT_MARK) ? decode(decryptVault(text, key)) : text;
  }),
};
