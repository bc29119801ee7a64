import { expect, test } from 'vitest';
import { formatPath } from '../../data/path.ts';
import { readValues } from '../../data/yaml/values.ts';
import { describeFields } from '../describe.ts';
import { findCredentials } from './paths.ts';

const schema = { properties: { marked: { 'x-secret': true }, publicToken: { 'x-secret': false } } };
const { form } = describeFields({ schema, defaults: {}, defaultsTexts: [], undeclared: [], dialect: 'go' });
const find = (text: string): string[] =>
  findCredentials(form, readValues(text, 'go')).map(({ path }) => formatPath(path));

test.each([
  ['password: 1234', 'password'],
  ['a: {apiKey: x}', 'a.apiKey'],
  ['clientSecret: x', 'clientSecret'],
  ['HCLOUD_TOKEN: x', 'HCLOUD_TOKEN'],
  ['marked: [x]', 'marked[0]'],
  ['env: [{name: DB_PASSWORD, value: x}]', 'env[0].value'],
  ['proxy: http://me:pw@host', 'proxy'],
  ['proxy: http://me:p/w@host', 'proxy'],
  ['proxy: user:pass@host', 'proxy'],
  ['proxy: me@corp.example:1234@10.0.0.1:3128', 'proxy'],
  ['args: [--proxy=me:pw@host]', 'args[0]'],
  ['db: root:pw@tcp(db:3306)/a', 'db'],
  ['repository: https://ghp_0123456789abcdefghij@example.com/a', 'repository'],
  ['header: Bearer a1b2c3d4e5', 'header'],
  ['command: login --password x', 'command'],
  ['objects: ["kind: Secret\\nstringData: {a: x}"]', 'objects[0]'],
  ['AWS_ACCESS_KEY_ID: x', 'AWS_ACCESS_KEY_ID'],
  ['secretKeyBase: x', 'secretKeyBase'],
  ['PASSWORD_PROD: x', 'PASSWORD_PROD'],
  ['myapikey: x', 'myapikey'],
  ['pem: "-----BEGIN EC PRIVATE KEY-----"', 'pem'],
  ['args: [--v=2, --token=x]', 'args[1]'],
  ['args: [--token, x]', 'args[1]'],
  ['db_pass: "{{ mine }}"\nmine: x', 'mine'],
])('%j holds a secret', (text, want) => {
  expect(find(text)).toEqual([want]);
});

test.each([
  'existingSecret: x',
  'secretName: x',
  'tokenPath: x',
  'automountServiceAccountToken: true',
  'password: ""',
  'publicToken: x',
  'tlsSecret: x',
  'privateKey: {algorithm: RSA}',
  'imagePullSecrets: [{name: x}]',
  'secretKeyRef: {name: x, key: password}',
  'url: https://host:443/a@b',
  'url: http://[::1]:80/a@b',
  'url: ssh://git@example.com/a',
  'proxy: proxy.example:3128',
  'proxy: me:$(PASSWORD)@host',
  'image: nginx:1.2@sha256:0a1b',
  'image: host:5000/a/b:1@sha256:0a1b',
  'contact: mailto:me@example.com',
  'member: serviceAccount:a@b.example',
  'title: Basic authentication',
  'command: login --password $PASSWORD --token --v',
  'objects: ["kind: ConfigMap\\ndata: {a: x}"]',
  'tolerations: [{key: x, value: y}]',
  'args: [--token-file=/x]',
  'args: [-u, "1000:1000"]',
  'auth: oidc',
  'credentialHelpers: [google]',
  'secretKey: credentials.json',
  'env: [{name: GOOGLE_APPLICATION_CREDENTIALS, value: /credentials/cloud}]',
  'passwordLength: 12',
  'tokenTTLSeconds: 600',
  'adminPasswordKey: password',
  'password: $(DB_PASSWORD)',
  'config: "password: $DB_PASSWORD\\ntoken: /var/run/secrets/token\\nauth: true\\nproxy_pass http://web;"',
  'config: "password = {{ .Values.password }}"',
  'url: http://receiver/webhook/alerts',
  'note: The token expires daily',
  `ca: ${btoa('-----BEGIN CERTIFICATE-----')}`,
])('%j holds none', (text) => {
  expect(find(text)).toEqual([]);
});
