import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  helm,
  type LoopbackServer,
  listen,
  makeRepository,
  startRegistry,
  writeChart,
} from '../../../scripts/charts/publish.ts';
import { hasTool, lacks } from '../../../scripts/conformance/suite.ts';
import { digestOf } from '../../sources/remote/archive.ts';
import { kept, newUser, scratch } from './testing.ts';

const VERSIONS = ['2.0.0-rc.1', '1.10.0+build.7', '1.9.0', '1.2.0'];
const LOGIN = { username: 'ada', password: 's3:cret' };
const archivePath = (name) => join(scratch, 'packaged', `${name}.tgz`);
const digestAt = (version) => digestOf(readFileSync(archivePath(`web-${version}`)));
let open: LoopbackServer;
let closed: LoopbackServer;

function writeLogins(env, config, folder = '.config/helm/registry') {
  mkdirSync(join(env.HOME, folder), { recursive: true });
  writeFileSync(join(env.HOME, folder, 'config.json'), JSON.stringify(config));
}

/** Acts as the large registries do in front of the real one: tokens, pages of tags, and a blob store on another host. */
async function startGateway(mayHaveToken) {
  const seenByStore = [];
  const relay = async (request, response) => {
    const answer = await fetch(`http://${open.host}${request.url}`, {
      headers: { accept: request.headers.accept ?? '*/*' },
    });
    response.writeHead(answer.status, { 'Content-Type': answer.headers.get('content-type') });
    response.end(Buffer.from(await answer.arrayBuffer()));
  };
  const store = await kept(
    listen((request, response) => {
      seenByStore.push(request.headers.authorization);
      relay(request, response);
    }),
  );
  const gateway = await kept(
    listen(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, gateway.url);
      if (pathname === '/token') {
        const given = request.method === 'POST' ? new URLSearchParams(await text(request)) : searchParams;
        const isRight = given.get('scope') === 'repository:charts/web:pull' && given.get('service') === 'a,b';
        response.writeHead(isRight && mayHaveToken(request, given) ? 200 : 401).end('{"access_token": "t0ken"}');
      } else if (request.headers.authorization !== 'Bearer t0ken') {
        const challenge = `Bearer realm="${gateway.url}/token",service="a,b",scope="repository:charts/web:pull"`;
        response.writeHead(401, { 'WWW-Authenticate': challenge }).end();
      } else if (pathname.endsWith('/tags/list')) {
        const pages = [['1.2.0', 'latest'], ['sha256-0.sig', '1.9.0'], ['1.10.0_build.7']];
        const page = Number(searchParams.get('last'));
        if (pages[page + 1]) response.setHeader('Link', `<${pathname}?last=${page + 1}>; rel="next"`);
        response.end(JSON.stringify({ tags: pages[page] }));
      } else if (pathname.includes('/blobs/')) response.writeHead(307, { Location: store.url + pathname }).end();
      else relay(request, response);
    }),
  );
  return { host: gateway.host, source: `oci://${gateway.host}/charts/web`, seenByStore };
}

