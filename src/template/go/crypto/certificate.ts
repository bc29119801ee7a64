import { bytesToHex, equalBytes } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { badArgument } from '../func.ts';
import { toBytes } from '../text/bytes.ts';
import {
  bytesOf,
  type Der,
  decodeDer,
  decodePem,
  der,
  encodeDer,
  encodePem,
  findTagged,
  membersOf,
  oidOf,
} from './der.ts';
import type { PrivateKey } from './keys.ts';
import { Memo } from './memo.ts';

export interface CertificateRequest {
  commonName: string;
  ips: Uint8Array[];
  dnsNames: string[];
  isCa: boolean;
  serial: bigint;
  notBefore: Date;
  notAfter: Date;
}

/** What a certificate tells about those that its key signs. */
interface Issuer {
  name: Der;
  keyId: Uint8Array | undefined;
  publicKey: Uint8Array;
}

const OIDS = {
  commonName: '2.5.4.3',
  subjectKeyId: '2.5.29.14',
  keyUsage: '2.5.29.15',
  alternativeNames: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  authorityKeyId: '2.5.29.35',
  extendedKeyUsage: '2.5.29.37',
  serverAuth: '1.3.6.1.5.5.7.3.1',
  clientAuth: '1.3.6.1.5.5.7.3.2',
};
/** Digital signature and key encipherment, and for a CA the signing of certificates; with the count of unused bits. */
const KEY_USAGE = { leaf: [0b1010_0000, 5], ca: [0b1010_0100, 2] } as const;

const signatures = new Memo<Uint8Array>();

/** A certificate for servers and clients, as PEM. Without `ca` it signs itself. */
export function issueCertificate(
  request: CertificateRequest,
  key: PrivateKey,
  ca?: { issuer: Issuer; key: PrivateKey },
): string {
  const signer = ca?.key ?? key;
  if (ca && !equalBytes(ca.issuer.publicKey, signer.publicKey)) {
    throw badArgument("error creating certificate: x509: provided PrivateKey doesn't match parent's PublicKey");
  }
  const commonName = der.set(der.sequence(der.oid(OIDS.commonName), der.utf8(toBytes(request.commonName))));
  const subject = request.commonName ? der.sequence(commonName) : der.sequence();
  const content = der.sequence(
    der.tagged(0, [der.integer(2n)]),
    der.integer(request.serial),
    signer.signatureAlgorithm,
    ca?.issuer.name ?? subject,
    der.sequence(der.time(request.notBefore), der.time(request.notAfter)),
    subject,
    der.sequence(key.publicAlgorithm, der.bits(key.publicKey)),
    der.tagged(3, [der.sequence(...extensionsOf(request, key, ca?.issuer))]),
  );
  const message = encodeDer(content);
  const signature = signatures.get(bytesToHex(sha256(message)) + signer.pem, () => signer.sign(message));
  return encodePem('CERTIFICATE', der.sequence(content, signer.signatureAlgorithm, der.bits(signature)));
}

function extensionsOf(
  { commonName, ips, dnsNames, isCa }: CertificateRequest,
  key: PrivateKey,
  issuer?: Issuer,
): Der[] {
  const extension = (id: string, value: Der, critical = false): Der =>
    der.sequence(der.oid(id), ...(critical ? [der.true()] : []), der.octets(encodeDer(value)));
  const [usage, unusedBits] = isCa ? KEY_USAGE.ca : KEY_USAGE.leaf;
  const names = [...dnsNames.map((name) => der.tagged(2, toBytes(name))), ...ips.map((ip) => der.tagged(7, ip))];
  return [
    extension(OIDS.keyUsage, der.bits(Uint8Array.of(usage), unusedBits), true),
    extension(OIDS.extendedKeyUsage, der.sequence(der.oid(OIDS.serverAuth), der.oid(OIDS.clientAuth))),
    extension(OIDS.basicConstraints, isCa ? der.sequence(der.true()) : der.sequence(), true),
    isCa && extension(OIDS.subjectKeyId, der.octets(sha256(key.publicKey).subarray(0, 20))),
    issuer?.keyId && extension(OIDS.authorityKeyId, der.sequence(der.tagged(0, issuer.keyId))),
    names.length > 0 && extension(OIDS.alternativeNames, der.sequence(...names), !commonName),
  ].filter((present) => typeof present === 'object');
}

export function parseIssuer(text: string): Issuer {
  const block = decodePem(text);
  if (!block) throw badArgument('unable to decode certificate');
  const fields = membersOf(membersOf(block.value)[0]);
  const [name, publicKeyInfo] = fields.slice(findTagged(fields, 0) ? 5 : 4);
  const [, publicKey] = membersOf(publicKeyInfo);
  if (!name || !publicKey) throw badArgument('error parsing certificate: x509: malformed certificate');
  const extensions = membersOf(membersOf(findTagged(fields, 3))[0]).map(membersOf);
  const keyId = extensions.find(([id]) => oidOf(id) === OIDS.subjectKeyId)?.at(-1);
  return { name, keyId: keyId && bytesOf(decodeDer(bytesOf(keyId))), publicKey: bytesOf(publicKey).subarray(1) };
}
