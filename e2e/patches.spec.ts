import AxeBuilder from '@axe-core/playwright';
import { objectsIn } from './support/app.ts';
import { RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const deploymentOf = async (app) =>
  objectsIn(await app.editorText('manifests')).find(({ kind }) => kind === 'Deployment');
const originBar = (page) => page.locator('.line-origin');

test('a line that no value controls is changed with a patch, and leads back to it', async ({ app, page }) => {
  await expect(page.getByRole('tab', { name: 'Patches' })).toHaveCount(0);
  await app.field(RESOLUTION).focus();
  await app.preview.getByText('--metric-resolution').click();
  await expect(originBar(page).getByRole('button', { name: RESOLUTION })).toBeVisible();
  await expect(app.button('Change with a patch')).toHaveCount(0);

  await app.preview.getByText('--cert-dir').click();
  await app.button('Change with a patch').click();
  await expect(app.editor('patch').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('--cert-dir=/certs');
  await app.preview.getByText('--cert-dir=/certs').click();
  await originBar(page)
    .getByRole('button', { name: /^patch deployment\.yaml:\d+$/ })
    .click();
  await expect(app.editor('patch').getByRole('textbox')).toBeFocused();
  expect((await new AxeBuilder({ page }).include('.patches').exclude('.monaco-editor').analyze()).violations).toEqual(
    [],
  );

  await app.type('target.name', 'other');
  await expect(app.problems).toContainText('The patch is for no object');
  await app.button('Remove deployment.yaml').click();
  await expect(app.problems).not.toContainText('patch');
  await app.tab('Form');
  await expect(page.getByRole('tab', { name: 'Patches' })).toHaveCount(0);
});

test('a failing patch is an error that leads to its line', async ({ app, page }) => {
  await app.menu('Addon actions', 'Patches, images and mirror');
  await app.button('Add a patch').click();
  await expect(app.editor('patch').getByRole('textbox')).toBeFocused();
  await page.keyboard.insertText('[{op: remove, path: /spec/nothing}]');
  await app.type('target.kind', 'Deployment');
  await app.tab('Form');
  await app.problems
    .getByRole('listitem')
    .getByRole('button', { name: /\/spec\/nothing does not exist/ })
    .click();
  await expect(app.editor('patch').locator('.squiggly-error')).toHaveCount(1);
});

test("an environment's image and mirror stay in it, and survive a reload", async ({ app, page }) => {
  await app.addEnvironments('dev', 'prod');
  await app.menu('Addon actions', 'Patches, images and mirror');
  await page.getByRole('tab', { name: /prod/ }).click();
  await app.menu('Replace an image', 'registry.k8s.io/metrics-server/metrics-server');
  await expect(page.getByRole('menu')).toHaveCount(0);
  await expect(app.field('images.newTag')).toBeFocused();
  await page.keyboard.type('1.10');
  await app.type('imageMirror', 'https://m.example');
  await expect(app.field('imageMirror')).toHaveAttribute('aria-invalid', 'true');
  await app.type('imageMirror', 'm.example/k8s');
  await page.reload();
  const imageOf = async () => (await deploymentOf(app))?.spec.template.spec.containers[0].image;
  await expect.poll(imageOf).toBe('m.example/k8s/metrics-server/metrics-server:1.10');
  await app.choose('Environment', 'dev');
  await expect.poll(imageOf).toMatch(/^registry\.k8s\.io\/.*:v/);
});
