import { expect, test } from 'vitest';
import { encodeText } from '../../data/text.ts';
import { ChartIndex } from './chart-index.ts';

const DIGEST = 'ab'.repeat(32);
const read = (text: string) => new ChartIndex(encodeText(text), 'index.yaml');

test('an index gives versions as written, newest first, without those that Helm skips', () => {
  const index = read(`apiVersion: v1
entries:
  web:
  - {version: 1.9, urls: [old.tgz], deprecated: true}
  -
  - {version: nightly, urls: [nightly.tgz]}
  - appVersion: 1.10
    description: |
      Serves pages.
    digest: ${DIGEST}
    urls:
    - charts/web.tgz
    version: 1.10
  db: []
generated: "2024-01-01T00:00:00Z"
`);
  expect(index.names).toEqual(['db', 'web']);
  expect(index.versionsOf('web')).toMatchObject([
    {
      version: '1.10',
      appVersion: '1.10',
      description: 'Serves pages.\n',
      url: 'charts/web.tgz',
      digest: `sha256:${DIGEST}`,
    },
    { version: '1.9', deprecated: true, digest: undefined },
  ]);
  expect(index.versionsOf('constructor')).toEqual([]);
});

test.each([
  ['JSON', '{"entries": {"a": [{"version": "1.0.0", "urls": ["/a.tgz"]}]}}'],
  ['CRLF and a BOM', '\ufeffentries:\r\n    a:\r\n        - version: 1.0.0\r\n          urls: [/a.tgz]\r\n'],
  ['an anchor across charts', 'entries:\n  b: [{urls: &u [/a.tgz]}]\n  a: [{version: 1.0.0, urls: *u}]\n'],
  ['a key in single quotes', "entries:\n  'a':\n  # newest\n  - {version: 1.0.0, urls: [/a.tgz]}\n"],
])('an index with %s is read', (_name, text) => {
  expect(read(text).versionsOf('a')).toMatchObject([{ version: '1.0.0', url: '/a.tgz' }]);
});

test('a chart is found in an index of 30 MB', () => {
  const release = (patch) => `  - description: ${'x'.repeat(600)}\n    urls:\n    - a.tgz\n    version: 1.0.${patch}\n`;
  const releases = Array.from({ length: 500 }, (_, patch) => release(patch)).join('');
  const text = `entries:\n${Array.from({ length: 100 }, (_, number) => `  chart-${number}:\n${releases}`).join('')}`;
  expect(text.length).toBeGreaterThan(30e6);
  const versions = read(text).versionsOf('chart-70');
  expect([versions.length, versions[0].version]).toEqual([500, '1.0.499']);
});

test.each([
  ['<!doctype html><title>Not found: 404</title>', /not the index.yaml of a chart repository, but a web page$/],
  ['password: [s3cret\nkey: }', /not the index.yaml of a chart repository: line \d is not valid YAML$/],
  ['', /not the index.yaml of a chart repository$/],
])('%j is no index', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
