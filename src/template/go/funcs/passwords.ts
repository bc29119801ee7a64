import { cbc } from '@noble/ciphers/aes.js';
import { numberToBytesBE } from '@noble/curves/utils.js';
import { hmac } from '@noble/hashes/hmac.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { encodeBase64, hashSync } from 'bcryptjs';
import { byteLength, fromBytes, toBytes } from '../../byte-string.ts';
import { MeteredCache } from '../../metered-cache.ts';
import { badArgument, type Funcs, func } from '../func.ts';
import { randomStream } from '../random.ts';
import type { Run } from '../run.ts';
import { BASE64, decodeRadix } from '../text/radix.ts';

const AES_BLOCK = 16;

/** The tables of the Master Password algorithm, version 3. Each letter of a pattern names an alphabet. */
const MASTER_PASSWORD = {
  scope: 'com.lyndir.masterpassword',
  patterns: new Map(
    Object.entries({
      maximum: 'anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno',
      long: `CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv
        CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv
        CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno`,
      medium: 'CvcnoCvc CvcCvcno',
      short: 'Cvcn',
      basic: 'aaanaaan aannaaan aaannaaa',
      pin: 'nnnn',
    }),
  ),
  alphabets: {
    C: 'BCDFGHJKLMNPQRSTVWXYZ',
    v: 'aeiou',
    c: 'bcdfghjklmnpqrstvwxyz',
    a: 'AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz',
    n: '0123456789',
    o: "@&%?,=[]_:-+*$#!'^~;()/.",
    x: 'AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz0123456789!@#$%^&*()',
  } as Record<string, string>,
};

const hashes = new MeteredCache<string>({ max: 200 });
const masterKeys = new MeteredCache<Uint8Array>({ max: 200 });

export const passwordFuncs: Funcs = {
  bcrypt: func(['string'], bcrypt),
  htpasswd: func(['string', 'string'], (run, user, password) =>
    user.includes(':') ? `invalid username: ${user}` : `${user}:${bcrypt(run, password)}`,
  ),
  derivePassword: func(['uint32', 'string', 'string', 'string', 'string'], derivePassword),
  encryptAES: func(['string', 'string'], (run, password, text) => {
    if (!text) return '';
    run.budget.step(100 + text.length);
    const vector = randomStream(run).bytes(AES_BLOCK);
    return base64.encode(concatBytes(vector, cbc(aesKey(password), vector).encrypt(toBytes(text))));
  }),
  decryptAES: func(['string', 'string'], (run, password, text) => {
    if (!text) return '';
    run.budget.step(100 + text.length);
    const bytes = decodeRadix(text, BASE64);
    if (typeof bytes === 'string') throw badArgument(bytes);
    if (bytes.length <= AES_BLOCK || bytes.length % AES_BLOCK)
      throw badArgument('crypto/cipher: input not full blocks');
    const cipher = cbc(aesKey(password), bytes.slice(0, AES_BLOCK), { disablePadding: true });
    const padded = cipher.decrypt(bytes.slice(AES_BLOCK));
    const length = padded.length - (padded.at(-1) as number);
    if (length < 0) throw badArgument(`runtime error: slice bounds out of range [:${length}]`);
    return fromBytes(padded.subarray(0, length));
  }),
};

function aesKey(password: string): Uint8Array {
  const key = new Uint8Array(32);
  key.set(toBytes(password).subarray(0, key.length));
  return key;
}

function bcrypt(run: Run, password: string): string {
  if (byteLength(password) > 72)
    return 'failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes';
  run.budget.compute(100);
  const salt = `$2a$10$${encodeBase64([...randomStream(run).bytes(16)], 16)}`;
  return hashes.get(run.budget, salt + password, () => hashSync(password, salt));
}

function derivePassword(run: Run, counter: number, type: string, password: string, user: string, site: string): string {
  const patterns = MASTER_PASSWORD.patterns.get(type)?.split(/\s+/);
  if (!patterns) return `cannot find password template ${type}`;
  run.budget.compute(300);
  const scoped = (text: string): Uint8Array =>
    concatBytes(toBytes(MASTER_PASSWORD.scope), numberToBytesBE(byteLength(text), 4), toBytes(text));
  const key = masterKeys.get(run.budget, JSON.stringify([password, user]), () =>
    scrypt(toBytes(password), scoped(user), { N: 32768, r: 8, p: 2, dkLen: 64 }),
  );
  const seed = hmac(sha256, key, concatBytes(scoped(site), numberToBytesBE(counter, 4)));
  const pick = (choices: string | string[], index: number): string =>
    choices[(seed[index] as number) % choices.length] as string;
  return Array.from(pick(patterns, 0), (letter, index) =>
    pick(MASTER_PASSWORD.alphabets[letter] as string, index + 1),
  ).join('');
}
