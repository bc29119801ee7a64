/** The format of Ansible Vault, versions 1.1 and 1.2. */
import { ctr } from '@noble/ciphers/aes.js';
import { hmac } from '@noble/hashes/hmac.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { decodeText, encodeText } from '../../../data/text.ts';
import { MeteredCache } from '../../metered-cache.ts';
import { allocate, compute, currentBudget } from '../meter.ts';
import { fail } from '../values/value.ts';

export const VAULT_MARK = '$ANSIBLE_VAULT';

const BLOCK = 16;
const MILLISECONDS_PER_KEY = 150;

const derivedKeys = new MeteredCache<Uint8Array>({ max: 200 });

function keysFor(
  secret: Uint8Array,
  salt: Uint8Array,
): { cipher: ReturnType<typeof ctr>; sign(data: Uint8Array): string } {
  compute(MILLISECONDS_PER_KEY);
  const name = [secret, salt].map((bytes) => bytesToHex(sha256(bytes))).join();
  const keys = derivedKeys.get(currentBudget(), name, () => pbkdf2(sha256, secret, salt, { c: 10_000, dkLen: 80 }));
  return {
    cipher: ctr(keys.slice(0, 32), keys.slice(64)),
    sign: (data) => bytesToHex(hmac(sha256, keys.slice(32, 64), data)),
  };
}

export function encryptVault(data: Uint8Array, secret: Uint8Array, salt: Uint8Array, label: string): string {
  allocate(data.length + salt.length);
  const { cipher, sign } = keysFor(secret, salt);
  const missing = BLOCK - (data.length % BLOCK);
  const encrypted = cipher.encrypt(concatBytes(data, new Uint8Array(missing).fill(missing)));
  const body = bytesToHex(encodeText([bytesToHex(salt), sign(encrypted), bytesToHex(encrypted)].join('\n')));
  const header = label === '' || label === 'default' ? '1.1;AES256' : `1.2;AES256;${label}`;
  return `${VAULT_MARK};${header}\n${body.replace(/.{1,80}/g, '$&\n')}`;
}

function fromHex(text: string | undefined): Uint8Array {
  const isHex = text !== undefined && text.length % 2 === 0 && !/[^\da-f]/i.test(text);
  return isHex ? hexToBytes(text) : fail('the encrypted text is damaged');
}

export function decryptVault(text: string, secret: Uint8Array): Uint8Array {
  allocate(text.length / 4);
  const [header = '', ...lines] = text.split(/[\r\n]+/);
  if (header.split(';')[2]?.trim() !== 'AES256') fail('the text is not encrypted with AES256');
  const [salt, signature, data] = decodeText(fromHex(lines.join(''))).split('\n');
  const encrypted = fromHex(data);
  const { cipher, sign } = keysFor(secret, fromHex(salt));
  if (sign(encrypted) !== signature) fail('the secret does not open the encrypted text');
  const padded = cipher.decrypt(encrypted);
  return padded.subarray(0, padded.length - (padded.at(-1) ?? 0));
}
