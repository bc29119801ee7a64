import { isObject } from '../../data/json.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import { keysFormatted, problem, required } from './expect.ts';
import { byteLength, DATA_KEY } from './formats.ts';
import { parseJson } from './pod.ts';

const MAX_BYTES = 1024 * 1024;

/** `stringData` wins over `data`. */
function secretEntry(secret: Cursor, key: string): { at: Cursor; text: string } {
  const [plain, encoded] = [secret.at('stringData').key(key), secret.at('data').key(key)];
  return plain.exists ? { at: plain, text: plain.text } : { at: encoded, text: atob(encoded.text) };
}

function checkSecretType(secret: Cursor): Problems {
  const type = secret.at('type').text;
  const has = (key: string): boolean => secretEntry(secret, key).at.exists;
  const needs = (key: string): Problems =>
    !has(key) && problem(secret.at('data').key(key), `is required for the type ${type}`);
  switch (type) {
    case 'kubernetes.io/tls':
      return [needs('tls.crt'), needs('tls.key')];
    case 'kubernetes.io/basic-auth':
      return !has('username') && needs('password');
    case 'kubernetes.io/ssh-auth': {
      const { at, text } = secretEntry(secret, 'ssh-privatekey');
      return !text && problem(at, `is required for the type ${type}`);
    }
    case 'kubernetes.io/service-account-token':
      return required(secret.at('metadata.annotations').key('kubernetes.io/service-account.name'));
    case 'kubernetes.io/dockercfg':
    case 'kubernetes.io/dockerconfigjson': {
      const key = `.${type.slice(type.indexOf('/') + 1)}`;
      const { at, text } = secretEntry(secret, key);
      const json = parseJson(text);
      return needs(key) || (json !== null && !isObject(json) && problem(at, 'must hold a JSON object'));
    }
    default:
      return false;
  }
}

function storedBytes(entry: Cursor, kind: string): number {
  const encoded = entry.parent.name === (kind === 'Secret' ? 'data' : 'binaryData');
  return encoded ? Math.floor((entry.text.replace(/[\r\n=]/g, '').length * 3) / 4) : byteLength(entry.text);
}

export const CONFIG_CHECKS: Check[] = [
  {
    id: 'data-key',
    severity: 'error',
    summary: 'The keys of a ConfigMap or Secret can be file names, and none is in both `data` and `binaryData`.',
    fix: 'Rename the key. To put a file into a folder, use the items of its volume.',
    run: each(['ConfigMap', 'Secret'], (root) => [
      root.all('data|binaryData|stringData').map((data) => keysFormatted(data, DATA_KEY)),
      root
        .all('binaryData.*')
        .map((at) => root.at('data').key(at.name).exists && { at, ofKey: true, message: 'is also under data' }),
    ]),
  },
  {
    id: 'data-size',
    severity: 'error',
    summary: 'A ConfigMap or Secret holds at most 1 MiB.',
    fix: 'Split it, or put the content into an image or a volume.',
    run: each(['ConfigMap', 'Secret'], (root, { kind }) => {
      const sizes = new Map(
        root.all('data|binaryData|stringData.*').map((entry) => [entry.name, storedBytes(entry, kind)]),
      );
      const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
      return total > MAX_BYTES && problem(root.at('data'), `holds ${total} bytes, which is more than 1 MiB`);
    }),
  },
  {
    id: 'secret-type',
    severity: 'error',
    summary: 'A Secret has the keys that its type needs.',
    fix: 'Add the key, or use the type Opaque.',
    run: each('Secret', checkSecretType),
  },
  {
    id: 'tls-secret-content',
    severity: 'warning',
    summary: 'A TLS Secret holds a certificate and a key in PEM form.',
    fix: 'Put the PEM text there, encoded as base64 once under data or as it is under stringData.',
    run: each(
      'Secret',
      (secret) =>
        secret.at('type').text === 'kubernetes.io/tls' &&
        Object.entries({ 'tls.crt': 'CERTIFICATE', 'tls.key': 'PRIVATE KEY' }).map(([key, block]) => {
          const { at, text } = secretEntry(secret, key);
          return (
            at.exists && !text.includes(`${block}-----`) && problem(at, `holds no ${block.toLowerCase()} in PEM form`)
          );
        }),
    ),
  },
];
