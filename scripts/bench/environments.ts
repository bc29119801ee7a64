import type { Page } from '@playwright/test';
import type { Files } from '../../src/data/files.ts';
import { type Bench, median, ms, NO_CHART } from './bench.ts';
import { keystrokeTimes, openApp, openProject, prepareField, settle } from './page.ts';
import { PROJECT_CHARTS, PROJECT_ENVIRONMENTS, projectFolder } from './project.ts';

/** A field of the project's first chart. */
const FIELD = 'server.priorityClassName';
const VALUE = 'typed-000';
const KEYSTROKES = 15;
/**
 * Slightly longer than the pause after which the other environments are evaluated, so that each keystroke arrives
 * during that work.
 */
const SLOW_GAP_MS = 450;
const ROUNDS = 3;

/** A page that is ready for typing in the shared layer, which every environment must follow. */
async function pageWith(bench: Bench, folder: Files, environment?: string): Promise<Page> {
  const page = await openApp(bench);
  await openProject(page, folder);
  if (environment) {
    await page.getByRole('button', { name: /^Environment: / }).click();
    await page.getByRole('menuitemradio', { name: environment }).click();
    await page.getByRole('tab', { name: 'All environments' }).click();
  }
  await prepareField(page, FIELD, VALUE);
  return page;
}

/** The median keystroke in each page. The pages take turns, so that a slow spell of the machine meets them alike. */
async function typingIn(pages: readonly Page[], gap?: number): Promise<number[]> {
  const times = pages.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      times[index]?.push(...(await keystrokeTimes(page, VALUE, KEYSTROKES, gap)).map((each) => each.page));
      await settle(page);
    }
  }
  return times.map(median);
}

export async function environments(bench: Bench): Promise<void> {
  const measure = `Keystroke with ${PROJECT_CHARTS.length} charts in ${PROJECT_ENVIRONMENTS.length} environments`;
  const single = projectFolder(PROJECT_CHARTS.slice(0, 1), []);
  const whole = projectFolder(PROJECT_CHARTS, PROJECT_ENVIRONMENTS);
  if (!single || !whole) return bench.report(measure, NO_CHART);
  const pages = [await pageWith(bench, single), await pageWith(bench, whole, 'staging')];
  const compared = ([alone = 0, among = 0]: number[]): string =>
    `${ms(among)}, ${(among / alone).toFixed(2)} times that with ${PROJECT_CHARTS[0]} alone (${ms(alone)})`;
  bench.report(measure, compared(await typingIn(pages)));
  bench.report(
    'The same while the other environments are being evaluated',
    compared(await typingIn(pages, SLOW_GAP_MS)),
  );
}
