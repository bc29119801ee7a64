import { createHash, createPrivateKey, X509Certificate } from 'node:crypto';
import { compareSync } from 'bcryptjs';
import { expect, test } from 'vitest';
import { Budget } from '../budget.ts';
import { TemplateSet } from './template-set.ts';
import { execute, funcs } from './test-support.ts';
import { traced } from './traced.ts';

const seed = (byte: number): Uint8Array => new Uint8Array(32).fill(byte);
const print = (template: string, values = {}, byte = 1): string =>
  execute(template, values, { seed: seed(byte) }).output.text;

test('a seed gives one result, and another seed another', () => {
  const template = '{{ randAlphaNum 20 }} {{ uuidv4 }} {{ genPrivateKey "ecdsa" }} {{ encryptAES "k" "v" }}';
  expect(print(template)).toBe(print(template));
  expect(print(template, {}, 2)).not.toBe(print(template));
});

test('every draw differs: by site, by caller and by turn', () => {
  const template =
    '{{ define "r" }}{{ uuidv4 }} {{ end }}{{ include "r" . }}{{ range until 2 }}{{ include "r" . }}{{ end }}{{ uuidv4 }}';
  expect(new Set(print(template).split(' ')).size).toBe(4);
});

test('a draw stays the same when an edit switches an earlier one on', () => {
  const template = '{{ define "r" }}{{ uuidv4 }}{{ end }}{{ if .on }}{{ include "r" . }}{{ end }} {{ include "r" . }}';
  expect(print(template, { on: true }).split(' ')[1]).toBe(print(template, { on: false }).trim());
});

test.each([
  ['dir/secret.yaml', true],
  ['dir/_partial.tpl', false],
])('including %s draws what the file itself draws: %s', (file, same) => {
  const templates = new TemplateSet(funcs);
  templates.parse(file, '{{ uuidv4 }}');
  templates.parse('user', `{{ include "${file}" . }}`);
  const printed = (name: string): string =>
    templates.execute(name, traced(null), { budget: new Budget(), seed: seed(1) }).output.text;
  expect(printed('user') === printed(file)).toBe(same);
});

test('the clock stands still for a seed', async () => {
  const first = print('{{ now }}');
  await new Promise((resolve) => setTimeout(resolve, 5));
  expect(print('{{ now }}')).toBe(first);
  expect(print('{{ now }}', {}, 3)).not.toBe(first);
});

test.each([
  ['{{ 1 }}{{ date "2006" 0 }}', { usedSeed: false, usedClock: false }],
  ['{{ randInt 0 9 }}', { usedSeed: true, usedClock: false }],
  ['{{ now }}', { usedSeed: false, usedClock: true }],
])('%s is recorded as %j', (template, record) => {
  expect(execute(template)).toMatchObject(record);
});

test('a signed certificate verifies, and matches its key', { timeout: 60_000 }, () => {
  const template =
    '{{ $ca := genCA "ca" 9 }}{{ list $ca (genSignedCert "a" (list "::1") (list "a.b") 1 $ca) | toJson }}';
  const [ca, leaf] = JSON.parse(print(template));
  const [authority, certificate] = [new X509Certificate(ca.Cert), new X509Certificate(leaf.Cert)];
  expect(certificate.checkIssued(authority) && certificate.verify(authority.publicKey)).toBe(true);
  expect(certificate.checkPrivateKey(createPrivateKey(leaf.Key))).toBe(true);
  expect([authority.ca, certificate.ca, certificate.checkHost('a.b'), certificate.checkIP('::1')]).toEqual([
    true,
    false,
    'a.b',
    '::1',
  ]);
});

// Users have applied the keys of their stored seeds to clusters. The digests are of what the first release printed.
test.each([
  ['RSA', '{{ $ca := genCA "ca" 365 }}{{ list $ca (genSignedCert LEAF $ca) | toJson }}', '181ec1d6592d1e93'],
  [
    'ECDSA and Ed25519',
    '{{ $ca := genCAWithKey "cä😀" 36500 (genPrivateKey "ecdsa") }}{{ list $ca (genSignedCertWithKey LEAF $ca (genPrivateKey "ed25519")) | toJson }}',
    '05965f13f549f179',
  ],
])('a seed keeps its %s keys and certificates for good', (_name, template, digest) => {
  const leaf = '"web" (list "10.0.0.1" "::1" "::ffff:1.2.3.4" "2001:db8::8:0") (list "web.example" "*.web.example") 30';
  const { text } = execute(template.replace('LEAF', leaf), {}, { seed: seed(1), now: 1.8e12 + 123 }).output;
  expect(createHash('sha256').update(text).digest('hex').slice(0, 16)).toBe(digest);
});

test('htpasswd holds a hash of the password', { timeout: 60_000 }, () => {
  expect(compareSync('pässword', print('{{ htpasswd "u" "pässword" }}').slice(2))).toBe(true);
});
