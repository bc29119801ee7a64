import AxeBuilder from '@axe-core/playwright';
import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('an edit goes where the bar says, and a field tells which layer set it and can be moved', async ({
  app,
  page,
}) => {
  await app.type(RESOLUTION, '45s');
  await expect(page.getByText('Edits go to')).toBeHidden();
  await app.addEnvironments('staging', 'prod');
  await expect(page.getByRole('tab', { name: 'prod' })).toHaveAttribute('aria-selected', 'true');
  await expect(app.row(RESOLUTION)).toContainText('set in all environments');
  await app.type(REPLICAS, '3');
  await expect(app.row(REPLICAS)).toContainText('set in prod');
  await page.getByRole('combobox', { name: 'Kubernetes version' }).selectOption('1.33');

  await app.tab('Values');
  expect(await app.editorText('values')).toBe(`${REPLICAS}: 3\n`);
  await app.tab('All environments');
  await expect(app.editor('values')).toContainText(RESOLUTION);
  await app.tab('Form');
  await expect(app.row(REPLICAS)).toContainText('overridden in prod');

  await app.choose('Environment', 'staging');
  await expect(app.field(REPLICAS)).not.toHaveValue('3');
  await expect(page.getByRole('combobox', { name: 'Kubernetes version' })).not.toHaveValue('1.33');
  await app.menu('set in all environments', 'Move to staging');
  await app.choose('Environment', 'prod');
  await expect(app.field(RESOLUTION)).not.toHaveValue('45s');
  await app.menu('set in prod', 'Move to all environments');
  await page.reload();
  await expect(app.row(REPLICAS)).toContainText('set in all environments');
  await app.choose('Environment', 'staging');
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await expect(app.preview).toContainText('45s');
});

test('a shared edit that breaks prod shows in staging, and leads to its layer and line', async ({ app, page }) => {
  await app.addEnvironments('prod', 'staging');
  await app.type(RESOLUTION, '45s');
  await app.tab('All environments');
  await app.pasteValues(`# Shared.\n${RESOLUTION}: soon\n`);
  await expect(app.problems).not.toContainText('error');
  await expect(app.addons.first()).toContainText('Fails in prod');
  await app.button('Show prod').click();
  await expect(app.button('Environment: prod')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'All environments' })).toHaveAttribute('aria-selected', 'true');
  await expect(app.editor('values').locator('.active-line-number')).toHaveText('2');
});

test('environments are copied, renamed, compared and removed', async ({ app, page }) => {
  await app.add('cluster-autoscaler');
  await app.addEnvironments('prod');
  await app.type('--namespace', 'Not Valid');
  await expect(app.row('--namespace')).toContainText('cannot be the name of a namespace');
  await expect(app.field('--namespace')).toHaveAttribute('aria-invalid', 'true');
  await app.type('--namespace', 'scaling');
  await app.type('awsRegion', 'eu-north-1');
  await app.choose('Environment', 'Copy prod…');
  await app.name('test');
  await app.type('awsRegion', 'eu-west-2');
  await app.choose('Environment', 'Rename test…');
  await app.name('staging');

  await app.choose('Environment', 'Compare environments…');
  await expect(app.dialog.getByRole('row', { name: /awsRegion/ }).getByRole('cell')).toHaveText([
    'eu-north-1',
    'eu-west-2',
  ]);
  await expect(app.dialog.getByRole('row', { name: /--namespace/ })).toContainText('scaling');
  await app.dialog.getByRole('switch', { name: 'cluster-autoscaler in staging' }).click();
  await expect(app.dialog.getByRole('row', { name: /metrics-server/ }).getByRole('cell')).toHaveText([
    /No problems/,
    /No problems/,
  ]);
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(page.getByText('cluster-autoscaler is switched off in staging')).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await app.choose('Environment', 'Remove staging');
  await app.notices.getByRole('button', { name: 'Undo' }).click();
  await expect(app.field('awsRegion')).toHaveValue('eu-west-2');
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(app.button('Download')).toBeInViewport({ ratio: 1 });
  await expect(app.button('Environment: staging')).toBeInViewport({ ratio: 1 });
});

test('the table counts the same warnings as the list of problems', async ({ app }) => {
  await app.addEnvironments('prod');
  await app.pasteValues(`${RESOLUTION}: 30s\n${RESOLUTION}: 45s\n`);
  await expect(app.problems.getByRole('status')).toContainText('1 warning');
  await app.choose('Environment', 'Add an environment…');
  await app.name('staging');
  await app.choose('Environment', 'Compare environments…');
  await expect(app.dialog.getByRole('row', { name: /metrics-server/ }).getByRole('cell')).toHaveText([
    /1 warning/,
    /No problems/,
  ]);
});

test('a warning’s rule can be ignored, and reported again', async ({ app }) => {
  await app.add('cluster-autoscaler');
  const warning = app.problems.getByRole('listitem').filter({ hasText: 'sample-value' });
  await warning.first().getByRole('button', { name: 'Ignore this rule' }).click();
  await expect(warning).toHaveCount(0);
  await app.menu('Addon actions', 'Report sample-value again');
  await expect(warning.first()).toBeVisible();
});
