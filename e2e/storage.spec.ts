import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { serveFolder } from '../scripts/browser/serve.ts';
import { App } from './support/app.ts';
import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('work survives an immediate reload', async ({ app, page }) => {
  await app.field(RESOLUTION).fill('45s');
  await page.reload();
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
});

test('work survives a crash', async ({ app, page, context, site }) => {
  await app.field(RESOLUTION).fill('45s');
  await app.saved('45s');
  const crashed = page.waitForEvent('crash');
  (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await crashed;
  await expect((await new App(await context.newPage()).open(site)).field(RESOLUTION)).toHaveValue('45s');
});

test('two tabs keep each other’s edits', async ({ app, context, site }) => {
  const second = await new App(await context.newPage()).open(site);
  await second.field(REPLICAS).fill('3');
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await app.field(RESOLUTION).fill('45s');
  await expect(second.field(RESOLUTION)).toHaveValue('45s');
  await second.page.reload();
  await expect(second.field(REPLICAS)).toHaveValue('3');
  await expect(second.field(RESOLUTION)).toHaveValue('45s');
});

test('a full storage gives a notice, and the app goes on', async ({ app, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(String(count++), 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.field(RESOLUTION).fill('45s');
  await expect(app.notices).toContainText('storage is full');
  await expect(app.preview).toContainText('45s');
});

test('a blocked storage gives a notice, and the app goes on', async ({ page, site }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('denied', 'SecurityError');
        },
      });
    }
  });
  const app = await new App(page).open(site);
  await app.field(RESOLUTION).fill('45s');
  await expect(app.notices).toContainText('blocks');
  await expect(app.preview).toContainText('45s');
});

test('a stored document that cannot be read is kept and offered as a file', async ({ app, page }) => {
  const damaged = '{"format": 1, "addons": [{"values": "precious';
  await page.evaluate((text) => localStorage.setItem('addonsmith:workspace', text), damaged);
  await page.reload();
  await app.field(RESOLUTION).fill('45s');
  await app.saved('45s');
  await page.reload();
  await expect(app.notices).toContainText('could not be read');
  expect(String(await app.downloadAfter(() => app.button('Save it as a file').click()))).toBe(damaged);
});

test('browser storage of format 1 opens whole', async ({ page, site }) => {
  const stored = JSON.parse(readFileSync('e2e/fixtures/storage-1.json', 'utf8'));
  await page.addInitScript(({ local, session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, stored);
  const app = await new App(page).open(site);
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
  await app.addons.last().click();
  await expect(app.field('awsSecretAccessKey')).toHaveValue('an-example-secret');
});

test('a downloaded bundle reopens whole', async ({ app, site, openElsewhere }) => {
  await app.pasteValues(`# Ours.\n${REPLICAS}: 3\n`);
  await app.add('netchecker');
  const { bytes } = await app.download();
  const other = await openElsewhere(site);
  await other.openFile('addons.zip', bytes);
  await expect(other.addons).toHaveCount(2);
  await other.page.reload();
  await expect(other.field(REPLICAS)).toHaveValue('3');
  expect((await other.download()).bytes.equals(bytes)).toBe(true);
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the app works offline, and takes an update without losing work', async ({ page, guard }, { outputDir }) => {
    cpSync('dist/app', outputDir, { recursive: true });
    const server = await serveFolder(outputDir);
    guard.origins.push(new URL(server.url).origin);
    const app = await new App(page).open(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await app.field(RESOLUTION).fill('45s');

    appendFileSync(`${outputDir}/sw.js`, '\n// The next release.\n');
    await page.reload();
    const reloaded = page.waitForEvent('load');
    await app.button('Reload, keeping your work').click();
    await reloaded;
    await expect(app.field(RESOLUTION)).toHaveValue('45s');

    server.close();
    await page.reload();
    await app.field(RESOLUTION).fill('50s');
    await expect(app.preview).toContainText('50s');
    await app.tab('Values');
    await expect(app.editor('values')).toContainText('50s');
  });
});

test('a reload with unfinished text keeps the last valid values in storage', async ({ app, page, context, site }) => {
  await app.field(RESOLUTION).fill('45s');
  await app.pasteValues('x: [');
  await page.reload();
  await expect(app.button('Go to the text')).toBeVisible();
  await page.getByRole('combobox', { name: 'Kubernetes version' }).selectOption('1.33');
  await app.saved('1.33');
  await expect((await new App(await context.newPage()).open(site)).field(RESOLUTION)).toHaveValue('45s');
});

test('a tab that comes back from a link does not undo the work of another', async ({ app, page, context, site }) => {
  await app.field(REPLICAS).fill('2');
  await app.open(await app.share());
  const second = await new App(await context.newPage()).open(site);
  await second.field(RESOLUTION).fill('45s');
  await second.saved('45s');
  await app.button('Back to my project').click();
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
  await page.reload();
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
});
