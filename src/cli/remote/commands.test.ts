import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sirv from 'sirv';
import { beforeAll, describe, expect, test } from 'vitest';
import { helm, listen, makeRepository, writeChart } from '../../../scripts/charts/publish.ts';
import { hasTool, lacks } from '../../../scripts/conformance/suite.ts';
import { ROUTES, TOKEN_HEADER } from '../../engine/helper-protocol.ts';
import { CATALOG } from '../../sources/catalog.ts';
import { digestOf } from '../../sources/remote/archive.ts';
import { decodeReply } from '../../sources/remote/calls.ts';
import { run, write } from '../testing.ts';
import { kept, newUser, scratch } from './testing.ts';

const folder = join(scratch, 'repository');
const requests: string[] = [];
let url: string;

function writeProject(name: string, keys: string): string {
  const text = `format: 2\nkubeVersion: "1.34"\naddons:\n  web: {chart: web, ${keys}}\n`;
  return dirname(write(`${name}/addonsmith.yaml`, text));
}

test('list --catalog gives each entry with its address and version', async () => {
  const listed = JSON.parse((await run(['list', '--catalog', '--json'])).out);
  expect(listed).toMatchObject(
    CATALOG.map(({ id, repository, chart, version }) => ({ id, repository, chart, version })),
  );
  expect((await run(['list', '--catalog'])).out).toMatch(/^ingress-nginx +\S+ +Retired\. /m);
});

test.each([
  [['jetstack/cert-manager'], 2, 'write catalog:cert-manager'],
  [['acme/web'], 2, 'write web --repo URL'],
  [['catalog:eks'], 2, 'eks is a starter set'],
  [['metrics-server', '--version', '3.13.1'], 0, 'write catalog:metrics-server'],
])('%j is told how a published chart is named', async (source, status, advice) => {
  expect(await run(['render', ...source, '--offline'])).toMatchObject({ status, err: expect.stringContaining(advice) });
});

