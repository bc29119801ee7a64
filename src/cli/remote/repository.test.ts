import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer as createPlainServer } from 'node:http';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { helm, listen, makeRepository, writeChart } from '../../../scripts/charts/publish.ts';
import { hasTool, lacks } from '../../../scripts/conformance/suite.ts';
import { digestOf } from '../../sources/remote/archive.ts';
import { mayLackDependencies, withDependencies } from '../../sources/remote/chart-folder.ts';
import { missingDependencies } from '../../sources/remote/dependencies.ts';
import { readFiles } from '../read-files.ts';
import { createNodeClient } from './client.ts';
import { kept, newUser, scratch } from './testing.ts';

const VERSIONS = ['1.2.0', '1.9.0', '1.10.0', '1.10.1+build.7', '2.0.0-rc.2', '2.0.0-rc.10', 'v0.9.0'];
const folder = join(scratch, 'repository');
const files = sirv(folder, { dev: true });
const archiveOf = (version) => readFileSync(join(folder, `web-${version}.tgz`));
const BASIC = `Basic ${btoa('ada:s3cret')}`;
let source: string;

/** Serves the repository, unless `intercept` has answered. */
async function serve(intercept = (_request, _response): unknown => false) {
  const requests = [];
  const server = await kept(
    listen((request, response) => {
      requests.push({ url: request.url, authorization: request.headers.authorization });
      if (!intercept(request, response)) files(request, response);
    }),
  );
  return { ...server, requests };
}

const needsLogin = (request, response) => request.headers.authorization !== BASIC && response.writeHead(401).end();

