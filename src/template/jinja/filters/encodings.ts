import { blake2b, blake2s } from '@noble/hashes/blake2.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { encodeText } from '../../../data/text.ts';
import { type Builtins, plain } from '../library/signature.ts';
import { allocate, step } from '../meter.ts';
import { charactersOf, scan } from '../values/characters.ts';
import { shown, str } from '../values/print.ts';
import { asString, fail, type Value } from '../values/value.ts';

const HASHES = new Map<string, (bytes: Uint8Array) => Uint8Array>(
  Object.entries({
    md5,
    sha1,
    sha224,
    sha256,
    sha384,
    sha512,
    sha3_224,
    sha3_256,
    sha3_384,
    sha3_512,
    blake2b,
    blake2s,
  }),
);
/** What a hash costs however short its input. */
const STEPS_PER_ENCODING = 300;
/** Python keeps a byte that is not UTF-8 as a lone surrogate, so that binary data survives decoding and encoding. */
const STRAY_BASE = 0xdc00;
const STRAY_BYTE = /[\udc80-\udcff]/u;
const ANSIBLE_NAMESPACE = '361e6d51faec444a9079341386da8e2e';

export function bytesOf(value: Value): Uint8Array {
  step(STEPS_PER_ENCODING);
  const text = scan(str(value));
  if (!STRAY_BYTE.test(text)) return encodeText(text);
  return Uint8Array.from(
    charactersOf(text).flatMap((one) => (STRAY_BYTE.test(one) ? one.charCodeAt(0) - STRAY_BASE : [...encodeText(one)])),
  );
}

function decodeUtf8(bytes: Uint8Array): string {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const whole = decoder.decode(bytes);
  if (!whole.includes('\ufffd')) return whole;
  allocate(bytes.length * 4);
  let text = '';
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at] as number;
    const sequence = bytes.subarray(at, at + (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4));
    const character = decoder.decode(sequence);
    const isWhole = encodeText(character).join() === sequence.join();
    text += isWhole ? character : String.fromCharCode(STRAY_BASE + lead);
    at += isWhole ? sequence.length : 1;
  }
  return text;
}

function isUtf16(encoding: Value): boolean {
  const name = asString(encoding).toLowerCase().replace(/[-_]/g, '');
  return name === 'utf16le' || (name === 'utf8' ? false : fail(`the encoding ${shown(encoding)} is not supported`));
}

/** Python passes over characters that are not Base64, stops at complete padding, and insists on that padding. */
function decodeBase64(text: string): Uint8Array {
  const [, digits = '', padding = ''] = /^([^=]*)(=*)/.exec(scan(text).replace(/[^A-Za-z\d+/=]/g, '')) ?? [];
  const missing = -digits.length & 3;
  if (missing === 3 || padding.length < missing) fail('the text is not Base64');
  const bytes = base64.decode(digits + 'A'.repeat(missing));
  return bytes.subarray(0, bytes.length - missing);
}

export const ENCODING_FILTERS: Builtins = {
  b64encode: plain({ encoding: 'utf-8' }, (value, { encoding }) => {
    if (!isUtf16(encoding)) return base64.encode(bytesOf(value));
    const units = Uint16Array.from(scan(str(value)).split(''), (unit) => unit.charCodeAt(0));
    return base64.encode(new Uint8Array(units.buffer));
  }),
  b64decode: plain({ encoding: 'utf-8' }, (value, { encoding }) => {
    const bytes = decodeBase64(str(value));
    return isUtf16(encoding) ? new TextDecoder('utf-16le', { ignoreBOM: true }).decode(bytes) : decodeUtf8(bytes);
  }),
  md5: plain({}, (value) => bytesToHex(md5(bytesOf(value)))),
  'sha1 checksum': plain({}, (value) => bytesToHex(sha1(bytesOf(value)))),
  hash: plain({ hashtype: 'sha1' }, (value, { hashtype }) => {
    const hash =
      HASHES.get(asString(hashtype).toLowerCase()) ?? fail(`the hash must be one of ${[...HASHES.keys()].join(', ')}`);
    return bytesToHex(hash(bytesOf(value)));
  }),
  to_uuid: plain({ namespace: ANSIBLE_NAMESPACE }, (value, { namespace }) => {
    const hex = asString(namespace).replace(/urn:|uuid:|[-{}]/g, '');
    if (!/^[\da-f]{32}$/i.test(hex)) fail(`${shown(namespace)} is not a UUID`);
    const digits = bytesToHex(sha1(concatBytes(hexToBytes(hex), bytesOf(value))));
    const variant = (8 + (Number.parseInt(digits.charAt(16), 16) & 3)).toString(16);
    return digits.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, `$1-$2-5$3-${variant}$4-$5`);
  }),
};
