import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { App } from './support/app.ts';
import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('a browser keeps several named projects, and each tab its own', async ({ app, page, context, site }) => {
  await app.type(REPLICAS, '3');
  await app.choose('Project', 'Make a copy…');
  await app.name('Edge');
  await expect(app.button('Project: Edge')).toBeVisible();
  await app.type(REPLICAS, '5');
  await app.choose('Project', 'Rename…');
  await app.name('Edge clusters');
  await expect(app.button('Project: Edge clusters')).toBeVisible();

  const second = await new App(await context.newPage()).open(site);
  await expect(second.field(REPLICAS)).toHaveValue('5');
  await second.choose('Project', 'My project');
  await expect(second.field(REPLICAS)).toHaveValue('3');
  await page.reload();
  await expect(app.field(REPLICAS)).toHaveValue('5');

  await app.choose('Project', 'Delete…');
  await app.button('Delete').click();
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await expect.poll(() => page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toMatch(/Edge|: 5/);
});

test('browser storage of format 2 opens whole', async ({ page, site }) => {
  const stored = JSON.parse(readFileSync('e2e/fixtures/storage-2.json', 'utf8'));
  await page.addInitScript(({ local, session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, stored);
  const app = await new App(page).open(site);
  await expect(app.button('Project: Clusters')).toBeVisible();
  await expect(app.button('Environment: prod')).toBeVisible();
  await expect(app.field('awsRegion')).toHaveValue('eu-north-1');
  await app.search('awsSecretAccessKey');
  await expect(app.field('awsSecretAccessKey')).toHaveValue('an-example-secret');
  await app.addons.first().click();
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
});

test('a project is downloaded, and opens from its zip and from its folder', async ({ app, site, openElsewhere }, {
  outputDir,
}) => {
  await app.addEnvironments('prod');
  await app.type(REPLICAS, '3');
  const zip = await app.downloadAfter(() => app.choose('Project', 'Download the project'));
  for (const [path, bytes] of Object.entries(unzipSync(zip))) {
    mkdirSync(dirname(join(outputDir, 'addons', path)), { recursive: true });
    writeFileSync(join(outputDir, 'addons', path), bytes);
  }
  const other = await openElsewhere(site);
  await other.openFile('project.zip', zip);
  await other.choose('Environment', 'prod');
  await expect(other.field(REPLICAS)).toHaveValue('3');
  await other.button('Back to my project').click();
  await expect(other.field(REPLICAS)).not.toHaveValue('3');

  await other.pick('Open folder…', join(outputDir, 'addons'));
  await other.button('Keep separately…').click();
  await other.name('From git');
  await expect(other.button('Project: From git')).toBeVisible();
  await other.page.reload();
  await other.choose('Environment', 'prod');
  await expect(other.field(REPLICAS)).toHaveValue('3');
});

test('a link opens on what its sender showed, and keeping it twice adds nothing', async ({
  app,
  site,
  openElsewhere,
}) => {
  await app.type(REPLICAS, '3');
  await app.add('netchecker');
  await app.addEnvironments('prod');
  const link = await app.share();
  const visitor = await openElsewhere(site);
  await visitor.type(REPLICAS, '7');

  await visitor.open(link);
  await visitor.expectSelected('netchecker');
  await expect(visitor.button('Environment: prod')).toBeVisible();
  await visitor.button('Keep it').click();
  await visitor.dialog.getByRole('radiogroup', { name: 'metrics-server' }).getByText('Theirs').click();
  await visitor.button('Keep').click();
  await expect(visitor.notices).toContainText('Added to your project');
  await visitor.addons.first().click();
  await expect(visitor.field(REPLICAS)).toHaveValue('3');

  await visitor.open(link);
  await visitor.button('Keep it').click();
  await expect(visitor.notices).toContainText('nothing to add');
  await expect(visitor.addons).toHaveCount(2);
});
