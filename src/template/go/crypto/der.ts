/** Conversions between our values and those of the ASN.1 library, which holds bytes and integers in ArrayBuffers. */
import { bytesToNumberBE, numberToVarBytesBE } from '@noble/curves/utils.js';
import { AsnConvert } from '@peculiar/asn1-schema';
import { pem } from '@peculiar/utils/pem';

export function toBuffer(bytes: Uint8Array): ArrayBuffer {
  return new Uint8Array(bytes).buffer;
}

/** ASN.1 integers are signed, so a number whose top bit is set gets a zero byte in front. */
export function toInteger(value: bigint): ArrayBuffer {
  const bytes = numberToVarBytesBE(value);
  return toBuffer((bytes[0] as number) > 127 ? Uint8Array.of(0, ...bytes) : bytes);
}

export function fromInteger(integer: ArrayBuffer): bigint {
  return bytesToNumberBE(new Uint8Array(integer));
}

export function encodeDer(value: object): ArrayBuffer {
  return AsnConvert.serialize(value);
}

/** Undefined if the bytes are not a structure of that type. */
export function decodeDer<T>(bytes: ArrayBuffer | Uint8Array, type: new () => T): T | undefined {
  try {
    return AsnConvert.parse(bytes, type);
  } catch {
    return undefined;
  }
}

export function encodePem(label: string, value: object): string {
  return pem.encode(label, encodeDer(value));
}

/** The first block of a PEM text. Undefined if there is none, or if it is not Base64. */
export function decodePem(text: string): { label: string; data: Uint8Array } | undefined {
  try {
    return pem.decode(text)[0];
  } catch {
    return undefined;
  }
}
