import { execFileSync } from 'node:child_process';
import { load } from 'js-yaml';
import { findBrowser } from '../scripts/browser/find.ts';
import {
  INFLATING_LINK,
  LARGEST,
  LARGEST_LINK,
  LARGEST_VALUES,
  UNOPENABLE,
  UNREADABLE_VALUES,
  UNRENDERABLE,
  UNRENDERABLE_LINKS,
} from '../scripts/limits/inputs.ts';
import { chart, configMap } from '../scripts/limits/make.ts';
import { REPLICAS, writeFolder } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test.use({ launchOptions: { executablePath: findBrowser(), args: ['--js-flags=--max-old-space-size=1024'] } });

// The conformance suite `limits` takes every input through the same engine. These take each way into the page.
const pick = (inputs, ...names) => names.map((name) => inputs[name]);

/** From the disk, since Playwright passes on no more than 50 MB from memory. */
function open(app, { name, content }) {
  return app.pick('Open files…', `${writeFolder(test.info().outputDir, { [name]: content })}/${name}`);
}

test('files past a limit are refused, and the work stays as it was', async ({ app }) => {
  await app.field(REPLICAS).fill('5');
  const files = pick(UNOPENABLE, 'a tgz that inflates', "aliases in a chart's defaults");
  const values = pick(UNREADABLE_VALUES, 'deep values', 'large values', 'host ranges', 'aliases in an inventory');
  for (const [refusal, make] of [...files, ...values.map(([refusal, make]) => [refusal, () => make()[1]])]) {
    await open(app, await make());
    await expect(app.notices).toContainText(refusal);
    await app.notices.getByRole('button', { name: 'Dismiss' }).click();
  }
  await expect(app.addons).toHaveCount(1);
  await expect(app.field(REPLICAS)).toHaveValue('5');
});

test('an addon that meets a limit says so, and leaves the others alone', async ({ app }) => {
  await app.field(REPLICAS).fill('5');
  const names = ['a macro that calls itself', 'much output from a chart', 'endless blank lines'];
  for (const [refusal, make] of pick(UNRENDERABLE, ...names)) {
    await open(app, make());
    await expect(app.problems).toContainText(refusal);
    await app.menu('Addon actions', 'Remove this addon');
    await expect(app.preview).toContainText('replicas: 5');
  }
});

test('pasted values past a limit can be undone', async ({ app, page }) => {
  await app.field(REPLICAS).fill('5');
  await app.tab('Values');
  for (const [refusal, make] of pick(UNREADABLE_VALUES, 'merge keys in variables', 'deep values', 'large values')) {
    await app.editor('values').click();
    await page.evaluate((text) => navigator.clipboard.writeText(text), make()[1].content);
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.press('ControlOrMeta+V');
    await expect(app.problems).toContainText(refusal);
    await app.button('Undo').click();
    await expect(app.problems).not.toContainText(refusal);
    await expect(app.editor('values')).toContainText(`${REPLICAS}: 5`);
  }
});

test('a link past a limit can be edited and closed, and the own work stays', async ({ app, site }) => {
  await app.field(REPLICAS).fill('5');
  await app.saved(`${REPLICAS}: 5`);
  for (const [refusal, make] of Object.values(INFLATING_LINK)) {
    await app.open(site + make());
    await expect(app.notices).toContainText(refusal);
  }
  for (const [refusal, make] of Object.values(UNRENDERABLE_LINKS)) {
    await app.open(site + make());
    await expect(app.problems).toContainText(refusal);
    await app.pasteValues(`${REPLICAS}: 6`);
    await expect(app.preview).toContainText('replicas: 6');
    await app.button('Back to my project').click();
    await expect(app.preview).toContainText('replicas: 5');
  }
});

test('the largest link, values, output and archive work', async ({ app, site }) => {
  await open(app, LARGEST_VALUES());
  await expect(app.preview).toContainText('replicas: 7');
  await app.open(site + LARGEST_LINK());
  await expect(app.button('Back to my project')).toBeVisible();
  await app.field(REPLICAS).fill('8');
  await expect(app.preview).toContainText('replicas: 8');
  for (const [make, printed] of [
    [LARGEST['output of 49 MB'], 'name: a0'],
    [LARGEST['an archive of 99 MB'], 'name: last'],
  ]) {
    await open(app, await make());
    await expect(app.preview).toContainText(printed);
    await app.menu('Addon actions', 'Remove this addon');
  }
});

test('a worker that dies in the middle of a render is replaced', async ({ app, page }) => {
  await open(app, chart(configMap('{{ .Values.a }}')));
  await expect(app.preview).toContainText('name: x');
  for (const worker of page.workers().filter((found) => found.url().includes('engine'))) {
    await worker.evaluate(() => {
      self.postMessage = () => reportError(new Error('the worker dies'));
    });
  }
  await app.field('a').fill('lost');
  await expect(app.problems).toContainText('stopped unexpectedly');
  await expect(app.field('a')).toHaveValue('lost');
  await app.field('a').fill('again');
  await expect(app.preview).toContainText('name: again');
});

test("JavaScript's own names are ordinary keys in the form, the values, a link and a zip", async ({
  app,
  openElsewhere,
}) => {
  const template = `${configMap('a')}data:\n  all: {{ toJson .Values | quote }}\n`;
  await open(app, chart(template, { 'values.yaml': '__proto__:\n  inner: a\nconstructor: b\ntoString: c\n' }));
  await app.field('__proto__.inner').fill('one');
  await app.field('constructor').fill('two');
  const overrides = '{"__proto__":{"inner":"one"},"constructor":"two"}';
  expect(await app.page.evaluate(() => 'inner' in {})).toBe(false);

  const other = await openElsewhere(await app.share());
  await other.addons.last().click();
  await expect(other.field('toString')).toHaveValue('c');
  const { files, objects, bytes } = await other.download();
  expect(JSON.stringify(load(files.get('values/big/values.yaml')))).toBe(overrides);
  expect(objects).toContainEqual(
    expect.objectContaining({ data: { all: overrides.replace(/}$/, ',"toString":"c"}') } }),
  );
  await open(other, { name: 'bundle.zip', content: bytes });
  await expect(other.page).toHaveURL(/opened-bundle/);
  await other.addons.last().click();
  await other.tab('Values');
  expect(JSON.stringify(load(await other.editorText('values')))).toBe(overrides);
});

test('names from a chart stay text in zip paths and in commands', async ({ app }) => {
  const odd = `it's $(echo run) <b>`;
  const role = `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: "..\\\\..\\\\${odd}"\n`;
  await open(app, chart(role, { 'Chart.yaml': `apiVersion: v2\nname: "${odd}"\nversion: 1.0.0\n` }));
  await expect(app.preview).toContainText('ClusterRole');
  await expect(app.page.locator('#root b')).toHaveCount(0);
  const paths = [...(await app.download()).files.keys()];
  expect(paths.filter((path) => !/^(\.?\w[\w.-]*(\/|$))+$/.test(path))).toEqual([]);

  const command = await app.clipboardAfter(() => app.menu('More exports', 'Helm command'));
  const words = execFileSync('sh', ['-c', `helm() { printf '%s\\n' "$@"; }; ${command}`], { encoding: 'utf8' });
  expect(words.split('\n')).toEqual(command.split(' ').slice(1).concat(''));
  expect(paths).toContain(`${words.split('\n')[3].slice(2)}/Chart.yaml`);
});
