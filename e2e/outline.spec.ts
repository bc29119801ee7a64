import AxeBuilder from '@axe-core/playwright';
import { objectsIn } from './support/app.ts';
import { zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const deployment = (name, replicas) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers: [{name: main, image: "example.org/main:1"}]
`;

const SHOP = zipOf({
  'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'values.yaml': 'replicas: 2\nshelf: low\nmotto: fresh\n',
  'templates/web.yaml': deployment('shop-web', '{{ .Values.replicas }}'),
  'templates/motto.yaml':
    'apiVersion: v1\nkind: Secret\nmetadata: {name: shop-motto}\nstringData:\n  motto: {{ .Values.motto }}\n',
  'templates/pages/pages.yaml': `{{- range until 30 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-page{{ . }}
  labels:
    shelf: {{ $.Values.shelf | quote }}
{{- end }}
`,
  'charts/cache/Chart.yaml': 'apiVersion: v2\nname: cache\nversion: 1.0.0\n',
  'charts/cache/templates/cache.yaml': deployment('shop-cache', 1),
});

async function openShop(app) {
  await app.openFile('shop.zip', SHOP);
  await app.expectSelected('shop');
  await expect(app.outlineButton).toHaveText('Outline, at Deployment/shop-web');
}

async function expectNoViolations(page) {
  const { violations } = await new AxeBuilder({ page }).exclude('.monaco-editor').analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

test('a newcomer is told what this is, and only a large addon gets an outline', async ({ app, page }) => {
  const introduction = page.getByRole('complementary', { name: 'Introduction' });
  await expect(introduction).toContainText('Configure Kubernetes addons');
  await expect(app.outline).toBeHidden();
  await openShop(app);
  await expect(introduction).toBeHidden();
  await expect(app.outlineRow('Deployment/shop-web')).toHaveAttribute('aria-selected', 'true');

  await page.keyboard.press('ControlOrMeta+Shift+O');
  await expect(page.getByRole('searchbox', { name: 'Search objects' })).toBeFocused();
  await page.keyboard.type('page2');
  await expect(app.outlineRow('ConfigMap')).toHaveAccessibleName('ConfigMap, 11 objects');
  for (const _ of [1, 2, 3]) await page.keyboard.press('ArrowDown');
  await expect(app.outlineButton).toHaveText('Outline, at ConfigMap/shop-page20');
  await expect(app.preview).toContainText('name: shop-page20');

  await page.keyboard.press('Escape');
  await app.field('shelf').fill('not a label');
  await expect(app.outlineRow('ConfigMap')).toHaveAccessibleName(/30 problems, has lines of the focused field/);
  await app.button('29 more like it').click();
  await expect(app.problems.locator('.repeated li')).toHaveCount(29);
  await expectNoViolations(page);
});

test('one object is shown alone with its own line numbers, and a field leads to another', async ({ app, page }) => {
  await openShop(app);
  const whole = await app.editorText('manifests');
  await app.outlineRow('Deployment/shop-web').click();
  await app.button('One object at a time').click();
  expect(objectsIn(await app.editorText('manifests'))).toMatchObject([{ metadata: { name: 'shop-web' } }]);
  await app.preview.getByText('replicas').click();
  const line = whole.split('\n').indexOf('  replicas: 2') + 1;
  await expect(page.locator('.line-origin')).toContainText(new RegExp(`Line ${line}\\D*set byreplicas`));

  await app.type('motto', 'ripe');
  await expect(app.preview).toContainText('motto: ripe');
  await expect(app.editor('manifests').locator('.traced-printed')).toHaveCount(1);
  await expect(app.preview).not.toContainText('ConfigMap');
  expect(objectsIn(await app.copy())).toHaveLength(33);
  await app.button('Show all').click();
  await expect(app.preview).toContainText('ConfigMap');
});

test('on a phone the outline opens over the text, and a large diagram is folded', async ({ app, page }) => {
  await openShop(app);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('navigation', { name: 'Panes' }).getByRole('button', { name: 'Output' }).click();
  await app.outlineButton.click();
  await app.outlineRow('Subchart cache').click();
  await expectNoViolations(page);
  await app.outlineRow('Deployment/shop-cache').click();
  await expect(app.outline).toBeHidden();
  await expect(app.outlineButton).toBeFocused();

  await app.tab('Overview');
  await page.getByRole('button', { name: /^pages/ }).click();
  await app.button('ConfigMap 30 objects').click();
  await expectNoViolations(page);
  await app.button('ConfigMap shop-page7').click();
  await expect(app.outlineButton).toHaveText('Outline, at ConfigMap/shop-page7');
});
