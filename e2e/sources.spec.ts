import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import sirv from 'sirv';
import {
  helm,
  isolatedEnvironment,
  listen,
  makeRepository,
  startRegistry,
  writeChart,
} from '../scripts/charts/publish.ts';
import { hasTool, lacks } from '../scripts/conformance/suite.ts';
import { catalogEntry, STARTER_SETS } from '../src/sources/catalog.ts';
import { App } from './support/app.ts';
import { test as base, expect } from './support/test.ts';

const EKS = STARTER_SETS.find(({ id }) => id === 'eks');
const CORS = { 'Access-Control-Allow-Origin': '*' };

const test = base.extend({
  /** A repository with two versions of `web`, and a stand-in for each chart of the EKS set. */
  published: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const root = mkdtempSync(join(tmpdir(), 'addonsmith-'));
      const standIns = EKS.members.map(({ id }) => [catalogEntry(id).chart, catalogEntry(id).version]);
      const charts = [['web', '1.0.0'], ['web', '1.1.0'], ['cert-manager', 'v99.0.0'], ...standIns];
      const folder = join(root, 'repository');
      const env = isolatedEnvironment(root);
      await makeRepository(
        folder,
        charts.map(([name, version]) => writeChart(root, name, version)),
        env,
      );
      await use({ root, folder, env });
      rmSync(root, { recursive: true });
    },
    { scope: 'worker' },
  ],

  /** Serves the repository. `intercept` may answer first. */
  host: async ({ published, guard }, use) => {
    const files = sirv(published.folder, { dev: true });
    const host = { headers: CORS, requests: [], intercept: () => false };
    const server = await listen((request, response) => {
      host.requests.push(request.url);
      response.setHeaders(new Headers(host.headers));
      if (!host.intercept(request, response)) files(request, response);
    });
    guard.origins.push(server.url);
    await use(Object.assign(host, server));
    server.close();
  },

  /** The built site as a team hosts it, with its mirror named in config.json. */
  mirrored: async ({ page, host, guard }, use) => {
    const files = sirv('dist/app', { dev: true });
    const config = JSON.stringify({ mirror: host.url });
    const site = await listen((request, response) =>
      request.url === '/config.json' ? response.end(config) : files(request, response),
    );
    guard.origins.push(site.url);
    await use(await new App(page).open(site.url));
    site.close();
  },

  /** Opens the page of `addonsmith serve`. The browser may reach nothing else. */
  serve: async ({ page, guard }, use) => {
    const commands = [];
    await use(async (env, ...args) => {
      const command = spawn(process.execPath, ['dist/cli/addonsmith.js', 'serve', '--port', '0', ...args], { env });
      commands.push(command);
      const url = String((await once(command.stdout, 'data'))[0]).trim();
      guard.origins = [new URL(url).origin];
      return new App(page).open(url);
    });
    for (const command of commands) command.kill();
  },
});

test.skip(lacks(hasTool('helm')), 'helm is not on PATH');

async function fetchUrl(app, url) {
  await app.button('Open URL…').click();
  await app.page.keyboard.type(url);
  await app.page.keyboard.press('Enter');
}

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
}

test('a starter set goes from the first screen to a zip in at most 15 actions', async ({
  serve,
  page,
  host,
  published,
}) => {
  const app = await serve({ ...published.env, ADDONSMITH_MIRROR: host.url });
  const answers = ['prod-eu', 'eu-west-1', 'vpc-0abc', 'corp.example'];
  const actions = [
    () => app.button('Add addon').click(),
    () => app.dialog.getByRole('button', { name: /^Amazon EKS/ }).click(),
    ...answers.flatMap((answer) => [() => page.keyboard.type(answer), () => page.keyboard.press('Enter')]),
  ];
  for (const action of actions) await action();
  await expect(app.addons).toHaveCount(6);
  const { files, objects } = await app.download();

  expect(actions.length + 1).toBeLessThanOrEqual(15);
  expect(objects).toHaveLength(6);
  expect(files.get('values/karpenter/values.yaml')).toContain('clusterName: prod-eu');
  expect(files.get('values/aws-load-balancer-controller/values.yaml')).toContain('clusterName: prod-eu');
  expect(files.get('addonsmith.yaml').match(/digest: sha256:/g)).toHaveLength(6);
});

