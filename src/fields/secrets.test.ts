import { expect, test } from 'vitest';
import { formatPath } from '../data/path.ts';
import { readValues } from '../data/yaml/values.ts';
import { describeFields } from './describe.ts';
import { secretPaths } from './secrets.ts';

const schema = { properties: { marked: { 'x-secret': true }, publicToken: { 'x-secret': false } } };
const { form } = describeFields({ schema, defaults: {}, defaultsTexts: [], undeclared: [], dialect: 'go' });
const find = (text: string): string[] => secretPaths(form, readValues(text, 'go')).map(formatPath);

test.each([
  ['password: 1234', 'password'],
  ['a: {apiKey: x}', 'a.apiKey'],
  ['clientSecret: x', 'clientSecret'],
  ['HCLOUD_TOKEN: x', 'HCLOUD_TOKEN'],
  ['marked: [x]', 'marked[0]'],
  ['env: [{name: DB_PASSWORD, value: x}]', 'env[0].value'],
  ['proxy: http://me:pw@host', 'proxy'],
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
  'tolerations: [{key: x, value: y}]',
  'args: [--token-file=/x]',
])('%j holds none', (text) => {
  expect(find(text)).toEqual([]);
});
