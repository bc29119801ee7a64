import { gzipSync } from 'node:zlib';
import { type Bench, ms } from './bench.ts';
import { generatedChart } from './generated-chart.ts';
import { newPage, openApp, openChart } from './page.ts';

/** Lets through only the scripts that the page itself names, and proves that the form works on those alone. */
export async function startup(bench: Bench): Promise<void> {
  const { url, report } = bench;
  const page = await newPage(bench);
  const html = await (await fetch(url)).text();
  let bytes = 0;
  await page.route('**/*.js', async (route) => {
    if (!html.includes(route.request().url().slice(url.length))) return;
    bytes += gzipSync(await (await route.fetch()).body()).length;
    await route.continue();
  });
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('.field input[type=text]').first().fill('2');
  await page.getByRole('button', { name: 'Changed 1' }).waitFor();
  await page.locator('.plain-text').waitFor();
  report('Script before the form can be used', `${Math.round(bytes / 1000)} kB gzip`);
  await page.close();
}

export async function form(bench: Bench): Promise<void> {
  const page = await openApp(bench);
  await openChart(page, generatedChart(10, 200));
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return durations;
  });
  async function measure(activity: string, act: () => Promise<void>): Promise<void> {
    await page.waitForTimeout(1000);
    await tasks.evaluate((durations) => durations.splice(0));
    await act();
    await page.waitForTimeout(300);
    const long = await tasks.evaluate((durations) => durations.splice(0));
    const result = long.length ? `${long.length}, the longest ${ms(Math.max(...long))}` : 'none';
    bench.report(`Main-thread tasks over 50 ms, ${activity} in 2,000 fields`, result);
  }

  const folded = page.locator('.fold-head [aria-expanded=false]');
  while (await folded.count()) await folded.first().dispatchEvent('click');
  await page.locator('.field input').first().click();
  await measure('typing', () => page.keyboard.type('the-quick-brown-fox-jumps-over-it', { delay: 120 }));
  await measure('scrolling', async () => {
    for (let turn = 0; turn < 150; turn++) {
      await page.mouse.wheel(0, 240);
      await page.waitForTimeout(30);
    }
  });
  await page.getByRole('searchbox', { name: 'Search fields' }).focus();
  await measure('searching', async () => {
    await page.keyboard.type('setting 17 part 3', { delay: 120 });
    for (let key = 0; key < 17; key++) await page.keyboard.press('Backspace', { delay: 120 });
  });
  await page.close();
}
