import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { serveFolder } from '../scripts/browser/serve.ts';
import { App } from './support/app.ts';
import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('work survives an immediate reload', async ({ app, page }) => {
  await app.type(RESOLUTION, '20s');
  await app.saved('20s');
  await app.type(RESOLUTION, '45s');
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

test('a full storage gives a notice, and the tab’s work outlasts a reload', async ({ app, page }) => {
  await app.type(RESOLUTION, '4s');
  await app.saved('4s');
  await page.evaluate(() => {
    // One item grows until no byte is left. Further items would leave less room than a key takes, but some.
    for (let size = 1 << 22, length = 0; size >= 1; ) {
      try {
        localStorage.setItem('filler', 'x'.repeat(length + size));
        length += size;
      } catch {
        size >>= 1;
      }
    }
  });
  await app.field(RESOLUTION).fill('45s');
  await expect(app.notices).toContainText('storage is full');
  await expect(app.preview).toContainText('45s');
  page.on('dialog', (asked) => asked.accept());
  await page.reload();
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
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
  await app.type('awsRegion', 'eu-north-1');
  await app.saved('eu-north-1');
  expect(await page.evaluate(() => localStorage.getItem('addonsmith:workspace'))).toBeNull();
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

const SECRET_MANIFEST = `apiVersion: v1
kind: Secret
metadata:
  name: login
stringData:
  password: very-private-0123456789
`;

test('closing the tab at once keeps a setting that is printed into a Secret', async ({ app, page, context, site }) => {
  const chart = {
    'Chart.yaml': 'apiVersion: v2\nname: logs\nversion: 1.0.0\n',
    'values.yaml': 'logLevel: info\n',
    'templates/secret.yaml': SECRET_MANIFEST.replace(/password.*/, 'config: "level: {{ .Values.logLevel }}"'),
  };
  await app.openFile(
    'logs.zip',
    zipSync(Object.fromEntries(Object.entries(chart).map(([path, text]) => [path, strToU8(text)]))),
  );
  await app.type('logLevel', 'debug');
  await expect(app.preview).toContainText('debug');
  await page.close();
  const later = await new App(await context.newPage()).open(site);
  await later.addons.last().click();
  await expect(later.field('logLevel')).toHaveValue('debug');
});

test('a tab asks before it closes with text that has not been searched for credentials', async ({ app }) => {
  await app.field(RESOLUTION).fill('45s');
  await app.saved('45s');
  // The edit and the event share one task, so that no answer of the worker can come between them.
  const asksAfterTyping = (text) =>
    app.field(RESOLUTION).evaluate((input, typed) => {
      input.select();
      if (typed) document.execCommand('insertText', false, typed);
      return !dispatchEvent(new Event('beforeunload', { cancelable: true }));
    }, text);
  expect(await asksAfterTyping('1m 30s')).toBe(true);
  await app.saved('1m 30s');
  await expect.poll(() => asksAfterTyping('')).toBe(false);
});

test('credentials are marked, and outlast the tab only while they are remembered', async ({
  app,
  page,
  context,
  site,
}) => {
  const secret = 'very-private-0123456789';
  const lasting = async () => JSON.stringify(await context.storageState({ indexedDB: true }));
  await app.add('cluster-autoscaler');
  await app.field('awsAccessKeyID').fill('AKIAEXAMPLE');
  await app.field('awsSecretAccessKey').fill(secret);
  await expect(app.row('awsSecretAccessKey')).toContainText('this tab only');
  await app.tab('Values');
  await expect(app.editor('values').locator('.view-line', { hasText: secret })).toContainText('this tab only');

  await app.choose('Project', 'Remember credentials on this device');
  await app.saved(secret);
  await page.close();
  const later = await new App(await context.newPage()).open(site);
  await later.addons.last().click();
  await expect(later.field('awsSecretAccessKey')).toHaveValue(secret);

  await later.choose('Project', 'Remember credentials on this device');
  await expect.poll(lasting).not.toContain(secret);
  await expect(later.field('awsSecretAccessKey')).toHaveValue(secret);
});

test('plain manifests with a Secret survive a reload, and end with the tab', async ({ app, page, context, site }) => {
  await app.openFile('login.yaml', SECRET_MANIFEST);
  await app.expectSelected('login');
  await app.saved('login');
  await page.reload();
  await expect(app.preview).toContainText('very-private');
  expect((await app.download()).objects.map(({ kind }) => kind)).toContain('Secret');
  await page.close();
  const later = await new App(await context.newPage()).open(site);
  await later.addons.last().click();
  await expect(later.button('Choose the file…')).toBeVisible();
});

test('undo takes back only this tab’s edit, and text that does not parse loses no other', async ({
  app,
  context,
  site,
}) => {
  await app.field(RESOLUTION).fill('45s');
  await app.saved('45s');
  const second = await new App(await context.newPage()).open(site);
  await second.field(REPLICAS).fill('3');
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await app.button('Undo').click();
  await expect(second.field(RESOLUTION)).not.toHaveValue('45s');
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await expect(app.button('Undo')).toBeDisabled();

  await app.pasteValues(`${REPLICAS}: 3\nbroken: [`);
  await second.field(RESOLUTION).fill('50s');
  await second.saved('50s');
  await app.page.keyboard.type(']');
  await expect(app.editor('values')).toContainText('50s');
  await second.tab('Values');
  await expect(second.editor('values')).toContainText(/broken.*50s|50s.*broken/s);
});
