import { gzipSync } from 'node:zlib';
import { dump, load } from 'js-yaml';
import { STORE_CHART } from '../src/kube/change/fixtures/chart.ts';
import { objectsIn } from './support/app.ts';
import { zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const PASSWORD = btoa('in-the-cluster');

const view = (page) => page.locator('[data-view=changes]');
const summary = (page) => view(page).getByRole('status');

async function openStore(app) {
  await app.openFile('store.zip', zipOf(STORE_CHART, 'store/'));
  await app.expectSelected('store');
}

/** What runs: the addon's present manifests, with another password. */
async function running(app) {
  return (await app.copy()).replace(/password: \S+/, `password: ${PASSWORD}`);
}

async function giveDump(app, text) {
  await app.tab('Changes');
  await app.button('Compare with a cluster…').click();
  await app.pick('Choose the dump…', { name: 'dump.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
}

test('a refusal names its field, joins the problems, holds up a download, and has a quick fix', async ({
  app,
  page,
}) => {
  await openStore(app);
  await giveDump(app, await running(app));
  await expect(summary(page)).toContainText('Nothing changes.');

  await app.type('level', 'debug');
  await expect(view(page).getByRole('region', { name: 'ConfigMap store' })).toContainText('keep the old content');
  await app.type('size', '2Gi');
  await expect(summary(page)).toContainText(/1 refused\s*1 updated\s*3 unchanged/);
  await expect(app.field('size')).toHaveAttribute('aria-invalid', 'true');
  await view(page).getByRole('region', { name: 'ConfigMap store' }).getByRole('button', { name: 'level' }).click();
  await expect(app.field('level')).toBeFocused();

  await app.button('Download').click();
  await expect(app.dialog).toContainText('the update is refused');
  await page.keyboard.press('Escape');
  await app.problems.getByRole('button', { name: 'Use "1Gi"' }).click();
  await expect(summary(page)).not.toContainText('refused');
  await expect(app.problems).not.toContainText('refused');
});

test("the cluster's password is kept in the download, and is neither shown, stored nor shared", async ({
  app,
  page,
}) => {
  await openStore(app);
  await giveDump(app, await running(app));
  await app.field('keepsPassword').uncheck();
  await expect(view(page)).toContainText('newly generated password');
  await expect(view(page)).toContainText('(hidden, changed)');
  await expect(view(page)).not.toContainText(PASSWORD);
  await app.field('keepsPassword').check();
  await app.type('level', 'debug');
  expect((await app.download()).objects).toContainEqual(expect.objectContaining({ data: { password: PASSWORD } }));
  await app.saved('debug');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(PASSWORD);

  await app.button('Forget it').click();
  expect(await app.copy()).not.toContain(PASSWORD);
});

test('the output of helm get manifest is taken for a dump when it is opened beside its chart', async ({
  app,
  page,
}) => {
  await openStore(app);
  await app.openFile('store.yaml', await app.editorText('manifests'));
  await app.button('Compare with it').click();
  await expect(summary(page)).toContainText('Nothing changes.');
});

test('another environment and a pinned state are baselines', async ({ app, page }) => {
  await openStore(app);
  await app.addEnvironments('staging', 'prod');
  await app.type('size', '9Gi');
  await app.tab('Changes');
  await page.getByRole('combobox', { name: 'Compared with' }).selectOption('the environment staging');
  await expect(summary(page)).toContainText('1 refused');
  await expect(app.problems).not.toContainText('refused');

  await app.button('Pin this state').click();
  await expect(summary(page)).toContainText('Nothing changes.');
  await app.type('size', '3Gi');
  await expect(app.problems).toContainText(/from 9Gi to 3Gi.*If no cluster runs the pinned state/s);
  await app.button('Forget it').click();
  await expect(app.problems).not.toContainText('refused');
});

test('a dump that is cut off or unrelated says so', async ({ app, page }) => {
  await openStore(app);
  const items = objectsIn(await running(app));
  await giveDump(app, dump({ apiVersion: 'v1', items, kind: 'List' }).slice(0, 500));
  await expect(app.dialog.getByRole('alert')).toContainText('cut off');

  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop, uid: a}\n',
  );
  await app.dialog.getByRole('textbox', { name: 'Paste the dump' }).click();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(view(page).getByRole('alert')).toContainText('Nothing was compared');
  await expect(summary(page)).toHaveCount(0);
});

test('another version shows its changes before it is accepted, and takes a renamed value along', async ({
  app,
  page,
}) => {
  await openStore(app);
  await app.type('level', 'debug');
  const newer = {
    ...STORE_CHART,
    'Chart.yaml': STORE_CHART['Chart.yaml'].replace('1.0.0', '2.0.0'),
    'values.yaml': STORE_CHART['values.yaml'].replace('level: info', 'log: {level: info}').replace('1Gi', '8Gi'),
    'templates/config.yaml': STORE_CHART['templates/config.yaml'].replace('.level', '.log.level'),
  };
  await app.openFile('store-2.zip', zipOf(newer, 'store/'));
  await expect(app.dialog.getByRole('status')).toContainText(/1 refused\s*1 only relabelled\s*3 unchanged/);
  const move = app.dialog.getByRole('checkbox', { name: 'Move level to log.level' });
  await move.uncheck();
  await expect(app.dialog).toContainText('no longer apply: level');
  await expect(app.dialog.getByRole('status')).toContainText('1 updated');
  await move.check();
  await app.button('Update anyway, keeping my values').click();

  await expect(app.field('log.level')).toHaveValue('debug');
  await view(page).getByRole('button', { name: 'Use "1Gi"' }).click();
  await expect(summary(page)).toContainText(/^2 only relabelled/);
});

test("Helm's release Secrets start a project", async ({ app, page }) => {
  await openStore(app);
  const { 'Chart.yaml': metadata, 'values.yaml': values, ...templates } = STORE_CHART;
  await app.type('--release', 'shop');
  await app.type('--namespace', 'retail');
  await app.type('level', 'warn');
  const chart = {
    metadata: load(metadata),
    values: load(values),
    templates: Object.entries(templates).map(([name, text]) => ({ name, data: btoa(text) })),
  };
  const release = { name: 'shop', namespace: 'retail', chart, config: { level: 'warn' }, manifest: await running(app) };
  await app.type('--release', 'store');
  const secret = {
    ...{
      apiVersion: 'v1',
      kind: 'Secret',
      type: 'helm.sh/release.v1',
      metadata: { name: 'sh.helm.release.v1.shop.v1' },
    },
    data: { release: btoa(gzipSync(JSON.stringify(release)).toString('base64')) },
  };
  await app.openFile('cluster.yaml', dump({ apiVersion: 'v1', items: [secret], kind: 'List' }, { lineWidth: -1 }));
  await expect(app.dialog.getByRole('row', { name: /shop/ })).toContainText(/retail\s*store 1.0.0/);
  await app.button('Add and compare').click();
  await app.expectSelected('shop');
  await expect(app.field('level')).toHaveValue('warn');
  await expect(summary(page)).toContainText('Nothing changes.');
  await expect(app.problems).not.toContainText('missing-namespace');
  await app.button('Forget it').click();
  await expect(app.problems).toContainText('missing-namespace');
});

test('the version strip tells what moving the cluster changes', async ({ app, page }) => {
  const template = STORE_CHART['templates/store.yaml'].replace(
    '{{ .Values.image }}',
    'store:1.{{ .Capabilities.KubeVersion.Minor }}',
  );
  await app.openFile('store.zip', zipOf({ ...STORE_CHART, 'templates/store.yaml': template }, 'store/'));
  await expect(
    page.getByRole('button', { name: /^Kubernetes 1.35: .* changes its objects: 1 restarts/ }),
  ).toBeVisible();
});
