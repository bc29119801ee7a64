import { bytesToHex, equalBytes } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { OctetString } from '@peculiar/asn1-schema';
import * as x509 from '@peculiar/asn1-x509';
import type { Budget } from '../../budget.ts';
import { MeteredCache } from '../../metered-cache.ts';
import { badArgument } from '../func.ts';
import { decodeDer, decodePem, encodeDer, encodePem, toBuffer, toInteger } from './der.ts';
import type { PrivateKey } from './keys.ts';

export interface CertificateRequest {
  commonName: string;
  ips: string[];
  dnsNames: string[];
  isCa: boolean;
  serial: bigint;
  notBefore: Date;
  notAfter: Date;
}

/** The parts of a CA's certificate that are needed to issue another one in its name. */
interface Issuer {
  name: x509.Name;
  keyId: x509.KeyIdentifier | undefined;
  publicKey: Uint8Array;
}

const ID_COMMON_NAME = '2.5.4.3';

const signatures = new MeteredCache<Uint8Array>({ max: 200 });

/** A certificate for both servers and clients, as PEM, with the fields that Sprig sets. Without `ca` it is self-signed. */
export function issueCertificate(
  budget: Budget,
  request: CertificateRequest,
  key: PrivateKey,
  ca?: { issuer: Issuer; key: PrivateKey },
): string {
  const signer = ca?.key ?? key;
  if (ca && !equalBytes(ca.issuer.publicKey, publicBytesOf(signer.publicKey))) {
    throw badArgument("error creating certificate: x509: provided PrivateKey doesn't match parent's PublicKey");
  }
  const subject = nameOf(request.commonName);
  const tbsCertificate = new x509.TBSCertificate({
    version: x509.Version.v3,
    serialNumber: toInteger(request.serial),
    signature: signer.signatureAlgorithm,
    issuer: ca?.issuer.name ?? subject,
    validity: Object.assign(new x509.Validity(), {
      notBefore: timeOf(request.notBefore),
      notAfter: timeOf(request.notAfter),
    }),
    subject,
    subjectPublicKeyInfo: key.publicKey,
    extensions: new x509.Extensions(extensionsOf(request, key, ca?.issuer)),
  });
  const message = new Uint8Array(encodeDer(tbsCertificate));
  const signature = signatures.get(budget, bytesToHex(sha256(message)) + signer.pem, () => {
    budget.compute(signer.signingMilliseconds);
    return signer.sign(message);
  });
  const { signatureAlgorithm } = signer;
  const signatureValue = toBuffer(signature);
  return encodePem('CERTIFICATE', new x509.Certificate({ tbsCertificate, signatureAlgorithm, signatureValue }));
}

function nameOf(commonName: string): x509.Name {
  const value = new x509.AttributeValue({ utf8String: commonName });
  const attribute = new x509.AttributeTypeAndValue({ type: ID_COMMON_NAME, value });
  return new x509.Name(commonName ? [new x509.RelativeDistinguishedName([attribute])] : []);
}

/** X.509 has whole seconds, and two-digit years from 1950 to 2049. The library would write earlier years so too. */
function timeOf(date: Date): x509.Time {
  const time = new x509.Time(date);
  return date.getUTCFullYear() < 1950 ? new x509.Time({ generalTime: time.getTime() }) : time;
}

function extensionsOf(
  { commonName, ips, dnsNames, isCa }: CertificateRequest,
  key: PrivateKey,
  issuer?: Issuer,
): x509.Extension[] {
  const extension = (extnID: string, value: object, critical = false): x509.Extension =>
    new x509.Extension({ extnID, critical, extnValue: new OctetString(encodeDer(value)) });
  const { digitalSignature, keyEncipherment, keyCertSign } = x509.KeyUsageFlags;
  const usage = new x509.KeyUsage(digitalSignature | keyEncipherment | (isCa ? keyCertSign : 0));
  const purposes = new x509.ExtendedKeyUsage([x509.id_kp_serverAuth, x509.id_kp_clientAuth]);
  const ownKeyId = new x509.SubjectKeyIdentifier(toBuffer(sha256(publicBytesOf(key.publicKey)).subarray(0, 20)));
  const keyIdentifier = issuer?.keyId;
  const names = new x509.SubjectAlternativeName();
  for (const dNSName of dnsNames) names.push(new x509.GeneralName({ dNSName }));
  for (const iPAddress of ips) names.push(new x509.GeneralName({ iPAddress }));
  return [
    extension(x509.id_ce_keyUsage, usage, true),
    extension(x509.id_ce_extKeyUsage, purposes),
    extension(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: isCa }), true),
    isCa && extension(x509.id_ce_subjectKeyIdentifier, ownKeyId),
    keyIdentifier && extension(x509.id_ce_authorityKeyIdentifier, new x509.AuthorityKeyIdentifier({ keyIdentifier })),
    names.length > 0 && extension(x509.id_ce_subjectAltName, names, !commonName),
  ].filter((present) => typeof present === 'object');
}

function publicBytesOf({ subjectPublicKey }: x509.SubjectPublicKeyInfo): Uint8Array {
  return new Uint8Array(subjectPublicKey);
}

export function parseIssuer(text: string): Issuer {
  const block = decodePem(text);
  if (!block) throw badArgument('unable to decode certificate');
  const certificate = decodeDer(block.data, x509.Certificate);
  if (!certificate) throw badArgument('error parsing certificate: x509: malformed certificate');
  const { subject, subjectPublicKeyInfo, extensions } = certificate.tbsCertificate;
  const keyId = extensions?.find(({ extnID }) => extnID === x509.id_ce_subjectKeyIdentifier)?.extnValue;
  return {
    name: subject,
    keyId: keyId && decodeDer(keyId.buffer, x509.KeyIdentifier),
    publicKey: publicBytesOf(subjectPublicKeyInfo),
  };
}
