import { expect, test } from 'vitest';
import { encodeText } from '../data/text.ts';
import { DEMO_CHART, toFiles } from '../engine/test-support.ts';
import { zipFiles } from '../interop/bundle/layout.ts';
import { readChartIndex } from './chart-index.ts';
import { digestBytes } from './file-sets.ts';
import { openChartArchive } from './open.ts';

const DIGEST = 'ab'.repeat(32);
const INDEX = `apiVersion: v1
entries:
  web:
  - appVersion: 1.10
    description: |
      Serves pages.
    digest: ${DIGEST}
    urls:
    - charts/web-2.0.0.tgz
    version: 2.0.0
  - urls: ["javascript:alert(1)"]
    version: 1.0.0
  db:
  - {deprecated: true, urls: ["oci://example.com/db:1.0"], version: 1.0}
generated: "2024-01-01T00:00:00Z"
`;
const read = (text: string): unknown => readChartIndex(encodeText(text), 'https://example.com/repo/index.yaml');

test('an index gives charts by name, with versions as written and absolute addresses', () => {
  expect(read(INDEX)).toEqual([
    {
      name: 'db',
      description: '',
      deprecated: true,
      versions: [{ version: '1.0', appVersion: '', url: 'oci://example.com/db:1.0' }],
    },
    {
      name: 'web',
      description: 'Serves pages.\n',
      deprecated: false,
      versions: [
        { version: '2.0.0', appVersion: '1.10', url: 'https://example.com/repo/charts/web-2.0.0.tgz', digest: DIGEST },
      ],
    },
  ]);
});

test.each([
  ['JSON', '{"entries": {"a": [{"version": "1.0.0", "urls": ["/a.tgz"]}]}}'],
  ['CRLF', 'entries:\r\n    a:\r\n        - version: 1.0.0\r\n          urls: [/a.tgz]\r\n'],
  ['an anchor across charts', 'entries:\n  b: [{urls: &u [/a.tgz]}]\n  a: [{version: 1.0.0, urls: *u}]\n'],
])('an index in %s', (_name, text) => {
  expect(read(text)).toMatchObject([{ name: 'a', versions: [{ url: 'https://example.com/a.tgz' }] }]);
});

test('a web page is not an index', () => {
  expect(() => read('<!doctype html><title>Not found: 404</title>')).toThrow('not the index.yaml');
});

test('a fetched archive must match its digest, and its address loses its credentials', async () => {
  const bytes = zipFiles(toFiles(DEMO_CHART));
  await expect(openChartArchive(bytes, 'https://example.com/a.tgz', DIGEST)).rejects.toThrow('does not match');
  const source = await openChartArchive(bytes, 'https://me:pw@example.com/a.tgz?token=t', digestBytes(bytes));
  expect(source).toMatchObject({ name: 'a.tgz', url: 'https://example.com/a.tgz' });
});
