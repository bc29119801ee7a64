import { objectsIn } from './support/app.ts';
import { CHART, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const range = (length) => [...Array(length).keys()];

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greetings.example.org
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Greeting, plural: greetings}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
${range(400)
  .map((index) => `            field${index}: {type: string}\n`)
  .join('')}`;

const withCrd = (crd) => zipOf({ ...CHART, 'crds/greetings.yaml': crd });

test('a long schema is folded, while line numbers and copied text stay those of the whole', async ({ app, page }) => {
  await app.openFile('greeter.zip', withCrd(CRD));
  await app.expectSelected('greeter');
  await expect(app.preview).toContainText('402 lines are folded');
  const text = await app.editorText('manifests');
  expect(objectsIn(text)[0]).toEqual(objectsIn(CRD)[0]);

  const line = text.split('\n').findIndex((printed) => printed.includes('greeting: "hello"')) + 1;
  await app.preview.getByText('"hello"').click();
  await expect(page.locator('.line-origin')).toContainText(`Line ${line}set bygreeting`);
  await expect(app.editor('manifests').locator('.active-line-number')).toHaveText(String(line));

  await app.preview.getByText('402 lines are folded').click();
  await expect(app.preview).toContainText('field0: {type: string}');
});

test("an upgrade's rewrite counts lines as the manifests do", async ({ app, page }) => {
  const budget = 'apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: howdy}\n';
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'crds/greetings.yaml': CRD, 'templates/budget.yaml': budget }));
  await page.getByRole('switch', { name: 'Upgrade' }).check();
  await expect(app.problems).not.toContainText('policy/v1beta1');
  const line = (await app.editorText('manifests')).split('\n').indexOf('metadata: {name: howdy}') + 1;
  await app.tab('Changes');
  await expect(app.editor('changes')).toContainText('howdy');
  await app.editor('changes').getByText('howdy').click();
  await expect(page.locator('.modified .active-line-number')).toHaveText(String(line));
  const copied = await app.clipboardAfter(async () => {
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.press('ControlOrMeta+C');
  });
  expect(objectsIn(copied)[0]).toEqual(objectsIn(CRD)[0]);
});

test('a cut holds the whole schema, and Go to Line counts it', async ({ app, page }) => {
  await app.openFile('greeter.zip', withCrd(CRD));
  await app.preview.getByText('example.org').first().click();
  const cut = await app.clipboardAfter(async () => {
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.press('ControlOrMeta+X');
  });
  expect(objectsIn(cut)[0]).toEqual(objectsIn(CRD)[0]);

  await page.keyboard.press('Control+G');
  await expect(page.locator('.quick-input-box input')).toBeFocused();
  await page.keyboard.type('300');
  await page.keyboard.press('Enter');
  await expect(page.locator('.line-origin')).toContainText('Line 300');
  await expect(app.preview).toContainText(cut.split('\n')[299].trim());
});

test('a problem inside a folded schema opens it', async ({ app }) => {
  await app.openFile('greeter.zip', withCrd(CRD.replace('field300: {type: string}', 'field300: {type: text}')));
  await app.problems.getByRole('button', { name: /^line \d+$/ }).click();
  await expect(app.preview).toContainText('field300: {type: text}');
});

test('a long form holds only the fields near the screen, and each can be reached', async ({ app, page }) => {
  const values = `many:\n${range(1000)
    .map((index) => `  key${index}: text\n`)
    .join('')}`;
  const template = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {{- toYaml .Values.many | nindent 2 }}';
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'values.yaml': values, 'templates/config.yaml': template }));
  await app.expectSelected('greeter');
  const folded = page.locator('.fold-head [aria-expanded=false]');
  while (await folded.count()) await folded.first().click();

  await app.field('many.key0').focus();
  for (let press = 0; press < 60; press++) await page.keyboard.press('Tab', { delay: 20 });
  await expect(app.field('many.key60')).toBeFocused();

  await expect(async () => {
    await page.locator('.form-scroll').evaluate((form) => form.scrollTo(0, form.scrollHeight));
    await expect(app.field('many.key999')).toBeAttached({ timeout: 1000 });
  }).toPass();
  await expect.poll(() => page.locator('.field').count()).toBeLessThan(150);
  await expect(app.field('many.key60')).toBeFocused();

  await app.preview.getByText(/^key70$/).click();
  await page.locator('.line-origin').getByRole('button', { name: 'many.key70' }).click();
  await expect(app.field('many.key70')).toBeFocused();
  await expect(app.field('many.key70')).toBeInViewport();
});