test('the catalogue is searched by keyboard, and a newer version is shown once the user asks', async ({
  mirrored: app,
  page,
  host,
}) => {
  await app.button('Add addon').click();
  await expect(app.dialog.getByRole('button', { name: /^metrics-server/ })).toContainText('works offline');
  await expectAccessible(page);
  await page.keyboard.type('acme');
  await page.keyboard.press('ArrowDown');
  await expect(app.dialog.getByRole('button', { name: /^cert-manager/ })).toBeFocused();
  expect(host.requests).toEqual([]);
  await page.keyboard.press('Enter');
  await app.expectSelected('cert-manager');
  await expect(app.preview).toContainText(catalogEntry('cert-manager').version);
  await expect(app.addons.last()).not.toContainText('available');

  await app.field('greeting').fill('howdy');
  await app.button('Check for updates').click();
  await expect(app.addons.last()).toContainText('v99.0.0 is available');
  await page.getByRole('button', { name: /choose another version$/ }).click();
  await expect(app.dialog.getByRole('combobox')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await app.button('Update, keeping my values').click();
  await app.tab('Manifests');
  await expect(app.preview).toContainText(/v99\.0\.0.*howdy/s);

  await app.saved('v99.0.0');
  host.requests.length = 0;
  await page.reload();
  await app.addons.last().click();
  await expect(app.preview).toContainText('howdy');
  expect(host.requests).toEqual([]);
});

test('Enter counts before the catalogue has loaded, and a chart replaces its untouched built-in', async ({
  mirrored: app,
  page,
}) => {
  let load: () => void;
  const isTyped = new Promise<void>((resolve) => {
    load = resolve;
  });
  await page.route('**/CatalogList-*.js', (route) => isTyped.then(() => route.continue()));
  await app.button('Add addon').click();
  await page.keyboard.type('metrics server\n');
  await expect(app.dialog.getByRole('listitem')).toHaveCount(0);
  load();
  await expect(app.addons).toHaveText([/^metrics-server.*Helm chart/]);

  await app.button('Add addon').click();
  await page.keyboard.type('amazon eks\n');
  await expect(app.dialog.getByRole('checkbox', { name: /^Metrics Server/ })).toBeDisabled();
  await app.button('Other addons').click();
  await expect(app.dialog.getByRole('searchbox')).toHaveValue('amazon eks');
});

test("a repository's chart renders as in Helm, and its link fetches nothing before the reader agrees", async ({
  app,
  host,
  published,
  openElsewhere,
}) => {
  await app.button('Add addon').click();
  await app.page.keyboard.type(`${host.url}\n`);
  await app.dialog.getByRole('button', { name: /^web/ }).click();
  await app.dialog.getByRole('combobox').selectOption('1.0.0');
  await app.button('Open chart').click();
  await app.field('greeting').fill('howdy');
  await expect(app.preview).toContainText('howdy');
  const printed = await helm(
    published.env,
    'template',
    'web',
    'web',
    '--repo',
    host.url,
    '--version',
    '1.0.0',
    '--set',
    'greeting=howdy',
  );
  expect(await app.editorText('manifests')).toBe(printed);

  host.requests.length = 0;
  const reader = await openElsewhere(await app.share());
  await reader.addons.last().click();
  await expect(reader.page.getByRole('listitem').filter({ hasText: `web 1.0.0 from ${host.url}` })).toBeVisible();
  await reader.button('Check for updates').click();
  await expect(reader.notices).toContainText('web was not checked');
  expect(host.requests).toEqual([]);
  await reader.button('Fetch the chart').click();
  await expect(reader.preview).toContainText('howdy');
});

test('a host that refuses web pages gets the cause and a command, whose archive then serves', async ({
  app,
  page,
  host,
  guard,
  published,
  openElsewhere,
}) => {
  await fetchUrl(app, `${host.url}/web-1.0.0.tgz`);
  await app.expectSelected('web');
  host.headers = {};
  guard.expectedErrors.push(/CORS policy/, /net::ERR_FAILED/);
  const reader = await openElsewhere(await app.share());
  await reader.addons.last().click();
  await reader.button('Fetch the chart').click();
  await expect(reader.page.getByRole('alert')).toContainText([
    /does not allow web pages.*helm pull http.*web-1\.0\.0\.tgz/s,
  ]);
  await reader.pick('Choose the archive…', join(published.folder, 'web-1.1.0.tgz'));
  await expect(reader.notices).toContainText('another chart or version');
  await reader.pick('Choose the archive…', join(published.folder, 'web-1.0.0.tgz'));
  await expect(reader.preview).toContainText('1.0.0');

  await fetchUrl(app, `http://ada:s3cret@${host.host}`);
  await expect(page.getByRole('alert').filter({ hasText: 'helm pull' })).toContainText('a user name and a password');
  await expect(app.dialog).not.toContainText('s3cret');
});

test('a download shows its progress and can be cancelled, and a cut one is called so', async ({
  mirrored: app,
  page,
  host,
  guard,
}) => {
  let hungUp: Promise<unknown>;
  host.intercept = (request, response) => {
    if (!request.url.endsWith('.tgz')) return false;
    hungUp = once(response, 'close');
    return response.writeHead(200, { 'Content-Length': 90_000 }).write(Buffer.alloc(3000)) || true;
  };
  await app.button('Add addon').click();
  await app.dialog.getByRole('button', { name: /^Karpenter/ }).click();
  await expect(app.dialog).toContainText(/Fetching karpenter \d/);
  await expect.poll(() => host.requests.at(-1)).toMatch(/tgz$/);
  await app.button('Cancel').click();
  await hungUp;
  await expect(app.addons).toHaveCount(1);

  guard.expectedErrors.push(/ERR_CONTENT_LENGTH_MISMATCH/);
  host.intercept = (_request, response) =>
    response.writeHead(200, { 'Content-Length': 90_000 }).write('x', () => response.destroy()) || true;
  await app.dialog.getByRole('button', { name: /^Karpenter/ }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('was cut short');
});

test("behind serve, the page reads a registry with Helm's login", async ({ serve, published }, { outputDir }) => {
  test.skip(lacks(hasTool('docker-registry')), 'docker-registry is not on PATH');
  const env = isolatedEnvironment(outputDir);
  const registry = await startRegistry(join(outputDir, 'storage'), { username: 'ada', password: 's3cret' });
  try {
    await helm(env, 'registry', 'login', registry.host, '-u', 'ada', '-p', 's3cret', '--plain-http');
    await helm(env, 'push', join(published.folder, 'web-1.1.0.tgz'), `${registry.url}/charts`, '--plain-http');
    const app = await serve(env);
    await fetchUrl(app, `${registry.url}/charts/web`);
    await app.button('Open chart').click();
    await expect(app.preview).toContainText('1.1.0');
  } finally {
    registry.close();
  }
});

test("an opened chart's locked dependencies are fetched on request", async ({ app, host, published }, {
  outputDir,
}) => {
  const chart = writeChart(
    outputDir,
    'parent',
    '1.0.0',
    `dependencies: [{name: web, version: ~1.0, repository: "${host.url}"}]\n`,
  );
  await helm(published.env, 'dependency', 'update', chart);
  rmSync(join(chart, 'charts'), { recursive: true });
  await app.pick('Open folder…', chart);
  await app.button('Fetch the dependencies').click();
  await expect(app.preview).toContainText('parent-web');
});
