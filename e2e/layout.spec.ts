import { OLD_TEMPLATE } from './support/samples.ts';
import { expect, test } from './support/test.ts';

/** The elements that reach past the right edge of the window, unless something that scrolls or clips holds them. */
const pastTheEdge = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('#root *:not(.monaco-editor *, .diagram *, svg *, .visually-hidden)')]
      .filter((element) => element.getBoundingClientRect().right > innerWidth + 0.5)
      .map((element) => element.outerHTML.slice(0, 80)),
  );

test('nothing is wider than a phone, and the focus outlasts adding and removing', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const pane = (name) => page.getByRole('navigation', { name: 'Panes' }).getByRole('button', { name }).click();
  await pane('Addons');
  await app.button('Add addon').click();
  expect(await pastTheEdge(page)).toEqual([]);
  await app.dialog
    .getByRole('button', { name: /^cluster-autoscaler/ })
    .first()
    .click();
  await expect(app.field('cloudProvider')).toBeVisible();
  await expect(page.locator('main :focus')).toHaveCount(1);
  expect(await pastTheEdge(page)).toEqual([]);
  await pane('Output');
  for (const tab of ['Manifests', 'Changes', 'Template', 'Overview']) {
    await app.tab(tab);
    expect(await pastTheEdge(page)).toEqual([]);
  }
  await pane('Configure');
  for (const _ of [1, 2]) {
    await app.menu('Addon actions', 'Remove this addon');
    await expect(page.locator('main :focus')).toHaveCount(1);
  }
});

test('notices cover nothing, and the bar under the preview fits', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.button('Hide the introduction').click();
  await app.preview.getByText('image:').first().click();
  const bar = page.locator('.line-origin');
  await expect(bar).toContainText('set by');
  expect(await bar.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);

  await app.openFiles({ 'old.yml.j2': OLD_TEMPLATE, 'vars.yml': 'old_image: a', 'a.md': '' });
  await expect(app.notices).toContainText('was not used');
  const [main, notices] = [await page.getByRole('main').boundingBox(), await app.notices.boundingBox()];
  expect(notices.y).toBeGreaterThanOrEqual(main.y + main.height);
});
