import { strToU8, zipSync } from 'fflate';
import { App, objectsIn } from './support/app.ts';
import { CHART, OLD_TEMPLATE, REPLICAS, ROLE, writeFolder, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const chartWith = (template) => zipOf({ ...CHART, 'templates/config.yaml': template });

test('a lone template gets a form from its variables', async ({ app }) => {
  await app.openFile('old.yml.j2', OLD_TEMPLATE);
  await expect(app.field('old_image')).toHaveAttribute('aria-invalid', 'true');
  await expect(app.preview).toContainText('image: <old_image>');
  await app.button('Copy').click();
  await expect(app.notices).toContainText('Nothing was copied');
  await app.field('old_image').fill('example.org/old:1');
  await expect(app.preview).toContainText('image: example.org/old:1');
});

test('a role folder opens with its defaults and their comments', async ({ app }, { outputDir }) => {
  await app.pick('Open folder…', writeFolder(`${outputDir}/greeter`, ROLE));
  await expect(app.row('greeter_text')).toContainText('What it says.');
  await app.field('greeter_text').fill('howdy');
  await expect(app.field('greeter_name')).toHaveValue('howdy-config');
  await expect(app.preview).toContainText('name: howdy-config');
});

test('a chart folder lasts with the project and travels in its link', async ({ app, context, site, openElsewhere }, {
  outputDir,
}) => {
  await app.pick('Open folder…', writeFolder(`${outputDir}/greeter`, CHART));
  await app.field('greeting').fill('howdy');
  await app.saved('howdy');
  expect(await app.clipboardAfter(() => app.menu('More exports', 'Helm command'))).toMatch(
    /^helm upgrade --install greeter /,
  );
  for (const other of [await openElsewhere(await app.share()), await new App(await context.newPage()).open(site)]) {
    await other.addons.last().click();
    await expect(other.preview).toContainText('greeting: "howdy"');
  }
});

test('the receiver of a link is asked for a large chart', async ({ app, openElsewhere }) => {
  const large = zipOf({ ...CHART, 'files/large.txt': 'x'.repeat(600_000) });
  await app.openFile('greeter.zip', large);
  await app.field('greeting').fill('howdy');
  const other = await openElsewhere(await app.share());
  await other.addons.last().click();
  await other.pick('Choose the file…', {
    name: 'other-name.zip',
    mimeType: 'application/zip',
    buffer: Buffer.from(large),
  });
  await expect(other.preview).toContainText('greeting: "howdy"');
  await expect(other.addons).toHaveCount(2);
});

test('a newer version keeps the overrides and tells what changed', async ({ app, page }) => {
  await app.openFile('greeter-1.zip', zipOf(CHART));
  await app.field('greeting').fill('howdy');
  await app.field('retired').fill('mine');
  const newer = {
    'Chart.yaml': CHART['Chart.yaml'].replace('1.0.0', '2.0.0'),
    'values.yaml': CHART['values.yaml'].replace('retired: old\n', '').replace('loud: false', 'loud: true'),
    'templates/config.yaml': CHART['templates/config.yaml'].replace(/ {2}retired.*\n/, ''),
  };
  await app.openFile('greeter-2.zip', zipOf(newer));
  await expect(app.dialog).toContainText('no longer apply: retired');
  await app.dialog.getByRole('button', { name: '1 default changed' }).click();
  await expect(app.dialog.getByRole('row', { name: /loud/ })).toContainText(/false\s*true/);
  await app.button('Update, keeping my values').click();
  await expect(page.locator('[data-view=changes]')).toContainText(/data\.loud\s*"false" → "true"/);
  await expect(app.field('greeting')).toHaveValue('howdy');
});

test('generated secrets stay the same through edits and a reload', async ({ app, page }) => {
  const template =
    'apiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ .Values.greeting }}\nstringData:\n  key: {{ randAlphaNum 24 | quote }}\n';
  await app.openFile('greeter.zip', chartWith(template));
  await app.expectSelected('greeter');
  await expect(app.problems).toContainText('while this tab is open');
  const [{ stringData }] = objectsIn(await app.copy());
  await app.field('greeting').fill('howdy');
  await page.reload();
  await app.expectSelected('greeter');
  expect((await app.download()).objects).toContainEqual(expect.objectContaining({ stringData }));
});

for (const [name, bytes, message] of [
  ['a damaged archive', zipOf(CHART).slice(0, 200), /damaged|cut short/],
  ['a path outside the folder', zipSync({ '../evil.yaml': strToU8('a: 1') }), /leaves its folder/],
]) {
  test(`${name} is refused, and nothing changes`, async ({ app }) => {
    await app.openFile('greeter.zip', bytes);
    await expect(app.notices).toContainText(message);
    await expect(app.addons).toHaveCount(1);
  });
}

test('a runaway template meets a limit, and can still be edited and closed', async ({ app }) => {
  const template =
    '{{ if not .Values.loud }}{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}{{ end }}\n';
  await app.openFile('greeter.zip', chartWith(template + CHART['templates/config.yaml']));
  await expect(app.problems).toContainText('limit');
  await app.field('loud').check();
  await expect(app.preview).toContainText('loud: "true"');
  await app.menu('Addon actions', 'Remove this addon');
  await expect(app.field(REPLICAS)).toBeVisible();
});

test('a worker that stalls is replaced', async ({ app, page }) => {
  await expect(page.getByRole('button', { name: 'Kubernetes 1.17: accepted' })).toBeVisible();
  await page.clock.install();
  for (const worker of page.workers().filter((found) => found.url().includes('engine'))) {
    await worker.evaluate(() => {
      self.postMessage = () => undefined;
    });
  }
  await app.field(REPLICAS).fill('2');
  await page.clock.fastForward(21_000);
  await expect(app.problems).toContainText('no answer within the limit');
  await app.field(REPLICAS).fill('3');
  await expect(app.preview).toContainText('replicas: 3');
});

test('names and help from a chart stay text', async ({ app, page }) => {
  const markup = '<img src=x onerror=alert(1)> [a](https://example.org)';
  await app.openFile(
    'greeter.zip',
    zipOf({
      ...CHART,
      'values.yaml': `# -- <b>bold</b>\n"${markup}": a\n__proto__: b\n`,
      'templates/config.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  one: {{ index .Values "${markup}" }}\n  two: {{ .Values.__proto__ }}\n`,
    }),
  );
  await app.field('__proto__').fill('ordinary');
  await expect(app.preview).toContainText('two: ordinary');
  await app.preview.getByText('one').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('<img src');
  await expect(page.locator('main :is(img, b, a[data-href^="https"])')).toHaveCount(0);
  await expect(page.locator('meta[http-equiv=Content-Security-Policy]')).not.toHaveAttribute('content', /unsafe-eval/);
});
