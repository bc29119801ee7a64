import { type BrowserContextOptions, expect } from '@playwright/test';
import { type Bench, median, ms } from './bench.ts';
import { newPage, openApp, prepareField } from './page.ts';

const FIELD = 'metrics_server_image_repo';
const VALUE = 'typed-000';
const VISITS = 3;

/** The time from the start of a navigation, with an empty cache, until the form has a field. */
async function timeToForm(bench: Bench, address: string, options?: BrowserContextOptions): Promise<number> {
  const page = await newPage(bench, options);
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('.field input')) return;
      observer.disconnect();
      performance.mark('form');
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  await page.goto(address, { waitUntil: 'commit' });
  const marked = await page.waitForFunction(() => performance.getEntriesByName('form')[0]?.startTime);
  const time = await marked.jsonValue();
  await page.close();
  return time ?? Number.NaN;
}

/** The first built-in with one value changed, as saved work and as a link, beside a first visit. */
export async function returning(bench: Bench): Promise<void> {
  const page = await openApp(bench);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await prepareField(page, FIELD, VALUE);
  await page.waitForFunction((value) => Object.values(localStorage).some((text) => text.includes(value)), VALUE);
  const storageState = await page.context().storageState();
  await page.getByRole('button', { name: 'Share' }).click();
  const copied = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied, { timeout: 60_000 }).toContain(bench.url);
  const link = await copied();
  await page.close();

  const times: [first: number[], saved: number[], linked: number[]] = [[], [], []];
  for (let visit = 0; visit < VISITS; visit++) {
    times[0].push(await timeToForm(bench, bench.url));
    times[1].push(await timeToForm(bench, bench.url, { storageState }));
    times[2].push(await timeToForm(bench, link));
  }
  const [first = 0, saved = 0, linked = 0] = times.map(median);
  const compared = (time: number): string => `${ms(time)}, ${(time / first).toFixed(1)} times as long`;
  bench.report('Form on a first visit', ms(first));
  bench.report('The same with saved work', compared(saved));
  bench.report('The same from a link', compared(linked));
}
