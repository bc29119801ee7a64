import { expect, test } from 'vitest';
import { type Manifest, readManifests } from './manifest.ts';
import { portableText } from './portable.ts';

const HEAD = 'apiVersion: v1\nkind: Pod\n';

test.each([
  ['keeps comments and layout', '# Why\na:   [1, "yes"]  # So\n', undefined, '# Why\na:   [1, "yes"]  # So\n'],
  ['spells out booleans', 'a: yes # On\nb: [Off]\n', undefined, 'a: true # On\nb: [false]\n'],
  ['quotes keys that are not text', 'a: {80: x, on: x}\n', undefined, 'a: {"80": x, "true": x}\n'],
  ['quotes dates', 'a: 2024-05-01\n', undefined, 'a: "2024-05-01"\n'],
  ['drops the loser of equal keys', 'a: 1\na: 2\n', undefined, 'a: 2\n'],
  [
    'adds a namespace',
    'metadata:\n    name: a # Mine\n',
    'demo',
    'metadata:\n    name: a # Mine\n    namespace: demo\n',
  ],
  ['adds it to a flow map, as text', 'metadata: {name: a}\n', '123', "metadata: {name: a, namespace: '123'}\n"],
  [
    'fills an empty namespace',
    'metadata:\n  name: a\n  namespace:\n',
    'demo',
    'metadata:\n  name: a\n  namespace: demo\n',
  ],
  [
    'writes a null label or annotation as the empty text that the server stores',
    'metadata:\n  labels: {a: ~, b: "null"}\n  annotations:\n    c: null # Why\n    "d":\n    e: # So\nspec: {f: null}\n',
    undefined,
    'metadata:\n  labels: {a: "", b: "null"}\n  annotations:\n    c: "" # Why\n    "d": ""\n    e: "" # So\nspec: {f: null}\n',
  ],
  [
    'does so where an alias holds the null',
    'x: &n null\nmetadata: {annotations: {a: *n}}\n',
    undefined,
    "x: null\nmetadata:\n  annotations:\n    a: ''\n",
  ],
  ['keeps a namespace', 'metadata: {name: a, namespace: b}\n', 'demo', 'metadata: {name: a, namespace: b}\n'],
  [
    'leaves the aliases of metadata alone',
    'metadata: &m\n  name: a\nb: *m\n',
    'demo',
    'metadata:\n  name: a\n  namespace: demo\nb:\n  name: a\n',
  ],
])('%s', (_name, text, namespace, want) => {
  expect(portableText(readManifests(HEAD + text).manifests[0] as Manifest, namespace)).toBe(HEAD + want);
});
