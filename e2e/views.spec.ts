import { CHART, OLD_TEMPLATE, REPLICAS, RESOLUTION, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('a field reveals its lines, and a line leads back to its field and its template', async ({ app, page }) => {
  await app.field(RESOLUTION).focus();
  const line = app.preview.getByText('--metric-resolution');
  const mark = app.editor('manifests').locator('.traced-printed');
  await expect(mark).toHaveCount(1);
  expect(Math.abs((await mark.boundingBox()).y - (await line.boundingBox()).y)).toBeLessThan(5);

  await app.field(RESOLUTION).blur();
  await line.hover();
  await page.locator('.monaco-hover').getByRole('link', { name: RESOLUTION }).click();
  await expect(app.field(RESOLUTION)).toBeFocused();

  await line.click();
  await page.getByRole('button', { name: /deployment.*\.j2:\d+$/ }).click();
  await expect(app.editor('template')).toContainText(`~ ${RESOLUTION}`);
});

test('a field with no effect says so', async ({ app }) => {
  const template =
    '{{ if .Values.loud }}# {{ .Values.retired }}{{ end }}\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'templates/config.yaml': template }));
  await expect(app.row('retired')).toContainText('no effect now');
  await app.field('loud').check();
  await expect(app.row('retired')).not.toContainText('no effect now');
});

test('changes show against the defaults and against a pinned state', async ({ app, page }) => {
  const diff = page.locator('[data-view=changes]');
  await app.tab('Changes');
  await expect(page.getByText('Nothing changes.')).toBeVisible();
  await app.field(RESOLUTION).fill('45s');
  await expect(diff).toContainText('--metric-resolution=45s');
  await app.field('metrics_server_cpu').fill('77m');
  await expect(diff).toContainText('--cpu=77m');
  await app.button('Pin this state').click();
  await expect(page.getByText('Nothing changes.')).toBeVisible();
  await app.field(RESOLUTION).fill('50s');
  await expect(diff).toContainText('--metric-resolution=50s');
  await expect(diff).toContainText('--metric-resolution=45s');
});

test('a render error shows at its field and in the template', async ({ app, page }) => {
  await app.openFile('greeter.zip', zipOf(CHART));
  await app.field('greeting').fill('');
  await app.button('Use an empty text').click();
  await expect(app.field('greeting')).toHaveAttribute('aria-invalid', 'true');
  await expect(app.problems).toContainText('a greeting is needed. ');
  await app.tab('Overview');
  await expect(page.getByRole('region', { name: 'Overview' })).toContainText(/Objects\s*1/);
  await app.tab('Template');
  await expect(page.locator('.template-failure')).toContainText('a greeting is needed');
});

test('what the API server would refuse shows at the line and at the field', async ({ app }) => {
  await app.openFile(
    'greeter.zip',
    zipOf({
      ...CHART,
      'templates/config.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Values.greeting }}\n',
    }),
  );
  await app.field('greeting').fill('Not_A_Name');
  await expect(app.field('greeting')).toHaveAttribute('aria-invalid', 'true');
  await expect(app.editor('manifests').locator('.squiggly-error')).toBeVisible();
  await app.field('greeting').blur();
  await app.problems
    .getByRole('button', { name: /Not_A_Name/ })
    .first()
    .click();
  await expect(app.field('greeting')).toBeFocused();
});

test('an old template is refused until it is upgraded, and the strip says where', async ({ app, page }) => {
  await app.openFile('old.yml.j2', OLD_TEMPLATE);
  await app.field('old_image').fill('example.org/old:1');
  await expect(app.problems).toContainText('extensions/v1beta1');
  await expect(page.getByRole('button', { name: 'Kubernetes 1.34: refused' })).toBeVisible();
  await page.getByRole('switch', { name: 'Upgrade' }).check();
  await expect(page.getByRole('button', { name: 'Kubernetes 1.34: accepted' })).toBeVisible();
  await expect(app.preview).toContainText('# Stays through an upgrade.');
  await app.tab('Changes');
  await expect(page.locator('[data-view=changes]')).toContainText('matchLabels');
});

test('the overview shows objects, images, requests and permissions', async ({ app, page }) => {
  await app.menu('Preset', 'Fixed size');
  await app.field('metrics_server_requests_cpu').fill('60m');
  await app.field(REPLICAS).fill('3');
  await app.tab('Overview');
  const overview = page.getByRole('region', { name: 'Overview' });
  await expect(overview).toContainText(/CPU requested\s*180m/);
  await expect(overview).toContainText('registry.k8s.io/metrics-server/metrics-server:');
  await expect(overview).toContainText('nodes/metrics');
  await expect(overview).toContainText('Permissions in kube-system');
  await overview.getByRole('button', { name: /^Service metrics-server, .* Deployment metrics-server/ }).click();
  await expect(app.outlineButton).toHaveText('Outline, at Service/metrics-server');
});
