import { inflateSync, strFromU8 } from 'fflate';
import { App } from './support/app.ts';
import { CHART, REPLICAS, RESOLUTION, writeFolder, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('a link is a separate project that survives a reload and can be kept', async ({ app, site, openElsewhere }) => {
  await app.field(REPLICAS).fill('3');
  const link = await app.share();
  const visitor = await openElsewhere(site);
  await visitor.field(REPLICAS).fill('7');
  await visitor.saved(`${REPLICAS}: 7`);

  await visitor.open(link);
  await expect(visitor.field(REPLICAS)).toHaveValue('3');
  await visitor.field(RESOLUTION).fill('45s');
  await visitor.page.reload();
  await expect(visitor.field(RESOLUTION)).toHaveValue('45s');
  const bare = await new App(await visitor.page.context().newPage()).open(site);
  await expect(bare.field(REPLICAS)).toHaveValue('7');

  await visitor.button('Keep it').click();
  await visitor.dialog.getByText('Both').click();
  await visitor.button('Keep').click();
  await expect(visitor.addons).toHaveCount(2);
  await expect(visitor.field(RESOLUTION)).toHaveValue('45s');
  expect(visitor.page.url()).toBe(site);
  await visitor.addons.first().click();
  await expect(visitor.field(REPLICAS)).toHaveValue('7');
});

test('a damaged link says so and loses nothing; a full stop after it does no harm', async ({ app, page }) => {
  await app.field(REPLICAS).fill('3');
  const link = await app.share();
  await app.field(REPLICAS).fill('4');
  await page.goto('about:blank');
  await app.open(link.slice(0, -30));
  await expect(app.notices).toContainText('incomplete');
  await expect(app.field(REPLICAS)).toHaveValue('4');
  await app.open(`${link}).`);
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await app.button('Back to my project').click();
  await expect(app.field(REPLICAS)).toHaveValue('4');
});

test('a secret lasts as long as the tab, and is in no link, address or lasting storage', async ({
  app,
  page,
  context,
  site,
  openElsewhere,
}) => {
  const secret = 'very-private-0123456789';
  await app.add('cluster-autoscaler');
  await app.field('awsAccessKeyID').fill('AKIAEXAMPLE');
  await app.field('awsSecretAccessKey').fill(secret);
  await app.field('awsRegion').fill('eu-north-1');
  await app.saved('eu-north-1');

  const link = await app.share();
  await expect(app.notices).toContainText('awsSecretAccessKey');
  const shared = strFromU8(inflateSync(Buffer.from(new URL(link).hash.split('.')[1], 'base64url')));
  const lasting = JSON.stringify(await context.storageState({ indexedDB: true }));
  const { files } = await app.download();
  for (const text of [shared, lasting, files.get('values/cluster-autoscaler/values.yaml')])
    expect(text).toContain('eu-north-1');
  for (const text of [shared, lasting, files.get('addonsmith.yaml'), page.url()]) {
    expect(text).not.toContain(secret);
    expect(text).not.toContain(btoa(secret));
  }
  const holders = [...files].filter(([, text]) => text.includes(secret) || text.includes(btoa(secret)));
  expect(holders).not.toHaveLength(0);
  for (const [path] of holders) expect(files.get('.gitignore')).toContain(path);

  await page.reload();
  await expect(app.field('awsSecretAccessKey')).toHaveValue(secret);

  for (const other of [await openElsewhere(link), await new App(await context.newPage()).open(site)]) {
    await expect(other.notices).toContainText(/Enter them again.*awsSecretAccessKey/);
    await other.addons.last().click();
    await expect(other.field('awsSecretAccessKey')).toHaveValue('');
    await expect(other.row('awsSecretAccessKey').locator('.message').first()).toBeVisible();
  }
});

test('a long link works, and a bundle is offered', async ({ app, openElsewhere }) => {
  const noise = Array.from(
    { length: 1500 },
    (_, index) => `# ${(Math.imul(index + 1, 2654435761) >>> 0).toString(36).repeat(3)}\n`,
  );
  await app.openFile('values.yaml', `${noise.join('')}${REPLICAS}: 6\n`);
  await expect(app.field(REPLICAS)).toHaveValue('6');
  const link = await app.share();
  await expect(app.button('Save a bundle instead')).toBeVisible();
  await expect((await openElsewhere(link)).field(REPLICAS)).toHaveValue('6');
});

const textOf = (link) => strFromU8(inflateSync(Buffer.from(new URL(link).hash.split('.')[1], 'base64url')));

test('the review shows what a link carries, and its marks are kept', async ({ app, page }) => {
  const token = 'ghp_Zq7Kv93mWxaB4dE6gH8jK0mN2pQ4sT6vW8yZ';
  await app.openFile('greeter.zip', zipOf(CHART));
  await app.expectSelected('greeter');
  await app.pasteValues(
    `greeting: open-sesame\nhosts: [b.example, "https://b.example/?t=${token}"]\nannotations:\n  token: public\n`,
  );
  const first = textOf(await app.share());
  expect([first.includes('open-sesame'), first.includes('b.example'), first.includes(token)]).toEqual([
    true,
    true,
    false,
  ]);

  await app.button('Review what it carries').click();
  await expect(app.dialog.getByRole('row', { name: /^hosts\[1\]/ })).toContainText('Partly left out: credential');
  await app.dialog.getByLabel('greeting is secret').check();
  await expect(app.dialog.getByRole('row', { name: /^greeting/ })).toContainText('Left out: marked');
  await app.dialog.getByLabel('annotations.token is secret').uncheck();
  await expect(app.dialog.getByRole('row', { name: /^annotations/ })).toContainText('public');
  await app.dialog.getByText('The whole text').click();
  await expect(app.dialog.locator('pre', { hasText: 'token: public' })).not.toContainText('open-sesame');
  const second = textOf(await app.clipboardAfter(() => app.button('Copy link').click()));
  expect([second.includes('open-sesame'), second.includes('token: public')]).toEqual([false, true]);

  await page.reload();
  await app.expectSelected('greeter');
  expect(textOf(await app.share())).toBe(second);
});

test('a link made from an archive takes the same chart as a folder', async ({ app, openElsewhere }, info) => {
  const chart = { ...CHART, 'values.yaml': `${CHART['values.yaml']}password: Zq7Kv93mWx\n` };
  await app.openFile('greeter.zip', zipOf(chart));
  await app.field('greeting').fill('good day');
  const link = await app.share();
  await expect(app.notices).toContainText('values.yaml holds a credential');
  expect(textOf(link)).not.toContain('Zq7Kv93mWx');

  const visitor = await openElsewhere(link);
  await visitor.pick('Open folder…', writeFolder(info.outputPath('mine'), chart));
  await expect(visitor.field('greeting')).toHaveValue('good day');
  await expect(visitor.addons).toHaveCount(await app.addons.count());
});
