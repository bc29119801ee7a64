import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { base32, base64 } from '@scure/base';
import { fromBytes, toBytes } from '../../byte-string.ts';
import { TemplateError } from '../../errors.ts';
import { type Func, type Funcs, func } from '../func.ts';
import type { Run } from '../run.ts';
import { decodeJson, encodeJson, type JsonOptions } from '../text/json.ts';
import { BASE32, BASE64, decodeRadix, type Radix } from '../text/radix.ts';
import type { Value } from '../value.ts';

const ADLER_MODULUS = 65521;

export const encodingFuncs: Funcs = {
  b64enc: ofBytes(base64.encode),
  b32enc: ofBytes(base32.encode),
  b64dec: decoder(BASE64),
  b32dec: decoder(BASE32),
  sha1sum: ofBytes((bytes) => bytesToHex(sha1(bytes))),
  sha256sum: ofBytes((bytes) => bytesToHex(sha256(bytes))),
  sha512sum: ofBytes((bytes) => bytesToHex(sha512(bytes))),
  adler32sum: ofBytes((bytes) => {
    let [low, high] = [1, 0];
    for (const byte of bytes) {
      low = (low + byte) % ADLER_MODULUS;
      high = (high + low) % ADLER_MODULUS;
    }
    return String(high * 0x10000 + low);
  }),

  toJson: func(['any'], (run, value) => unlessFailing(() => toJson(run, value, {}), '')),
  mustToJson: func(['any'], (run, value) => toJson(run, value, {})),
  toPrettyJson: func(['any'], (run, value) => unlessFailing(() => toJson(run, value, { indent: '  ' }), '')),
  mustToPrettyJson: func(['any'], (run, value) => toJson(run, value, { indent: '  ' })),
  toRawJson: func(['any'], (run, value) => toJson(run, value, { escapeHtml: false })),
  mustToRawJson: func(['any'], (run, value) => toJson(run, value, { escapeHtml: false })),
  fromJson: func(['string'], (run, text) => unlessFailing(() => fromJson(run, text), null)),
  mustFromJson: func(['string'], fromJson),
};

function ofBytes(encode: (bytes: Uint8Array) => string): Func {
  return func(['string'], (run, text) => {
    run.budget.step(20 + text.length / 4);
    return encode(toBytes(text));
  });
}

/** If the input does not decode, Sprig returns the error message as the result, and does not fail. */
function decoder(radix: Radix): Func {
  return func(['string'], (run, text) => {
    run.budget.step(text.length / 4);
    const decoded = decodeRadix(text, radix);
    return typeof decoded === 'string' ? decoded : fromBytes(decoded);
  });
}

function toJson(run: Run, value: Value, options: JsonOptions): string {
  return encodeJson(value, { ...options, budget: run.budget });
}

function fromJson(run: Run, text: string): Value {
  run.budget.allocate(text.length);
  return decodeJson(text);
}

function unlessFailing(attempt: () => Value, fallback: Value): Value {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof TemplateError && error.kind !== 'limit') return fallback;
    throw error;
  }
}