describe.skipIf(lacks(hasTool('helm') && hasTool('docker-registry')))('a real registry', () => {
  beforeAll(async () => {
    const { env } = newUser();
    const charts = [
      ...VERSIONS.map((version) => writeChart(scratch, 'web', version)),
      writeChart(scratch, 'db', 'v3.0.0'),
    ];
    await makeRepository(join(scratch, 'packaged'), charts, env);
    open = await kept(startRegistry(join(scratch, 'storage')));
    closed = await kept(startRegistry(join(scratch, 'storage'), LOGIN));
    for (const name of [...VERSIONS.map((version) => `web-${version}`), 'db-v3.0.0']) {
      await helm(env, 'push', archivePath(name), `${open.url}/charts`, '--plain-http');
    }
  });

  test.each(['', '1.2.0', '1.10.0+build.7', '<1.10', '>=2.0.0-0'])(
    'the version "%s" is the one that Helm takes',
    async (version) => {
      const { env, client } = newUser();
      const source = `${open.url}/charts/web`;
      const shown = await helm(env, 'show', 'chart', source, '--version', version, '--plain-http');
      const chart = await client.fetchChart({ source, version });
      expect(shown).toContain(`version: ${chart.version}\n`);
      expect(chart.digest).toBe(digestAt(chart.version));
    },
  );

  test('a tag or the digest of a manifest may stand in the address', async () => {
    const { client } = newUser();
    const source = `${open.url}/charts/web`;
    const accept = 'application/vnd.oci.image.manifest.v1+json';
    const { headers } = await fetch(`http://${open.host}/v2/charts/web/manifests/1.9.0`, { headers: { accept } });
    const byDigest = `${source}@${headers.get('docker-content-digest')}`;
    expect(await client.fetchChart({ source: `${source}:1.10.0_build.7` })).toMatchObject({
      version: '1.10.0+build.7',
    });
    expect(await client.fetchChart({ source: byDigest })).toMatchObject({ version: '1.9.0' });
    expect(await client.fetchChart({ source: byDigest }, { offline: true })).toMatchObject({ version: '1.9.0' });
    await expect(client.fetchChart({ source: byDigest, version: '1.2.0' })).rejects.toThrow(
      'is version 1.9.0, not 1.2.0',
    );
    await expect(client.fetchChart({ source: `${source}:1.9.0`, version: '1.2.0' })).rejects.toThrow(
      'with the tag 1.9.0',
    );
  });

  test('tags that all begin with a v are versions too', async () => {
    const request = { source: `${open.url}/charts/`, chart: 'db' };
    expect(await newUser().client.fetchChart(request)).toMatchObject({ version: 'v3.0.0' });
    expect(await newUser().client.fetchChart({ ...request, version: '3.0.0' })).toMatchObject({ version: 'v3.0.0' });
  });

  test.each([
    [{ chart: 'other' }, /there is no chart oci:.*\/charts\/other/],
    [{ chart: 'web', version: '1.3.0' }, /has no version 1\.3\.0\. The newest: 2\.0\.0-rc\.1, 1\.10\.0\+build\.7/],
    [{ chart: 'web', version: '1.2.0', digest: `sha256:${'0'.repeat(64)}` }, /is pinned to the digest/],
  ])('%j is refused with its cause', async (request, message) => {
    await expect(newUser().client.fetchChart({ source: `${open.url}/charts`, ...request })).rejects.toThrow(message);
  });

  test('a registry may be the mirror, and an index may point into one', async () => {
    const index = `entries:\n  web:\n  - {version: 1.9.0, urls: ["${open.url}/charts/web:1.9.0"]}\n`;
    const { url } = await kept(listen((_request, response) => response.end(index)));
    expect(await newUser().client.fetchChart({ source: url, chart: 'web' })).toMatchObject({
      digest: digestAt('1.9.0'),
    });
    const { client } = newUser({ ADDONSMITH_MIRROR: `${open.url}/charts` });
    expect(await client.fetchChart({ source: url, chart: 'web', version: '1.2.0' })).toMatchObject({
      digest: digestAt('1.2.0'),
    });
  });

  test('the login of "helm registry login" is used', async () => {
    const { env, client } = newUser();
    const request = { source: `${closed.url}/charts/web` };
    await expect(client.fetchChart(request)).rejects.toThrow(`helm registry login ${closed.host}`);
    await helm(env, 'registry', 'login', closed.host, '-u', LOGIN.username, '-p', LOGIN.password, '--plain-http');
    expect(await client.fetchChart(request)).toMatchObject({ version: '1.10.0+build.7' });
    writeLogins(env, { auths: { [closed.host]: { auth: btoa('ada:wrong') } } });
    await expect(client.fetchChart(request)).rejects.toThrow('refused the login');
  });

  test("a credential helper in Docker's configuration is asked for the registry's host", async () => {
    const answer = JSON.stringify({ Username: LOGIN.username, Secret: LOGIN.password });
    const script = `#!/bin/sh\n[ "$1 $(cat)" = "get ${closed.host}" ] && echo '${answer}'\n`;
    writeFileSync(join(scratch, 'docker-credential-own'), script, { mode: 0o755 });
    const { env, client } = newUser({ PATH: `${scratch}:${process.env.PATH}` });
    const request = { source: `${closed.url}/charts/web`, version: '1.2.0' };
    writeLogins(env, { credsStore: 'absent', credHelpers: { [closed.host]: 'own' } }, '.docker');
    expect(await helm(env, 'show', 'chart', request.source, '--version', '1.2.0', '--plain-http')).toContain(
      'name: web',
    );
    expect(await client.fetchChart(request)).toMatchObject({ name: 'web' });
    writeLogins(env, { credsStore: 'absent' }, '.docker');
    await expect(client.fetchChart(request)).rejects.toThrow('docker-credential-absent is not on PATH');
  });

  test.each([
    ['without a login', undefined, (request) => !request.headers.authorization],
    [
      'for a password',
      { auth: btoa('ada:pw') },
      (request) => request.headers.authorization === `Basic ${btoa('ada:pw')}`,
    ],
    ['for an identity token', { identitytoken: 'id' }, (_request, form) => form.get('refresh_token') === 'id'],
  ])(
    'a token is fetched %s, serves for all pages of tags, and stays away from the blob store',
    async (_name, login, mayHaveToken) => {
      const { host, source, seenByStore } = await startGateway(mayHaveToken);
      const { env, client } = newUser();
      writeLogins(env, { auths: { [`https://${host}/v2/`]: login } });
      expect(await client.fetchChart({ source })).toMatchObject({ digest: digestAt('1.10.0+build.7') });
      expect(seenByStore).toEqual([undefined]);
    },
  );
});
