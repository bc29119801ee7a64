import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { listen } from '../../../scripts/charts/publish.ts';
import { download } from '../../sources/remote/download.ts';
import { proxyFor } from './proxy.ts';
import { kept, newUser } from './testing.ts';
import { nodeTransport } from './transport.ts';

const PATIENT = { stallSeconds: 30, retrySeconds: [0, 0] };

async function get(respond, { patience = PATIENT, maxBytes = undefined, ...options } = {}) {
  const { url } = await kept(listen(respond));
  const network = { transport: nodeTransport(newUser().env), patience };
  return download({ url: new URL(url), subject: 'the file', maxBytes }, network, options);
}

const cut = (_request, response) =>
  response.writeHead(200, { 'Content-Length': 9 }).write('abc', () => response.destroy());
const hang = (_request, response) => response.writeHead(200, { 'Content-Length': 9 }).write('abc');
const answer =
  (status, headers = {}, body = undefined) =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

test('a busy server is tried again, after the time that it asks for', async () => {
  const answers = [
    answer(429, { 'Retry-After': '1' }),
    answer(503, { 'Retry-After': new Date(0).toUTCString() }),
    cut,
    answer(200, {}, 'whole'),
  ];
  const waits = [];
  const { bytes } = await get((...exchange) => answers.shift()(...exchange), {
    patience: { stallSeconds: 30, retrySeconds: [5, 5, 0.01] },
    onProgress: ({ retry }) => retry && waits.push(retry.seconds),
  });
  expect(Buffer.from(bytes).toString()).toBe('whole');
  expect(waits).toEqual([1, 0, 0.01]);
});

test.each([
  ['a cut download', cut, {}, /the download of the file was cut short after \d+ bytes, in each of 3 attempts/],
  ['a closed connection', (request) => request.socket.destroy(), {}, /closed the connection without an answer/],
  ['a failing server', answer(502), {}, /answered with status 502, in each of 3 attempts/],
  ['a long wait', answer(429, { 'Retry-After': '3600' }), {}, /too many requests.*asks to wait 3600 seconds/],
  ['a stalled body', hang, { patience: { ...PATIENT, stallSeconds: 0.2 } }, /stalled: nothing of the file came/],
  ['no answer', () => {}, { patience: { ...PATIENT, stallSeconds: 0.2 } }, /stalled/],
  ['a loop of redirects', answer(302, { Location: '/' }), {}, /redirects more than 10 times/],
  ['a redirect to a file', answer(302, { Location: 'file:///chart.tgz' }), {}, /no web address/],
  ['an announced size', answer(200, { 'Content-Length': 2 ** 30 }, 'x'), {}, /larger than the limit of 100 MB/],
  [
    'a compressed size',
    answer(200, { 'Content-Encoding': 'gzip' }, gzipSync(Buffer.alloc(2 ** 21))),
    { maxBytes: 2 ** 20 },
    /limit of 1 MB/,
  ],
])('%s is named as the cause', async (_name, respond, options, message) => {
  await expect(get(respond, options)).rejects.toThrow(message);
});

test('a download reports its progress, and can be cancelled', async () => {
  const controller = new AbortController();
  const onProgress = ({ received, total }) => received === 3 && total === 9 && controller.abort();
  await expect(get(hang, { signal: controller.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([
  ['', 'http://charts.test', true],
  ['', 'http://localhost:8080', false],
  ['*', 'http://charts.test', false],
  ['other.test, Charts.test', 'http://eu.charts.test', false],
  ['arts.test', 'http://charts.test', true],
  ['.charts.test', 'http://charts.test', true],
  ['*.charts.test', 'http://eu.charts.test', false],
  ['charts.test:80', 'http://charts.test', false],
  ['charts.test:8080', 'http://charts.test', true],
  ['192.0.2.0/24', 'http://192.0.2.7', false],
  ['192.0.2.0/25', 'http://192.0.2.200', true],
  ['2001:db8::1', 'http://[2001:db8::1]', false],
  ['', 'https://charts.test', false],
])('with NO_PROXY=%j, HTTP_PROXY applies to %s: %s', (exceptions, url, isProxied) => {
  const proxy = proxyFor(new URL(url), { http_proxy: 'proxy.test:3128', NO_PROXY: exceptions });
  expect(proxy?.host).toBe(isProxied ? 'proxy.test:3128' : undefined);
});

test("a proxy gets the whole address and its own login, and answers in the host's place", async () => {
  const seen = [];
  const proxy = await kept(
    listen((request, response) => {
      seen.push([request.url, request.headers['proxy-authorization']]);
      response.end('entries: {}');
    }),
  );
  const { client } = newUser({ HTTP_PROXY: `http://ada:pw@${proxy.host}` });
  expect(await client.listCharts('http://charts.test')).toEqual([]);
  expect(seen).toEqual([['http://charts.test/index.yaml', `Basic ${btoa('ada:pw')}`]]);
});
