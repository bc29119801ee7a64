import { readFileSync } from 'node:fs';
import { STORE_CHART } from '../src/kube/change/fixtures/chart.ts';
import { expectNoViolations } from './support/axe.ts';
import { REPLICAS, RESOLUTION, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const RELEASE = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}}}}
`;

/** Checks the dialog that is about to open, once it shows `text`, and closes it. */
async function checkDialog(app, text) {
  await expect(app.dialog).toContainText(text);
  await expectNoViolations(app.page, 'dialog');
  await app.page.keyboard.press('Escape');
  await expect(app.dialog).toBeHidden();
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

    test('axe finds nothing in the project screens: catalogue, projects, environments, import, export', async ({
      app,
      page,
    }) => {
      await app.button('Add addon').click();
      await expect(app.dialog).toContainText('cert-manager');
      await expectNoViolations(page, 'dialog');
      await app.dialog.getByRole('button', { name: /^Amazon EKS/ }).click();
      await expect(app.dialog.getByRole('textbox').first()).toBeVisible();
      await checkDialog(app, 'Amazon EKS');

      await app.choose('Project', 'Make a copy…');
      await expect(app.dialog).toBeVisible();
      await expectNoViolations(page, 'dialog');
      await app.name('Edge');
      await app.button('Project: Edge').click();
      await expect(page.getByRole('menu')).toBeVisible();
      await expectNoViolations(page, '[role=menu]');
      await page.getByRole('menuitem', { name: 'Delete…' }).click();
      await checkDialog(app, 'Edge');

      await app.addEnvironments('staging', 'prod');
      await app.type(REPLICAS, '3');
      await expect(app.preview).toBeVisible();
      await expectNoViolations(page);
      await app.share();
      await app.button('Review what it carries').click();
      await checkDialog(app, REPLICAS);
      await app.choose('Environment', 'Compare environments…');
      await checkDialog(app, REPLICAS);

      await app.menu('Export for a deploying tool', 'Argo CD');
      await checkDialog(app, 'Repository address');
      await app.openFile('release.yaml', RELEASE);
      await checkDialog(app, 'HelmRepository charts');
    });

    test('axe finds nothing in the project screens: changes and patches', async ({ app, page }) => {
      await app.openFile('store.zip', zipOf(STORE_CHART, 'store/'));
      await app.expectSelected('store');
      const buffer = Buffer.from(await app.copy());
      await app.tab('Changes');
      await app.button('Compare with a cluster…').click();
      await expect(app.dialog).toContainText('kubectl');
      await expectNoViolations(page, 'dialog');
      await app.pick('Choose the dump…', { name: 'dump.yaml', mimeType: 'text/yaml', buffer });
      await app.type('level', 'debug');
      await app.type('size', '2Gi');
      await expect(page.locator('[data-view=changes]').getByRole('status')).toContainText('1 refused');
      await app.button('Download').click();
      await checkDialog(app, 'the update is refused');

      await app.menu('Addon actions', 'Patches, images and mirror');
      await app.button('Add a patch').click();
      await expect(app.editor('patch').getByRole('textbox')).toBeFocused();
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
  await keyboard.type('netchecker');
  await expect(app.dialog.getByRole('button', { name: /^netchecker/ })).toBeVisible();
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
