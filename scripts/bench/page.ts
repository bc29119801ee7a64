import type { BrowserContextOptions, Page } from '@playwright/test';
import type { Files } from '../../src/data/files.ts';
import { zipFiles } from '../../src/interop/bundle/layout.ts';
import type { Bench } from './bench.ts';

const PREVIEW = '[data-view=manifests] .view-lines';
/** About the pace of a quick typist. */
export const KEYSTROKE_GAP_MS = 120;

/** A blank page with storage and a cache of its own, which reaches nothing but the app. */
export async function newPage({ browser, url }: Bench, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
    // Nothing listens on this proxy. Routing the requests instead would slow them down.
    proxy: { server: 'http://127.0.0.1:9', bypass: new URL(url).hostname },
    ...options,
  });
  page.setDefaultTimeout(120_000);
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (named) => named');
  return page;
}

export async function openApp(bench: Bench): Promise<Page> {
  const page = await newPage(bench);
  await page.goto(bench.url);
  await settle(page);
  return page;
}

export async function addBuiltin(page: Page, id: string): Promise<void> {
  await page.getByRole('button', { name: 'Add addon' }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: new RegExp(`^${id}`) })
    .click();
  await page.locator('.addon').nth(1).waitFor();
}

/** Waits for the preview, and for the renders of other versions in the background. */
export async function settle(page: Page): Promise<void> {
  await page.locator(PREVIEW).waitFor();
  await page.waitForFunction(() => !document.querySelector('.version-strip [aria-busy=true]'), null, { polling: 200 });
}

/**
 * Times measured from the moment when the page hands a chart's files to the worker, which then loads, parses and
 * renders them.
 */
export interface OpeningTimes {
  /** Until its text is on the page. */
  preview: number;
  /** Until its form and its findings are there too. */
  findings: number;
}

export async function openChart(page: Page, files: Files): Promise<OpeningTimes> {
  const opening = await page.evaluateHandle(() => {
    const index = document.querySelectorAll('.addon').length;
    let handedOver = Number.NaN;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, message: { argumentList?: { value: unknown }[] }, ...rest) {
      if (message.argumentList?.[0]?.value === 'openSource') handedOver = performance.now();
      Reflect.apply(postMessage, this, [message, ...rest]);
    };
    const times = new Promise<OpeningTimes>((resolve) => {
      let preview: number | undefined;
      const observer = new MutationObserver(() => {
        const addon = document.querySelectorAll('.addon')[index];
        if (addon?.ariaCurrent !== 'true' || !document.querySelector('.output :is(.plain-text, .view-line)')) return;
        preview ??= performance.now() - handedOver;
        if (!addon.querySelector('.severity')) return;
        observer.disconnect();
        resolve({ preview, findings: performance.now() - handedOver });
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
    return { times };
  });
  const buffer = Buffer.from(zipFiles(files));
  await page.locator('#pick-files').setInputFiles({ name: 'chart.zip', mimeType: 'application/zip', buffer });
  const times = await opening.evaluate((handle) => handle.times);
  await settle(page);
  return times;
}

/** Opens a project's folder and keeps it, so that measurements include saving it while typing. */
export async function openProject(page: Page, folder: Files): Promise<void> {
  const buffer = Buffer.from(zipFiles(folder));
  await page.locator('#pick-files').setInputFiles({ name: 'project.zip', mimeType: 'application/zip', buffer });
  await page.getByRole('button', { name: 'Keep it' }).click();
  await page.getByText('Added to your project').waitFor();
}

/** Finds a field, gives it a value that the preview prints, and leaves the cursor at its end. */
export async function prepareField(page: Page, name: string, value: string): Promise<void> {
  await page.getByRole('searchbox', { name: 'Search fields' }).fill(name);
  await page.locator(`[name="${name}"]`).fill(value);
  await page.locator(PREVIEW).getByText(value).first().waitFor();
  await settle(page);
}

/** Times from an input event. */
export interface KeystrokeTimes {
  /** Until Monaco has put the new text on the page. The findings come with it. */
  page: number;
  /** Until the browser has painted the frame that shows it. */
  frame: number;
}

/** Types over the last three digits of `value`. */
export async function keystrokeTimes(
  page: Page,
  value: string,
  count: number,
  gap = KEYSTROKE_GAP_MS,
): Promise<KeystrokeTimes[]> {
  const times: KeystrokeTimes[] = [];
  const stem = value.slice(0, -3);
  for (let index = 0; index < count; index++) {
    const digits = String(100 + (index % 900));
    const drawn = await page.evaluateHandle(
      ([selector, wanted]) => {
        const input = document.activeElement as HTMLInputElement;
        input.setSelectionRange(input.value.length - 3, input.value.length);
        let pressed = 0;
        addEventListener(
          'beforeinput',
          (event) => {
            pressed = event.timeStamp;
          },
          { once: true, capture: true },
        );
        const lines = document.querySelector(selector) as Element;
        const time = new Promise<KeystrokeTimes>((resolve) => {
          const observer = new MutationObserver(() => {
            if (!lines.textContent?.includes(wanted)) return;
            observer.disconnect();
            const onPage = performance.now() - pressed;
            const painted = (): void => resolve({ page: onPage, frame: performance.now() - pressed });
            requestAnimationFrame(() => setTimeout(painted));
          });
          observer.observe(lines, { childList: true, subtree: true });
        });
        return { time };
      },
      [PREVIEW, stem + digits] as const,
    );
    await page.keyboard.insertText(digits);
    times.push(await drawn.evaluate(({ time }) => time));
    await drawn.dispose();
    await page.waitForTimeout(gap);
  }
  return times;
}

/** The heap and DOM of the page and its workers, after garbage collection. */
export function memoryOf(page: Page): Promise<number> {
  type Measuring = Performance & { measureUserAgentSpecificMemory(): Promise<{ bytes: number }> };
  return page.evaluate(async () => (await (performance as Measuring).measureUserAgentSpecificMemory()).bytes);
}
