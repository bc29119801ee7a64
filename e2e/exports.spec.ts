import { objectsIn } from './support/app.ts';
import { CHART, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const hook = (name, events) => `apiVersion: v1
kind: ServiceAccount
metadata:
  name: ${name}
  annotations: {helm.sh/hook: ${events}}
`;
const configMap = (text) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shared}\ndata: {from: ${text}}\n`;

async function retype(app, name, text) {
  await app.field(name).click();
  await app.page.keyboard.press('ControlOrMeta+A');
  await app.page.keyboard.type(text);
}

test('Copy and Download leave out the hooks that an install does not run, and say so', async ({ app }) => {
  const hooks = `${hook('setup', 'pre-install')}---\n${hook('wipe', 'pre-delete')}`;
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'templates/hooks.yaml': hooks }));
  await app.expectSelected('greeter');

  expect(objectsIn(await app.copy()).map(({ metadata }) => metadata.name)).toEqual(['setup', 'greeter']);
  await expect(app.notices).toContainText('Copied 2 objects.');
  await expect(app.notices).toContainText('ServiceAccount/wipe (pre-delete)');

  const { files } = await app.download();
  expect([...files.keys()].filter((path) => /setup|wipe/.test(path))).toEqual([
    'manifests/greeter/30-serviceaccount-setup.yaml',
  ]);
  await expect(app.notices).toContainText('run sh apply.sh');
  await expect(app.notices).toContainText('ServiceAccount/wipe (pre-delete)');
});

test('Download asks where two addons define one object, and Copy counts it once', async ({ app }) => {
  for (const name of ['first', 'second']) {
    await app.openFile(`${name}.yaml`, configMap(name));
    await app.expectSelected(name);
  }
  const copied = objectsIn(await app.clipboardAfter(() => app.menu('More exports', 'Copy all addons')));
  expect(copied.filter(({ metadata }) => metadata.name === 'shared')).toMatchObject([{ data: { from: 'second' } }]);
  await expect(app.notices).toContainText(`Copied ${copied.length} object`);

  await app.button('Download').click();
  await expect(app.dialog).toContainText('Download with 1 object defined twice?');
  await expect(app.dialog).toContainText('ConfigMap/shared');
  await app.downloadAfter(() => app.button('Download anyway').click());
  await expect(app.notices).toContainText('ConfigMap/shared (from second)');
});

test('every way out mentions open errors and missing secrets', async ({ app, openElsewhere }) => {
  const secret =
    'apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {a: {{ quote .Values.password }}}\n';
  const files = {
    'values.yaml': `${CHART['values.yaml']}password: ""\n`,
    'templates/secret.yaml': secret,
    'templates/wrong.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Not_A_Name}\n',
  };
  await app.openFile('greeter.zip', zipOf({ ...CHART, ...files }));
  await app.expectSelected('greeter');
  await retype(app, 'password', 'hunter2');
  const receiver = await openElsewhere(await app.share());
  await receiver.expectSelected('greeter');

  const ways = {
    'Link copied': () => receiver.button('Share').click(),
    'Copied 3 objects': () => receiver.button('Copy').click(),
    'Copied Secret/login': () => receiver.menu('More exports', 'Copy one object'),
    'Copied the overrides': () => receiver.menu('More exports', 'Copy the values'),
    'Saved the overrides': () => receiver.menu('More exports', 'Save the values'),
    'Copied the Helm command': () => receiver.menu('More exports', 'Helm command'),
  };
  for (const [text, leave] of Object.entries(ways)) {
    await leave();
    const notice = receiver.notices.locator('.notice', { hasText: text });
    await expect(notice).toContainText('1 error is still open');
    await expect(notice).toContainText('1 secret is missing: password');
  }
});

test('the Helm command gives the reason while the render fails', async ({ app }) => {
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'values.yaml': CHART['values.yaml'].replace('hello', '""') }));
  await app.expectSelected('greeter');
  await app.menu('More exports', 'Helm command');
  await expect(app.notices.getByRole('alert')).toContainText('a greeting is needed');
});
