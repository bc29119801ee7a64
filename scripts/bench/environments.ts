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

/** The median keystroke of a quick and of a slow typist, in the shared layer, which every environment must follow. */
async function typingIn(bench: Bench, folder: Files, environment?: string): Promise<[quick: number, slow: number]> {
  const page = await openApp(bench);
  await openProject(page, folder);
  if (environment) {
    await page.getByRole('button', { name: /^Environment: / }).click();
    await page.getByRole('menuitemradio', { name: environment }).click();
    await page.getByRole('tab', { name: 'All environments' }).click();
  }
  await prepareField(page, FIELD, VALUE);
  const typing = async (gap?: number): Promise<number> => {
    await settle(page);
    return median((await keystrokeTimes(page, VALUE, KEYSTROKES, gap)).map((times) => times.page));
  };
  const times: [number, number] = [await typing(), await typing(SLOW_GAP_MS)];
  await page.close();
  return times;
}

export async function environments(bench: Bench): Promise<void> {
  const measure = `Keystroke with ${PROJECT_CHARTS.length} charts in ${PROJECT_ENVIRONMENTS.length} environments`;
  const single = projectFolder(PROJECT_CHARTS.slice(0, 1), []);
  const whole = projectFolder(PROJECT_CHARTS, PROJECT_ENVIRONMENTS);
  if (!single || !whole) return bench.report(measure, NO_CHART);
  const alone = await typingIn(bench, single);
  const among = await typingIn(bench, whole, 'staging');
  const compared = (index: 0 | 1): string =>
    `${ms(among[index])}, ${(among[index] / alone[index]).toFixed(2)} times that with ${PROJECT_CHARTS[0]} alone (${ms(alone[index])})`;
  bench.report(measure, compared(0));
  bench.report('The same while the other environments are being evaluated', compared(1));
}
