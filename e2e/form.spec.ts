import { objectsIn } from './support/app.ts';
import { CHART, REPLICAS, RESOLUTION, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('search finds folded fields by label, key and help', async ({ app, page }) => {
  await expect(app.field('metrics_server_host_network')).toBeHidden();
  await page.keyboard.press('/');
  await page.keyboard.type('host network');
  await expect(app.field('metrics_server_host_network')).toBeVisible();
  await expect(app.field(REPLICAS)).toBeHidden();
  await app.search('server_replicas');
  await expect(app.field(REPLICAS)).toBeVisible();
  const help = await app.row(REPLICAS).locator('.help').textContent();
  await app.search('no such thing');
  await expect(page.getByText('No field matches')).toBeVisible();
  await app.search(help);
  await expect(app.field(REPLICAS)).toBeVisible();
});

test('"changed" filters, and a field, a group and the addon can be reset', async ({ app, page }) => {
  const edit = async () => {
    await app.field(REPLICAS).fill('2');
    await app.field(RESOLUTION).fill('45s');
    await app.field('metrics_server_cpu').fill('77m');
  };
  await edit();
  await app.button('Changed 3').click();
  await expect(page.locator('.field')).toHaveCount(3);
  await app.button('Reset Replicas').click();
  await expect(page.locator('.field')).toHaveCount(2);
  await app.button('Changed 2').click();
  await expect(app.field(REPLICAS)).toHaveValue('1');

  await edit();
  await page
    .getByRole('button', { name: /^Reset all of/ })
    .first()
    .click();
  await expect(app.button('Changed 1')).toBeVisible();
  await app.menu('Addon actions', 'Reset all values');
  await expect(app.button('Changed 0')).toBeVisible();
});

test('typing, a preset and a removal are each one step to undo and redo', async ({ app, page }) => {
  const initial = await app.field(RESOLUTION).inputValue();
  await app.field(RESOLUTION).fill('45s');
  await app.menu('Preset', 'Highly available');
  await expect(app.field(REPLICAS)).toHaveValue('2');
  await app.menu('Addon actions', 'Remove this addon');
  await expect(app.addons).toHaveCount(0);

  await page.keyboard.press('ControlOrMeta+Z');
  await expect(app.field(REPLICAS)).toHaveValue('2');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
  await app.field(RESOLUTION).press('ControlOrMeta+Z');
  await expect(app.field(RESOLUTION)).toHaveValue(initial);
  await app.button('Redo').click();
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(app.field(REPLICAS)).toHaveValue('2');
});

test('half-typed input is not rewritten', async ({ app, page }) => {
  await app.field('metrics_server_cpu').fill('');
  await page.keyboard.type('0.50', { delay: 60 });
  await expect(app.preview).toContainText('--cpu=0.5');
  await expect(app.field('metrics_server_cpu')).toHaveValue('0.50');
  await expect(app.field('metrics_server_cpu')).toBeFocused();
});

test('a suggestion fixes a value in one click', async ({ app }) => {
  await app.field('metrics_server_memory').fill('1GB');
  await app.row('metrics_server_memory').getByRole('button', { name: 'Use "1Gi"' }).click();
  await expect(app.field('metrics_server_memory')).toHaveValue('1Gi');
  await expect(app.problems).toContainText('No problems');
});

test('tolerations are edited as rows', async ({ app, page }) => {
  await app.search('extra_tolerations');
  await page.getByRole('button', { name: /^Add to/ }).click();
  await page.keyboard.type('dedicated');
  await app.field('metrics_server_extra_tolerations[0].operator').selectOption('Exists');
  const deployment = objectsIn(await app.copy()).find(({ kind }) => kind === 'Deployment');
  expect(deployment.spec.template.spec.tolerations).toContainEqual({ key: 'dedicated', operator: 'Exists' });
  await page.getByRole('button', { name: /^Edit .* as YAML$/ }).click();
  await expect(app.field('metrics_server_extra_tolerations')).toHaveValue(/key: dedicated/);
});

test('lists and maps keep keys with dots, text that looks like a number, and null', async ({ app, page }) => {
  await app.openFile('greeter.zip', zipOf(CHART));
  await app.expectSelected('greeter');
  await app.button('Add to Annotations').click();
  await page.keyboard.type('a.io/b');
  await page.keyboard.press('Tab');
  await page.keyboard.type('0755');
  await app.button('Remove Annotations 1').click();
  await app.button('Add to Hosts').click();
  await page.keyboard.type('on');
  await app.field('greeting').fill('1.10');

  const [config] = objectsIn(await app.copy());
  expect(config.metadata.annotations).toEqual({ 'a.io/b': '0755' });
  expect(config.data).toMatchObject({ hosts: 'a.example,on', greeting: '1.10' });
  const [values] = objectsIn(await app.clipboardAfter(() => app.menu('More exports', 'Copy the values')));
  expect(values).toEqual({
    annotations: { 'a.io/b': '0755', team: null },
    hosts: ['a.example', 'on'],
    greeting: '1.10',
  });
});

test('the chosen branch of a oneOf stays while it is edited', async ({ app, page }) => {
  const branch = (title, key) => ({ title, type: 'object', properties: { [key]: { type: 'string' } } });
  const schema = {
    $defs: { file: branch('File', 'path'), web: branch('Web', 'url') },
    properties: { origin: { title: 'Origin', oneOf: [{ $ref: '#/$defs/file' }, { $ref: '#/$defs/web' }] } },
  };
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'values.schema.json': JSON.stringify(schema) }));
  await app.expectSelected('greeter');
  const kind = page.getByRole('combobox', { name: 'Origin, kind' });
  await kind.selectOption({ label: 'Web' });
  await app.field('origin.url').fill('x');
  await app.field('origin.url').fill('');
  await expect(kind).toHaveValue('1');
  await expect(app.field('origin.url')).toBeFocused();
});

test('pasted lines keep their line ends', async ({ app, page }) => {
  await app.openFile('greeter.zip', zipOf(CHART));
  await app.field('greeting').fill('');
  await page.evaluate(() => navigator.clipboard.writeText('one\ntwo\n'));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(app.field('greeting')).toBeFocused();
  expect(objectsIn(await app.copy())[0].data.greeting).toBe('one\ntwo\n');
});

test('unfinished text in a small YAML editor survives a reload, and a download asks first', async ({ app, page }) => {
  await app.search('extra_affinity');
  await app.field('metrics_server_extra_affinity').fill('nodeAffinity: [');
  await page.reload();
  await app.button('Download').click();
  await app.button('Go to the first error').click();
  await expect(app.field('metrics_server_extra_affinity')).toHaveValue('nodeAffinity: [');
  await expect(app.field('metrics_server_extra_affinity')).toHaveAttribute('aria-invalid', 'true');
});
