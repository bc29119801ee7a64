import { crc32 } from '@exodus/bytes/crc.js';
import { Gunzip, Inflate } from 'fflate';
import type { Allowance } from './archive.ts';
import { damaged } from './archive-tar.ts';
import { InputError } from './input-error.ts';

/** Deflate expands at most about a thousandfold, so one step of this size cannot overshoot the limit by much. */
const INFLATE_STEP = 8192;
/**
 * How much input may go by without any output. An uncompressed block of 64 kB yields nothing until it is complete.
 * Anything longer is junk after the end of the data, which fflate would copy again at every step.
 */
const MAX_IDLE_BYTES = 2 ** 17;

/** Throws an `InputError` for damaged data, and past the allowance. */
export function gunzip(bytes: Uint8Array, allowance: Allowance): Uint8Array {
  const chunks: Uint8Array[] = [];
  let members = 1;
  let intact = true;
  const stream = new Gunzip((chunk) => {
    allowance.takeBytes(chunk.length);
    chunks.push(chunk);
  });
  stream.onmember = (): void => {
    allowance.takeFile();
    members++;
  };
  try {
    for (let at = 0; at < bytes.length; at += INFLATE_STEP) {
      stream.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    intact = false;
  }
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  if (members === 1) intact = endsWithChecksum(bytes, whole);
  if (!intact) throw damaged('its compressed data is cut short or altered');
  return whole;
}

/** A gzip file ends with the CRC-32 and the length of its content, which fflate does not check. */
function endsWithChecksum(gzip: Uint8Array, content: Uint8Array): boolean {
  const expected = new DataView(new ArrayBuffer(8));
  expected.setUint32(0, crc32(content), true);
  expected.setUint32(4, content.length, true);
  // Some tar programs pad the file with zeros, so trailing zeros are ignored on both sides.
  const unpadded = (bytes: Uint8Array): Uint8Array => bytes.subarray(0, bytes.findLastIndex(Boolean) + 1);
  const trailer = unpadded(new Uint8Array(expected.buffer));
  const tail = unpadded(gzip).subarray(-trailer.length);
  return trailer.length > 0 && trailer.every((byte, at) => byte === tail[at]);
}

/** Inflates raw deflate data, and stops as soon as there is more than `maxBytes`. Undefined for damaged data. */
export function inflateWithin(data: Uint8Array, maxBytes: number): Uint8Array | 'larger' | undefined {
  const bytes = new Uint8Array(maxBytes);
  let length = 0;
  let idleBytes = 0;
  const stream = new Inflate((chunk) => {
    idleBytes = chunk.length ? 0 : idleBytes + INFLATE_STEP;
    if (idleBytes > MAX_IDLE_BYTES) throw new RangeError('the data goes on after its end');
    if (length + chunk.length <= maxBytes) bytes.set(chunk, length);
    length += chunk.length;
  });
  try {
    for (let at = 0; at < data.length && length <= maxBytes; at += INFLATE_STEP) {
      stream.push(data.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= data.length);
    }
  } catch {
    return undefined;
  }
  return length > maxBytes ? 'larger' : bytes.subarray(0, length);
}
