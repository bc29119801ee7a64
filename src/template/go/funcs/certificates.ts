import ipaddr from 'ipaddr.js';
import { fromBytes, isAscii } from '../../byte-string.ts';
import { MeteredCache } from '../../metered-cache.ts';
import { type CertificateRequest, issueCertificate, parseIssuer } from '../crypto/certificate.ts';
import {
  generateDsaPem,
  generateEcdsa,
  generateEd25519,
  generateRsa,
  type PrivateKey,
  parsePrivateKey,
} from '../crypto/keys.ts';
import { randomNumber } from '../crypto/primes.ts';
import { badArgument, type Funcs, func } from '../func.ts';
import { type RandomStream, randomStream, readClock } from '../random.ts';
import type { Run } from '../run.ts';
import { formatValue } from '../text/printf.ts';
import { BASE64, decodeRadix } from '../text/radix.ts';
import { type GoList, type GoStruct, structOf } from '../value.ts';

type Subject = Pick<CertificateRequest, 'commonName' | 'ips' | 'dnsNames' | 'isCa'>;

const CERTIFICATE = 'sprig.certificate';
const DAY = 24 * 60 * 60 * 1000;
const MAX_NAMES = 10_000;
/** Go's durations end here, at about 292 years. */
const MAX_DAYS = 106_751;

const KEY_TYPES = new Map<string, { milliseconds: number; generate(random: RandomStream): string }>([
  ['rsa', { milliseconds: 1900, generate: (random) => generateRsa(random, 4096).pem }],
  ['dsa', { milliseconds: 1900, generate: generateDsaPem }],
  ['ecdsa', { milliseconds: 5, generate: (random) => generateEcdsa(random).pem }],
  ['ed25519', { milliseconds: 5, generate: (random) => generateEd25519(random).pem }],
]);

const pems = new MeteredCache<string>({ max: 200 });
const keys = new MeteredCache<PrivateKey>({ max: 200 });

export const certificateFuncs: Funcs = {
  genPrivateKey: func(['string'], (run, name) => {
    const type = KEY_TYPES.get(name || 'rsa');
    if (!type) return `Unknown type ${name}`;
    const random = randomStream(run);
    return pems.get(run.budget, name + random.id, () => {
      run.budget.compute(type.milliseconds);
      return type.generate(random);
    });
  }),
  genCA: func(['string', 'int'], (run, name, days) => certify(run, authority(name), days, newKey(run))),
  genCAWithKey: func(['string', 'int', 'string'], (run, name, days, key) =>
    certify(run, authority(name), days, givenKey(key)),
  ),
  genSelfSignedCert: func(['string', 'list', 'list', 'int'], (run, name, ips, hosts, days) =>
    certify(run, leaf(name, ips, hosts), days, newKey(run)),
  ),
  genSelfSignedCertWithKey: func(['string', 'list', 'list', 'int', 'string'], (run, name, ips, hosts, days, key) =>
    certify(run, leaf(name, ips, hosts), days, givenKey(key)),
  ),
  genSignedCert: func(['string', 'list', 'list', 'int', CERTIFICATE], (run, name, ips, hosts, days, ca) =>
    certify(run, leaf(name, ips, hosts), days, newKey(run), ca),
  ),
  genSignedCertWithKey: func(
    ['string', 'list', 'list', 'int', CERTIFICATE, 'string'],
    (run, name, ips, hosts, days, ca, key) => certify(run, leaf(name, ips, hosts), days, givenKey(key), ca),
  ),
  buildCustomCert: func(['string', 'string'], (run, encodedCert, encodedKey) => {
    run.budget.compute(5);
    run.budget.step(encodedCert.length + encodedKey.length);
    const [Cert, Key] = [fromBase64(encodedCert, 'certificate'), fromBase64(encodedKey, 'private key')];
    parseIssuer(Cert);
    parsePrivateKey(Key, 'error parsing private key');
    return structOf(CERTIFICATE, { Cert, Key });
  }),
};

function fromBase64(text: string, what: string): string {
  const bytes = decodeRadix(text, BASE64);
  if (typeof bytes === 'string') throw badArgument(`unable to decode base64 ${what}`);
  return fromBytes(bytes);
}

function newKey(run: Run): PrivateKey {
  const random = randomStream(run);
  return keys.get(run.budget, random.id, () => {
    run.budget.compute(200);
    return generateRsa(random, 2048);
  });
}

function givenKey(pem: string): PrivateKey {
  return parsePrivateKey(pem, 'parsing private key');
}

function authority(commonName: string): Subject {
  return { commonName, ips: [], dnsNames: [], isCa: true };
}

function leaf(commonName: string, ips: GoList, hosts: GoList): Subject {
  if (ips.items.length + hosts.items.length > MAX_NAMES)
    throw badArgument(`a certificate is limited to ${MAX_NAMES} names`);
  const addresses = textsOf(ips, 'error parsing ip').map((text) => {
    const isValid = ipaddr.IPv4.isValidFourPartDecimal(text) || (ipaddr.IPv6.isValid(text) && !text.includes('%'));
    if (!isValid) throw badArgument(`error parsing ip: ${text}`);
    return ipaddr.process(text).toNormalizedString();
  });
  const dnsNames = textsOf(hosts, 'error processing alternate dns name');
  const foreign = dnsNames.find((name) => !isAscii(name));
  if (foreign) throw badArgument(`error creating certificate: x509: "${foreign}" cannot be encoded as an IA5String`);
  return { commonName, ips: addresses, dnsNames, isCa: false };
}

function textsOf({ items }: GoList, context: string): string[] {
  return items.map(({ value }) => {
    if (typeof value !== 'string') throw badArgument(`${context}: ${formatValue(value)} is not a string`);
    return value;
  });
}

function certify(run: Run, subject: Subject, days: number, key: PrivateKey, ca?: GoStruct): GoStruct {
  if (Math.abs(days) > MAX_DAYS) throw badArgument(`a certificate is limited to ${MAX_DAYS} days`);
  run.budget.compute(10 + (subject.ips.length + subject.dnsNames.length) / 10);
  run.budget.step(subject.commonName.length + subject.dnsNames.join().length * 4);
  const now = readClock(run);
  const serial = randomNumber(randomStream(run), 128);
  const request = { ...subject, serial, notBefore: new Date(now), notAfter: new Date(now + days * DAY) };
  const signer = ca && {
    issuer: parseIssuer(ca.fields.get('Cert')?.value as string),
    key: parsePrivateKey(ca.fields.get('Key')?.value as string, 'error parsing private key'),
  };
  return structOf(CERTIFICATE, { Cert: issueCertificate(run.budget, request, key, signer), Key: key.pem });
}
