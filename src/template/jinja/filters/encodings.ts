import { blake2b, blake2s } from '@noble/hashes/blake2.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { type Builtins, plain } from '../library/signature.ts';
import { step } from '../meter.ts';
import { Bytes, decode, decodeBase64, encode, textOf } from '../values/bytes.ts';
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
const ANSIBLE_NAMESPACE = '361e6d51faec444a9079341386da8e2e';

export function bytesOf(value: Value, encoding?: Value): Uint8Array {
  step(STEPS_PER_ENCODING);
  return value instanceof Bytes ? value.toArray() : encode(str(value), encoding);
}

export const ENCODING_FILTERS: Builtins = {
  b64encode: plain({ encoding: 'utf-8' }, (value, { encoding }) => base64.encode(bytesOf(value, encoding))),
  b64decode: plain({ encoding: 'utf-8' }, (value, { encoding }) =>
    decode(decodeBase64(textOf(value)) ?? fail('the text is not Base64'), encoding),
  ),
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
