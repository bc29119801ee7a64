/** What a user comes for, in a browser other than Chromium. The command says what the manifests must be. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { loadAll } from 'js-yaml';
import { Key, Origin } from 'selenium-webdriver';
import { decodeText } from '../../../src/data/text.ts';
import type { Report } from '../suite.ts';
import { eventually } from './eventually.ts';
import { type Browser, withBrowser } from './launch.ts';
import { field, NOTICES, Page, PREVIEW, PROBLEMS } from './page.ts';

const DIST = resolve(import.meta.dirname, '../../../dist');
const RESOLUTION = 'metrics_server_metric_resolution';
const REPLICAS = 'metrics_server_replicas';
/** Both browsers stop counting a click as the cause of a write to the clipboard after five seconds. */
const SLOW_WORKER_MS = 6000;

/** Each step starts where the one before it ended. */
const STEPS: Record<string, (page: Page, site: string) => Promise<void>> = {
  async 'a wrong value is an error, and a right one reaches the preview'(page, site) {
    await page.open(site);
    await page.type(RESOLUTION, '5s');
    await page.shows(PROBLEMS, /1 error/);
    await page.type(RESOLUTION, '45s');
    await page.shows(PREVIEW, /--metric-resolution=45s/);
    await page.lacks('[aria-invalid=true]');
  },

  async 'what is typed in the Values view reaches the form'(page) {
    await page.press('Values');
    await page.shows('[data-view=values] .view-lines', /45s/);
    await page.click('[data-view=values] .view-lines');
    await page.shortcut(Key.END);
    await page.keys(`${REPLICAS}: 3`);
    await page.press('Form');
    await page.holds(REPLICAS, '3');
  },

  async 'Copy and Download give the objects that the command prints'(page) {
    const version = await (await page.find('header select')).getProperty('value');
    const args = [
      'render',
      'metrics-server',
      '--set',
      `${RESOLUTION}=45s`,
      '--set',
      `${REPLICAS}=3`,
      '--kube-version',
      version,
    ];
    const expected = objectsIn(decodeText(execFileSync(process.execPath, [`${DIST}/cli/addonsmith.js`, ...args])));
    await page.press('Copy');
    await page.shows(NOTICES, /Copied \d+ objects/);
    assert.deepEqual(objectsIn(await page.clipboard()), expected);
    const files = Object.entries(unzipSync(await page.downloadAfter(() => page.press('Download'))));
    const manifests = files.filter(([path]) => path.startsWith('manifests/')).map(([, bytes]) => decodeText(bytes));
    assert.deepEqual(objectsIn(manifests.join('\n---\n')), expected);
  },

  async 'the work is there after a reload'(page) {
    await page.driver.navigate().refresh();
    await page.holds(RESOLUTION, '45s');
  },

  async 'Share copies a link while the worker is slow, and the link opens'(page) {
    await page.shows(`${PROBLEMS} [role=status]`, /\w/);
    await page.driver.executeScript(`
      const { postMessage } = Worker.prototype;
      const until = Date.now() + ${SLOW_WORKER_MS + 1000};
      Worker.prototype.postMessage = function (...args) {
        setTimeout(() => postMessage.apply(this, args), until - Date.now());
      };`);
    await page.press('Share');
    await page.shows(NOTICES, /Link copied/);
    const link = await page.clipboard();
    await page.type(REPLICAS, '4');
    await page.open(link);
    await page.holds(REPLICAS, '3');
    await page.press('Back to my project');
    await page.holds(REPLICAS, '4');
  },

  async 'a click beside a dialog closes it'(page) {
    await page.press('Add addon');
    await page.find('dialog[open]');
    await page.driver.actions().move({ origin: Origin.VIEWPORT, x: 5, y: 400 }).click().perform();
    await page.lacks('dialog');
  },

  async 'a chart is added, and renders'(page) {
    await page.press('Add addon');
    await page.press('cluster-autoscaler');
    await page.type('autoDiscovery.clusterName', 'prod-eu');
    await page.shows(PREVIEW, /cluster-autoscaler/);
    await page.press('Copy');
    await page.shows(NOTICES, /Copied \d+ objects/);
    assert.match(await page.clipboard(), /cluster-autoscaler\/prod-eu/);
  },

  async 'a text area grows with its lines'(page) {
    await page.click('[aria-label="Search fields"]');
    await page.keys('affinity');
    await page.type('affinity', [...'abcdefg'].map((key) => `# ${key}`).join(Key.ENTER));
    const area = await page.find(`textarea${field('affinity')}`);
    await eventually(async () => {
      assert.match(await area.getProperty('value'), /g$/);
      assert.equal(await area.getProperty('scrollHeight'), await area.getProperty('clientHeight'));
    });
  },
};

/** A set, because the command, the clipboard and a bundle each have their own order. */
function objectsIn(text: string): Set<unknown> {
  return new Set(loadAll(text).filter(Boolean));
}

export async function runMainJob(browser: Browser, report: Report): Promise<void> {
  if (!existsSync(`${DIST}/app/index.html`)) return report.skip('the suite', 'the app is not built: npm run build');
  await withBrowser(browser, `${DIST}/app`, async ({ driver, site }) => {
    report.figure(`version ${(await driver.getCapabilities()).getBrowserVersion()}`);
    await driver.manage().window().setRect({ width: 1440, height: 1000 });
    const page = new Page(driver);
    for (const [name, step] of Object.entries(STEPS)) {
      let hasPassed = false;
      await report.check(name, async () => {
        await step(page, site);
        hasPassed = true;
      });
      if (!hasPassed) return;
    }
  });
}
