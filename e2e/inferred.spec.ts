import AxeBuilder from '@axe-core/playwright';
import { objectsIn } from './support/app.ts';
import { zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\ndeprecated: true\n',
  'README.md': '# Web\n\nServes **pages**. <img src="https://example.org/a.png"> ![b](https://example.org/b.png)\n',
  'values.yaml': `exposed: false
# -- How it is reached. See [the manual](https://example.org/manual), and one of:
# - \`ClusterIP\` for the cluster alone
# - \`NodePort\` for <all> nodes
reach: ClusterIP
listen: 80
variables: []
# - name: MODE
#   value: quick
placement: {}
`,
  'templates/all.yaml': `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  {{- with .Values.placement }}
  affinity: {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    - name: web
      image: example.org/web:1
      {{- with .Values.variables }}
      env: {{- toYaml . | nindent 8 }}
      {{- end }}
{{- if .Values.exposed }}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: {{ tpl .Values.reach . }}
  ports:
    - port: {{ .Values.listen }}
{{- end }}
`,
};

async function expectNoViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

test.beforeEach(async ({ app }) => {
  await app.openFile('web.zip', zipOf(CHART, 'web/'));
  await expect(app.button('Edit Variables as YAML')).toBeVisible();
});

test('a field turns on its switch, takes a choice or a template, and is checked', async ({ app, page }) => {
  await expect(app.row('reach')).toContainText('Waits for exposed.');
  await expect(app.row('reach').getByRole('listitem').last()).toHaveText('NodePort for <all> nodes');
  await expectNoViolations(page);
  await app.row('reach').getByRole('button', { name: 'Turn it on' }).click();
  await app.field('reach').selectOption('NodePort');
  await expect(app.preview).toContainText('type: NodePort');
  await app.field('reach').selectOption('Other…');
  await page.keyboard.type('{{ print "Load" "Balancer" }}');
  await expect(app.preview).toContainText('type: LoadBalancer');
  await expect(app.field('reach')).not.toHaveAttribute('aria-invalid');
  await app.type('listen', '70000');
  await expect(app.field('listen')).toHaveAttribute('aria-invalid', 'true');
});

test('an empty list or map is built from its type, its example or YAML', async ({ app, page }) => {
  await app.button('Add to Variables').click();
  await page.keyboard.type('COUNT');
  await app.type('variables[0].value', '3');
  await page.getByText('Example', { exact: true }).click();
  await app.button('Insert the example into Variables').click();
  await page.getByRole('combobox', { name: 'Add a field to Placement' }).selectOption('nodeAffinity');
  await expect(app.preview).toContainText('nodeAffinity');
  await expectNoViolations(page);
  expect(objectsIn(await app.copy())[0].spec.containers[0].env).toEqual([
    { name: 'COUNT', value: '3' },
    { name: 'MODE', value: 'quick' },
  ]);
  await app.button('Edit Variables as YAML').click();
  await expect(app.field('variables')).toHaveValue(/name: COUNT.*name: MODE/s);

  await app.pasteValues('placement:\n  podAnti');
  await expect(async () => {
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('podAntiAffinity', { timeout: 2000 });
  }).toPass();
});

test('a chart shows its deprecation and its README, and the outline makes it compact', async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.getByText('This chart is deprecated.')).toBeVisible();
  await app.button('README').click();
  await expect(app.dialog.locator('strong')).toHaveText('pages');
  await expect(app.dialog.locator('img')).toHaveCount(0);
  await expectNoViolations(page);
  await page.keyboard.press('Escape');

  const link = page.getByRole('link', { name: 'the manual' });
  await expect(link).toHaveAttribute('href', 'https://example.org/manual');
  await app.button('Outline and density').click();
  await expectNoViolations(page);
  await page.getByRole('menuitemcheckbox', { name: 'Compact' }).click();
  await expect(link).toBeHidden();
  await app.field('reach').click();
  await expect(link).toBeVisible();
});
