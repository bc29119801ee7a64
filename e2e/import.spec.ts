/** Flux, Argo CD and helmfile files: opened or pasted as a copy, and edited in place under `serve`. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import sirv from 'sirv';
import { isolatedEnvironment, listen, makeRepository, writeChart } from '../scripts/charts/publish.ts';
import { App } from './support/app.ts';
import { CHART, writeFolder } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const release = (chart, values) => `# Ours
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: web
spec:
  chart:
    spec:
${chart}
  values:
${values}
  interval:   1h
`;

test('a repository’s folder opens as a project, with a list of what was not imported', async ({ app }, testInfo) => {
  const folder = testInfo.outputPath('fleet');
  const chart = '      chart: ./charts/greeter\n      sourceRef: {kind: GitRepository, name: flux-system}';
  writeFolder(folder, {
    ...Object.fromEntries(Object.entries(CHART).map(([path, text]) => [`charts/greeter/${path}`, text])),
    'apps/web.yaml': release(chart, '    greeting: howdy'),
    'apps/set.yaml':
      'apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: all}\nspec: {generators: [clusters: {}]}\n',
  });
  await app.page.locator('#pick-folder').setInputFiles(folder);
  await expect(app.dialog.getByRole('list', { name: 'Not imported' })).toContainText(
    /clusters generator.*apps\/set\.yaml/,
  );
  expect((await new AxeBuilder({ page: app.page }).include('dialog').analyze()).violations).toEqual([]);
  await app.dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await app.expectSelected('web');
  await expect(app.field('greeting')).toHaveValue('howdy');
});

test('a pasted release says what it lacks, and can open as a manifest', async ({ app }) => {
  const text = release('      chart: web\n      sourceRef: {kind: HelmRepository, name: charts}', '    a: 1');
  await app.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await app.page.keyboard.press('ControlOrMeta+V');
  await expect(app.dialog).toContainText('its HelmRepository charts is not among these files');
  await app.button('Open as plain files').click();
  await app.expectSelected('pasted');
});

test('under serve, an edit and a new version change only their bytes of the HelmRelease', async ({
  page,
  guard,
}, testInfo) => {
  const [root, folder] = [testInfo.outputPath('charts'), testInfo.outputPath('fleet')];
  mkdirSync(root, { recursive: true });
  const env = { ...process.env, ...isolatedEnvironment(root) };
  const versions = ['1.0.0', '1.1.0'].map((version) => writeChart(root, 'web', version));
  await makeRepository(join(root, 'repository'), versions, env);
  const charts = await listen(sirv(join(root, 'repository'), { dev: true }));
  const before = `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts}
spec: {url: "${charts.url}"}
---
${release("      chart: web\n      version: '1.0.0' # pinned\n      sourceRef: {kind: HelmRepository, name: charts}", '    # Why\n    greeting:  hi # short')}`;
  writeFolder(folder, { 'web.yaml': before });
  const textOf = (path) => readFileSync(join(folder, path), 'utf8');
  execFileSync(process.execPath, ['dist/cli/addonsmith.js', 'import', folder, '-o', folder], { env });
  const spec = textOf('addonsmith.yaml');

  const server = spawn(process.execPath, ['dist/cli/addonsmith.js', 'serve', folder, '--port', '0'], { env });
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    guard.origins.push(new URL(url).origin);
    const app = await new App(page).open(url);
    await app.type('greeting', 'hey');
    const edited = before.replace('hi #', 'hey #');
    await expect.poll(() => textOf('web.yaml')).toBe(edited);

    await app.button('1.0.0: choose another version').click();
    await app.dialog.getByRole('combobox').selectOption('1.1.0');
    await app.button('Compare…').click();
    await app.button('Update, keeping my values').click();
    await expect.poll(() => textOf('web.yaml')).toBe(edited.replace('1.0.0', '1.1.0'));
    expect(textOf('addonsmith.yaml')).toBe(spec);

    writeFolder(folder, { 'web.yaml': before });
    await expect(app.button('1.0.0: choose another version')).toBeVisible();
    await expect(app.field('greeting')).toHaveValue('hi');
  } finally {
    await page.close();
    server.kill();
    charts.close();
  }
});