describe.skipIf(lacks(hasTool('helm')))('a published chart as SOURCE', () => {
  beforeAll(async () => {
    const guided = CATALOG.find(({ id }) => id === 'keda').version;
    const published = [
      ['web', '1.0.0'],
      ['web', '1.1.0'],
      ['keda', guided],
      ['keda', '99.0.0'],
      ['gateway-helm', '0.1.0'],
    ];
    await makeRepository(
      folder,
      published.map(([name, version]) => writeChart(scratch, name, version)),
      newUser().env,
    );
    const files = sirv(folder, { dev: true });
    ({ url } = await kept(listen((request, response) => requests.push(request.url) && files(request, response))));
  });

  test('it renders as in Helm, by its name in a repository or by the address of its archive', async () => {
    const { env } = newUser();
    const printed = await helm(
      env,
      'template',
      'web',
      'web',
      '--repo',
      url,
      '--version',
      '1.0.0',
      '--set',
      'greeting=hi',
    );
    for (const source of [['web', '--repo', url, '--version', '~1.0'], [`${url}/web-1.0.0.tgz`]]) {
      expect(await run(['render', ...source, '--set', 'greeting=hi'], '', env)).toEqual({
        status: 0,
        out: printed,
        err: '',
      });
    }
  });

  test("catalog:ID is the version that the guide was written for, or else the mirror's newest", async () => {
    const { env } = newUser({ ADDONSMITH_MIRROR: url });
    expect((await run(['render', 'catalog:keda'], '', env)).out).toContain(
      CATALOG.find(({ id }) => id === 'keda').version,
    );
    expect((await run(['render', 'catalog:keda', '--version', '*'], '', env)).out).toContain('99.0.0');
    expect((await run(['render', 'catalog:envoy-gateway'], '', env)).out).toContain('0.1.0');
    expect((await run(['render', 'catalog:kedda'], '', env)).err).toContain('The nearest is catalog:keda');
  });

  test('a pinned project works offline once it was fetched, and --version replaces the pin', async () => {
    const { env } = newUser();
    const digest = digestOf(readFileSync(join(folder, 'web-1.0.0.tgz')));
    const project = writeProject('pinned', `source: "${url}", version: 1.0.0, digest: "${digest}"`);
    expect(await run(['render', project, '--offline'], '', env)).toMatchObject({
      status: 2,
      err: expect.stringContaining('not in the cache'),
    });
    const online = await run(['render', project], '', env);
    requests.length = 0;
    expect(await run(['render', project, '--offline'], '', env)).toEqual({ ...online, status: 0 });
    expect(requests).toEqual([]);
    expect((await run(['render', project, '--version', '1.1.0'], '', env)).out).toContain('"1.1.0"');
    const moved = writeProject('moved', `source: "${url}", version: 1.1.0, digest: "${digest}"`);
    expect(await run(['render', moved], '', env)).toMatchObject({
      status: 2,
      out: '',
      err: expect.stringContaining('pinned'),
    });
  });

  test('check goes on with the other addons where one chart cannot be fetched', async () => {
    const { env } = newUser();
    const addons = `  lost: {source: "${url}", chart: lost}\n  web: {source: "${url}", chart: web, namespace: shop}\n`;
    const project = dirname(write('partly/addonsmith.yaml', `format: 2\nkubeVersion: "1.34"\naddons:\n${addons}`));
    const partly = { out: expect.stringContaining('addon: web'), err: expect.stringContaining('lost is left out') };
    expect(await run(['check', project], '', env)).toEqual({ status: 2, ...partly });
    expect(await run(['check', project, '--addon', 'web', '--set', 'greeting=hi'], '', env)).toEqual({
      status: 0,
      ...partly,
    });
    expect(await run(['check', project, '--addon', 'lost'], '', env)).toMatchObject({ status: 2, out: '' });
    expect(await run(['render', project], '', env)).toMatchObject({ status: 2, out: '' });
  });

  test('a link names the chart without its login, and its reader must agree to the address', async () => {
    const link = (
      await run(['link', 'web', '--repo', url.replace('//', '//ada:s3cret@')], '', newUser().env)
    ).out.trim();
    const { env } = newUser();
    requests.length = 0;
    const refused = await run(['render', link], '', env);
    expect(refused).toMatchObject({
      status: 2,
      err: expect.stringContaining(`addonsmith check web --repo ${url} --version 1.1.0`),
    });
    expect(requests).toEqual([]);
    await run(['check', 'web', '--repo', url, '--version', '1.1.0'], '', env);
    expect((await run(['render', link], '', env)).out).toContain('"1.1.0"');
  });

  test('the helper gives its own page a chart, and nothing that is not one', async () => {
    write('app/index.html', '');
    const page = (await run(['serve', '--port', '0'], '', newUser().env)).out.trim();
    const post = (path, headers, body) => fetch(page + path, { method: 'POST', headers, body: JSON.stringify(body) });
    const { origin } = new URL(page);
    const token = (await post(ROUTES.token, { origin })).headers.get(TOKEN_HEADER);
    const ask = (method, request, headers = { origin, [TOKEN_HEADER]: token }) =>
      post(ROUTES.charts, headers, { method, request });

    const answer = await (await ask('fetchChart', { source: url, chart: 'web' })).text();
    const { result } = decodeReply(answer.trim().split('\n').at(-1));
    expect(digestOf(result.archive)).toBe(digestOf(readFileSync(join(folder, 'web-1.1.0.tgz'))));

    const other = await kept(listen((_request, response) => response.end('password: s3cret')));
    for (const [method, source] of [
      ['listCharts', other.url],
      ['fetchChart', `${other.url}/a.tgz`],
      ['fetchChart', `oci://${other.host}/a`],
    ]) {
      const refusal = await (await ask(method, { source })).text();
      expect([refusal.includes('"failure"'), refusal.includes('s3cret')]).toEqual([true, false]);
    }
    requests.length = 0;
    for (const headers of [{ origin }, { origin: other.url, [TOKEN_HEADER]: token }]) {
      expect((await ask('listCharts', { source: url }, headers)).status).toBe(403);
    }
    expect(requests).toEqual([]);
  });

  test('the helper of serve --offline asks no source, and says why', async () => {
    write('app/index.html', '');
    const page = (await run(['serve', '--port', '0', '--offline'], '', newUser().env)).out.trim();
    const { origin } = new URL(page);
    const token = (await fetch(page + ROUTES.token, { method: 'POST', headers: { origin } })).headers.get(TOKEN_HEADER);
    requests.length = 0;
    const answer = await fetch(page + ROUTES.charts, {
      method: 'POST',
      headers: { origin, [TOKEN_HEADER]: token },
      body: JSON.stringify({ method: 'fetchChart', request: { source: url, chart: 'web' } }),
    });
    expect(await answer.text()).toContain('not in the cache. Start addonsmith serve without --offline');
    expect(requests).toEqual([]);
  });

  test('a project file with a login in an address is refused, without repeating it', async () => {
    const { status, err } = await run([
      'link',
      writeProject('login', `source: "${url.replace('//', '//ada:s3cret@')}"`),
    ]);
    expect([status, err.includes('holds a credential'), err.includes('s3cret')]).toEqual([2, true, false]);
  });

  test("a chart's folder renders as after helm dependency build, and is left as it was", async () => {
    const { env } = newUser();
    const sibling = writeChart(scratch, 'common', '0.1.0');
    const needs = `dependencies:\n- {name: web, version: 1.0.0, repository: "${url}"}\n- {name: common, version: 0.1.0, repository: "file://${sibling}"}\n`;
    const chart = writeChart(scratch, 'parent', '1.0.0', needs);
    await helm(env, 'dependency', 'update', chart);
    const printed = await helm(env, 'template', 'parent', chart);
    rmSync(join(chart, 'charts'), { recursive: true });
    expect(await run(['render', chart], '', env)).toEqual({ status: 0, out: printed, err: '' });
    expect(existsSync(join(chart, 'charts'))).toBe(false);
  });
});
