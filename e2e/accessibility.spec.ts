import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

async function expectNoViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
}

for (const colorScheme of ['light', 'dark']) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    for (const id of JSON.parse(readFileSync('src/addons/catalog.json', 'utf8'))) {
      test(`axe finds nothing in ${id}, unfolded`, async ({ app, page }) => {
        await app.add(id);
        const folded = page.locator('.fold-head [aria-expanded=false]');
        while (await folded.count()) await folded.first().click();
        await expect(app.preview).toBeVisible();
        await expectNoViolations(page);
      });
    }

    test('axe finds nothing in problems, other views, menus and dialogs', async ({ app, page }) => {
      await app.field('metrics_server_kubelet_insecure_tls').check();
      await app.field(RESOLUTION).fill('30');
      await app.tab('Overview');
      await expect(page.getByText('How it fits together')).toBeVisible();
      await app.share();
      await app.button('Preset').click();
      await expectNoViolations(page);
      await page.keyboard.press('Escape');
      await app.tab('Values');
      await app.tab('Template');
      await expect(app.editor('template')).toBeVisible();
      await expectNoViolations(page);
      await app.button('Add addon').click();
      await expectNoViolations(page);
    });
  });
}

test('the main job can be done by keyboard alone', async ({ app, page: { keyboard } }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press('Tab');
    }
    throw new Error('Tab never reaches it');
  };
  await tabTo(app.field(RESOLUTION));
  await keyboard.type('5s');
  await expect(app.problems).toContainText('1 error');
  await tabTo(app.problems.getByRole('listitem').getByRole('button').first());
  await keyboard.press('Enter');
  await expect(app.field(RESOLUTION)).toBeFocused();
  await keyboard.press('Home');
  await keyboard.type('4');
  expect(await app.clipboardAfter(() => keyboard.press('ControlOrMeta+Shift+Y'))).toContain('--metric-resolution=45s');
  expect(await app.clipboardAfter(() => keyboard.press('ControlOrMeta+Shift+L'))).toContain('#v2.');
  expect((await app.downloadAfter(() => keyboard.press('ControlOrMeta+S'))).length).toBeGreaterThan(1000);

  await tabTo(app.button('Add addon'));
  await keyboard.press('Enter');
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await expect(app.addons).toHaveCount(2);
  await expect(app.button('Add addon')).toBeFocused();
});

test('on a phone the panes are tabs, and nothing overflows', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const overflowing = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('button, input, select')]
        .filter((control) => control.getBoundingClientRect().right > innerWidth)
        .map(({ outerHTML }) => outerHTML),
    );
  await expect(app.button('Output')).toBeVisible();
  await app.field(REPLICAS).fill('3');
  expect(await overflowing()).toEqual([]);
  await expectNoViolations(page);
  await app.button('Output').click();
  await expect(app.preview).toContainText('replicas: 3');
  expect(await overflowing()).toEqual([]);
});
