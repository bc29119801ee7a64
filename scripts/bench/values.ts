import type { Page } from '@playwright/test';
import { readFiles } from '../../src/cli/read-files.ts';
import { countNewlines, decodeText } from '../../src/data/text.ts';
import { corpusPath } from '../conformance/suite.ts';
import { type Bench, median, ms, NO_CHART } from './bench.ts';
import { KEYSTROKE_GAP_MS, openApp, openChart, settle } from './page.ts';

const CHART = 'prometheus-community+kube-prometheus-stack';
const LINES = '[data-view=values] .view-lines';
const LAST_LINE = 'typed: here';
const KEYSTROKES = 21;
const FRAME_MS = 1000 / 60;

/** The time from a key's event until the browser has painted the frame in which the editor shows `wanted`. */
async function timeToShow(page: Page, key: string, wanted: string): Promise<number> {
  const drawn = await page.evaluateHandle(
    ([selector, text]) => {
      let pressed = 0;
      addEventListener(
        'keydown',
        (event) => {
          pressed = event.timeStamp;
        },
        { once: true, capture: true },
      );
      const lines = document.querySelector(selector) as Element;
      const time = new Promise<number>((resolve) => {
        // Monaco draws within a frame's callbacks, so the next task comes after the paint.
        const observer = new MutationObserver(() => {
          if (!lines.textContent?.includes(text)) return;
          observer.disconnect();
          setTimeout(() => resolve(performance.now() - pressed));
        });
        observer.observe(lines, { childList: true, subtree: true });
      });
      return { time };
    },
    [LINES, wanted] as const,
  );
  await page.keyboard.press(key);
  return drawn.evaluate(({ time }) => time);
}

/** Types at the end of a copy of a large chart's own `values.yaml`, which is how many people keep their values. */
export async function values(bench: Bench): Promise<void> {
  const folder = corpusPath('charts', CHART);
  if (!folder) return bench.report('Keystroke in the Values view', NO_CHART);
  const files = readFiles(folder);
  const text = `${decodeText(files.get('values.yaml') ?? new Uint8Array())}\n${LAST_LINE}`;
  const page = await openApp(bench);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await openChart(page, files);
  await page.getByRole('tab', { name: 'Values' }).click();
  await page.locator(LINES).click();
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press('ControlOrMeta+V');
  await page.locator(LINES).getByText('here').last().waitFor();
  await page.waitForTimeout(2000);
  await settle(page);
  const times: number[] = [];
  for (let count = 1; count <= KEYSTROKES; count++) {
    times.push(await timeToShow(page, '1', `here${'1'.repeat(count)}`));
    await page.waitForTimeout(KEYSTROKE_GAP_MS);
  }
  const time = median(times);
  bench.report(
    `Keystroke in the Values view, ${countNewlines(text).toLocaleString('en')} lines of ${CHART}`,
    `painted after ${ms(time)}, ${(time / FRAME_MS).toFixed(1)} frames; the slowest ${ms(Math.max(...times))}`,
  );
  await page.close();
}
