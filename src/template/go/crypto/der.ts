import { bytesToNumberBE, numberToVarBytesBE } from '@noble/curves/utils.js';
import { base64 } from '@scure/base';
import asn1 from 'node-forge/lib/asn1.js';

/** An ASN.1 value. node-forge holds bytes as strings of the characters 0 to 255. */
export type Der = asn1.Asn1;

const { Class, Type } = asn1;

function toBinary(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

function fromBinary(binary: string): Uint8Array {
  return Uint8Array.from(binary, (char) => char.charCodeAt(0));
}

function universal(type: asn1.Type, content: string | Der[]): Der {
  return asn1.create(Class.UNIVERSAL, type, Array.isArray(content), content);
}

export const der = {
  sequence: (...members: Der[]): Der => universal(Type.SEQUENCE, members),
  set: (...members: Der[]): Der => universal(Type.SET, members),
  null: (): Der => universal(Type.NULL, ''),
  true: (): Der => universal(Type.BOOLEAN, '\xff'),
  oid: (id: string): Der => universal(Type.OID, asn1.oidToDer(id).getBytes()),
  octets: (bytes: Uint8Array): Der => universal(Type.OCTETSTRING, toBinary(bytes)),
  utf8: (bytes: Uint8Array): Der => universal(Type.UTF8, toBinary(bytes)),
  bits: (bytes: Uint8Array, unused = 0): Der =>
    universal(Type.BITSTRING, String.fromCharCode(unused) + toBinary(bytes)),
  integer: (value: bigint): Der => {
    const bytes = numberToVarBytesBE(value);
    return universal(Type.INTEGER, ((bytes[0] as number) > 127 ? '\0' : '') + toBinary(bytes));
  },
  /** X.509 writes two-digit years until 2049. */
  time: (date: Date): Der =>
    date.getUTCFullYear() >= 1950 && date.getUTCFullYear() < 2050
      ? universal(Type.UTCTIME, asn1.dateToUtcTime(date))
      : universal(Type.GENERALIZEDTIME, asn1.dateToGeneralizedTime(date)),
  /** `[tag]`, around members or in place of the type of some bytes. */
  tagged: (tag: number, content: Der[] | Uint8Array): Der =>
    asn1.create(
      Class.CONTEXT_SPECIFIC,
      tag,
      Array.isArray(content),
      Array.isArray(content) ? content : toBinary(content),
    ),
};

export function encodeDer(value: Der): Uint8Array {
  return fromBinary(asn1.toDer(value).getBytes());
}

/** Nothing if the bytes are not ASN.1. */
export function decodeDer(bytes: Uint8Array): Der | undefined {
  try {
    return asn1.fromDer(toBinary(bytes), { decodeBitStrings: false });
  } catch {
    return undefined;
  }
}

export function membersOf(value: Der | undefined): Der[] {
  return Array.isArray(value?.value) ? value.value : [];
}

export function bytesOf(value: Der | undefined): Uint8Array {
  return fromBinary(typeof value?.value === 'string' ? value.value : '');
}

export function numberOf(value: Der | undefined): bigint {
  return bytesToNumberBE(bytesOf(value));
}

export function oidOf(value: Der | undefined): string {
  return value?.type === Type.OID ? asn1.derToOid(value.value as string) : '';
}

export function findTagged(members: Der[], tag: number): Der | undefined {
  return members.find(({ tagClass, type }) => tagClass === Class.CONTEXT_SPECIFIC && type === tag);
}

export function encodePem(label: string, value: Der): string {
  const lines = base64.encode(encodeDer(value)).replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

/** The first block of a PEM text. Its value is missing where it is not ASN.1. */
export function decodePem(text: string): { label: string; value: Der | undefined } | undefined {
  const [, label, body = ''] = /^-----BEGIN ([A-Z ]+)-----([A-Za-z\d+/=\s]*)-----END \1-----/m.exec(text) ?? [];
  try {
    return label ? { label, value: decodeDer(base64.decode(body.replace(/\s/g, ''))) } : undefined;
  } catch {
    return undefined;
  }
}