describe.skipIf(lacks(hasTool('helm')))('a repository that Helm made', () => {
  beforeAll(async () => {
    const charts = VERSIONS.map((version) => writeChart(scratch, 'web', version));
    await makeRepository(folder, [...charts, writeChart(scratch, 'cert-manager', 'v1.0.0')], newUser().env);
    // Helm writes the newest first, and other tools do not.
    const index = readFileSync(join(folder, 'index.yaml'), 'utf8');
    const [, head, releases, tail] = /^(.*\n {2}web:\n)(.*\n)(generated.*)$/s.exec(index);
    writeFileSync(
      join(folder, 'index.yaml'),
      head +
        releases
          .split(/^(?= {2}- )/m)
          .reverse()
          .join('') +
        tail,
    );
    source = (await serve()).url;
  });

  test.each(['', '1.9.0', '1.10.1', '1.2', '~1.9', '<1.10', '>=2.0.0-0', '0.9.0', '1.10.1+build.7', '1.x || 3'])(
    'the version "%s" is the one that Helm takes',
    async (version) => {
      const { env, client } = newUser();
      const shown = await helm(env, 'show', 'chart', 'web', '--repo', source, '--version', version);
      const chart = await client.fetchChart({ source, chart: 'web', version });
      expect(shown).toContain(`version: ${chart.version}\n`);
      expect(chart.digest).toBe(digestOf(archiveOf(chart.version)));
    },
  );

  test('versions are sorted as Helm sorts them', async () => {
    const { env, client } = newUser();
    await helm(env, 'repo', 'add', 'own', source);
    const found = JSON.parse(await helm(env, 'search', 'repo', 'own/web', '--versions', '--devel', '-o', 'json'));
    const listed = await client.listVersions({ source: `${source}/index.yaml`, chart: 'web' });
    expect(listed.map(({ version }) => version)).toEqual(found.map(({ version }) => version));
  });

  test.each([
    [{ chart: 'wbe' }, /no chart wbe in .*Did you mean web\?/],
    [{ chart: 'web', version: '3' }, /has no version 3\. The newest: 2\.0\.0-rc\.10, /],
    [{ chart: 'web', version: 'latest' }, /"latest" is neither a version/],
    [{}, /name a chart in it/],
  ])('%j is refused with its cause', async (request, message) => {
    await expect(newUser().client.fetchChart({ source, ...request })).rejects.toThrow(message);
  });

  test("a relative address takes the repository's query, which no message shows", async () => {
    const { url } = await serve(
      (request, response) => !request.url.endsWith('?sig=s3cret') && response.writeHead(404).end(),
    );
    const { client } = newUser();
    expect(await client.fetchChart({ source: `${url}/?sig=s3cret`, chart: 'web' })).toMatchObject({ name: 'web' });
    await expect(client.fetchChart({ source: `${url}/?sig=other`, chart: 'web' })).rejects.toThrow(
      `${url}/index.yaml does not exist`,
    );
    const other = newUser();
    await helm(other.env, 'repo', 'add', 'own', `${url}/?sig=s3cret`);
    expect(await other.client.fetchChart({ source: url, chart: 'web' })).toMatchObject({ name: 'web' });
  });

  test('a compressed index is unpacked, and an archive that is labelled alike is left as it is', async () => {
    const { url } = await serve((request, response) => {
      const bytes = readFileSync(join(folder, decodeURIComponent(request.url)));
      return response
        .writeHead(200, { 'Content-Encoding': 'gzip' })
        .end(request.url.endsWith('.tgz') ? bytes : gzipSync(bytes));
    });
    const { digest } = await newUser().client.fetchChart({ source: url, chart: 'web', version: '1.2.0' });
    expect(digest).toBe(digestOf(archiveOf('1.2.0')));
  });

  test('the login of "helm repo add" is used, and does not follow a redirect to another host', async () => {
    const store = await serve();
    const { url } = await serve(
      (request, response) =>
        needsLogin(request, response) ||
        (request.url.endsWith('.tgz') && response.writeHead(302, { Location: store.url + request.url }).end()),
    );
    const { env, client } = newUser();
    await expect(client.fetchChart({ source: url, chart: 'web' })).rejects.toThrow(/asks for a login.*helm repo add/);
    await helm(env, 'repo', 'add', 'own', url, '--username', 'ada', '--password', 's3cret', '--pass-credentials');
    await client.fetchChart({ source: url, chart: 'web', version: '1.2.0' });
    await client.fetchChart({ source: `${url}/web-1.9.0.tgz` });
    expect(store.requests).toEqual([{ url: '/web-1.2.0.tgz' }, { url: '/web-1.9.0.tgz' }]);
  });

  test('a login in the address goes neither to a host that the index names nor into a message', async () => {
    const store = await serve();
    const index = readFileSync(join(folder, 'index.yaml'), 'utf8').replaceAll('- web-', `- ${store.url}/web-`);
    const { host } = await serve((request, response) => needsLogin(request, response) || response.end(index));
    const { client } = newUser();
    await client.fetchChart({ source: `http://ada:s3cret@${host}`, chart: 'web', version: '1.2.0' });
    expect(store.requests).toEqual([{ url: '/web-1.2.0.tgz' }]);
    await expect(client.fetchChart({ source: `http://ada:wr%ng@${host}`, chart: 'web' })).rejects.toThrow(
      new RegExp(`^${host} refused the login \\(status 401\\)$`),
    );
  });

  test('a pinned chart comes from the cache, and any other archive is refused', async () => {
    const { url, requests } = await serve();
    const { env, client } = newUser();
    const pinned = { source: url, chart: 'web', version: '1.2.0', digest: digestOf(archiveOf('1.2.0')) };
    await expect(client.fetchChart(pinned, { offline: true })).rejects.toMatchObject({ kind: 'offline' });
    await client.fetchChart(pinned);
    requests.length = 0;
    const later = createNodeClient(env, () => {});
    await later.fetchChart(pinned);
    await later.fetchChart({ source: url, chart: 'web', version: '^1' }, { offline: true });
    expect(requests).toEqual([]);
    await expect(later.fetchChart({ ...pinned, version: '1.9.0' })).rejects.toThrow(
      /web 1\.9\.0 is pinned to the digest/,
    );

    const charts = join(env.XDG_CACHE_HOME, 'addonsmith', 'charts');
    expect(readdirSync(charts)).toEqual([`${pinned.digest.slice(7)}.tgz`]);
    writeFileSync(join(charts, readdirSync(charts)[0]), 'damaged');
    expect(digestOf((await later.fetchChart(pinned)).archive)).toBe(pinned.digest);
  });

  test.each([
    ['another chart', () => archiveOf('1.9.0'), /does not match the digest that is listed/],
    ['a page', () => '<html>Sign in</html>', /it is a web page, not an archive/],
  ])('%s in place of the archive is refused', async (_name, body, message) => {
    const { url } = await serve((request, response) => request.url.endsWith('.tgz') && response.end(body()));
    await expect(newUser().client.fetchChart({ source: url, chart: 'web', version: '1.2.0' })).rejects.toThrow(message);
  });

  test('charts that are fetched side by side share one download of the index', async () => {
    const { url, requests } = await serve();
    const { client } = newUser();
    const cancelled = new AbortController();
    const first = client.fetchChart({ source: url, chart: 'web' }, { signal: cancelled.signal });
    const others = VERSIONS.map((version) => client.fetchChart({ source: url, chart: 'web', version }));
    cancelled.abort();
    await expect(first).rejects.toMatchObject({ name: 'AbortError' });
    expect((await Promise.all(others)).map(({ version }) => version)).toEqual(VERSIONS);
    expect(requests.filter(({ url }) => url === '/index.yaml')).toHaveLength(1);
  });

  test('a mirror is asked by name and version in place of every kind of source', async () => {
    const origin = await serve();
    const { client } = newUser({ ADDONSMITH_MIRROR: source });
    const requests = [
      { source: origin.url, chart: 'web', version: '1.2.0' },
      { source: `oci://${origin.host}/charts/web:1.2.0` },
      { source: `${origin.url}/releases/web-1.2.0.tgz` },
    ];
    for (const request of requests) expect(await client.fetchChart(request)).toMatchObject({ version: '1.2.0' });
    expect(await client.fetchChart({ source: 'catalog:cert-manager' })).toMatchObject({ version: 'v1.0.0' });
    expect(origin.requests).toEqual([]);
  });

  test('the issuer that Helm was given for a repository is trusted, and a proxy tunnels to it', async () => {
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratch, name));
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:charts.test'];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'ed25519', '-nodes', '-keyout', key, '-out', cert, ...subject],
      { stdio: 'ignore' },
    );
    const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, files);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const request = { source: `https://127.0.0.1:${server.address().port}`, chart: 'web' };
    const { env, client } = newUser();
    await expect(client.fetchChart(request)).rejects.toThrow('its certificate is not trusted');
    await helm(env, 'repo', 'add', 'own', request.source, '--ca-file', cert);
    expect(await client.fetchChart(request)).toMatchObject({ name: 'web' });

    const tunnels = [];
    const proxy = createPlainServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      server.emit('connection', socket);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const behind = newUser({ SSL_CERT_FILE: cert, HTTPS_PROXY: `127.0.0.1:${proxy.address().port}` });
    expect(await behind.client.fetchChart({ source: 'https://charts.test', chart: 'web' })).toMatchObject({
      name: 'web',
    });
    expect(tunnels).toEqual(['charts.test:443', 'charts.test:443']);
    const registry = request.source.replace('https', 'oci');
    await expect(behind.client.listVersions({ source: registry, chart: 'web' })).rejects.toThrow('there is no chart');
  });

  test('the lock file says which dependencies are missing, at which versions', async () => {
    const { env, client } = newUser();
    const needs = (range) =>
      `dependencies:\n${['a', 'b'].map((alias) => `- {name: web, alias: ${alias}, version: "${range}", repository: "${source}"}\n`).join('')}`;
    const chart = writeChart(scratch, 'parent', '1.0.0', needs('~1.2'));
    expect(missingDependencies(readFiles(chart))).toEqual([]);
    await helm(env, 'dependency', 'update', chart);
    const built = readFiles(chart);
    expect(missingDependencies(built)).toEqual([]);

    const bare = new Map([...built].filter(([path]) => !path.startsWith('charts/')));
    const missing = missingDependencies(bare);
    expect([built, bare].map(mayLackDependencies)).toEqual([false, true]);
    expect(missing).toEqual([{ source, chart: 'web', version: '1.2.0' }]);
    const completed = withDependencies(bare, [await client.fetchChart(missing[0])]);
    expect(digestOf(completed.get('charts/web-1.2.0.tgz'))).toBe(digestOf(built.get('charts/web-1.2.0.tgz')));

    bare.set('Chart.yaml', Buffer.from(`apiVersion: v2\nname: parent\nversion: 1.0.0\n${needs('~1.9')}`));
    expect(() => missingDependencies(bare)).toThrow('out of sync');
  });
});
