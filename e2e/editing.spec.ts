import { objectsIn } from './support/app.ts';
import { CHART, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const ROLE_ARN = 'rbac.serviceAccount.annotations.eks\\.amazonaws\\.com/role-arn';
const typeRow = async ({ keyboard }, key, value) => {
  await keyboard.type(key);
  await keyboard.press('Tab');
  await keyboard.type(value);
};
const copyValues = async (app) => {
  await app.tab('Values');
  const text = await app.editorText('values');
  await app.tab('Form');
  return text;
};

test('retyping a text, a number and a key, and a switch clicked twice, change only their own bytes', async ({
  app,
}) => {
  const text = (name, replicas, key) =>
    [
      '# Production',
      'autoDiscovery: # by tag',
      '  # Ask the platform team.',
      `  clusterName: "${name}"   # since March`,
      `replicaCount: ${replicas} # for the zones`,
      'hostNetwork: yes',
      '',
      'podLabels:',
      `  ${key}: core # who pays`,
      '  tier: web',
      '# The end.',
      '',
    ].join('\r\n');
  await app.add('cluster-autoscaler');
  await app.pasteValues(text('prod', 2, 'team'));
  await app.tab('Form');
  await app.retype(app.field('autoDiscovery.clusterName'), '');
  await app.button('Changed 3').click();
  await app.retype(app.field('replicaCount'), '13');
  await app.field('hostNetwork').click();
  await app.button('Changed 2').click();
  await app.retype(app.field('autoDiscovery.clusterName'), 'live');
  await app.search('host network');
  await app.field('hostNetwork').click();
  await app.search('podLabels');
  await app.retype(app.page.getByRole('textbox', { name: 'Pod labels 1, key' }), 'tiers');
  expect(await copyValues(app)).toBe(text('live', 13, 'tiers').replace('yes', 'true'));
});

test('a switch shows what the program does while it is unset', async ({ app }) => {
  await app.add('cluster-autoscaler');
  await app.search('keep nodes');
  const keep = app.field('extraArgs.skip-nodes-with-system-pods');
  await expect(keep).toBeChecked();
  await keep.click();
  expect(await app.copy()).toContain('--skip-nodes-with-system-pods=false');
  await keep.click();
  expect(await app.copy()).not.toContain('--skip-nodes');
  await app.add('kops-controller');
  await app.search('kube-proxy');
  await expect(app.field('spec.kubeProxy.enabled')).toBeChecked();
});

test('an emptied field is unset, and says so where a default returns', async ({ app, page }) => {
  await app.add('cluster-autoscaler');
  for (const name of ['extraArgs.scale-down-unneeded-time', 'extraArgs.expander', ROLE_ARN]) {
    await app.search(name);
    await app.retype(app.field(name), '5m');
    await app.retype(app.field(name), '');
  }
  await app.search('most nodes');
  await app.retype(app.field('extraArgs.max-nodes-total'), '9');
  await app.row('extraArgs.max-nodes-total').hover();
  await expect(app.row('extraArgs.max-nodes-total').getByText('set null')).toHaveCount(0);
  expect(await app.copy()).not.toMatch(/unneeded-time|expander=|role-arn/);

  await app.search('');
  await app.retype(app.field('awsRegion'), '');
  await expect(app.row('awsRegion')).toContainText('back at its default');
  await page.keyboard.press('Shift+Tab');
  await expect(app.field('awsRegion')).toHaveValue('us-east-1');
  await app.button('Use an empty text').click();
  expect(await copyValues(app)).toContain('awsRegion: ""');
});

test('a row that cannot be applied is a problem at its key, and outlasts a change of tab', async ({ app, page }) => {
  await app.openFile('greeter.zip', zipOf(CHART));
  const key = page.getByRole('textbox', { name: 'Annotations 2, key' });
  await app.button('Add to Annotations').click();
  await typeRow(page, 'team', 'other');
  await app.tab('Values');
  await app.problems.getByRole('button', { name: /"team" twice/ }).click();
  await expect(key).toBeFocused();
  await app.retype(key, '');
  await expect(app.problems).toContainText('has no key');
  await page.keyboard.type('a b');
  await expect(app.problems).toContainText('is not an annotation key');
  await expect(page.getByRole('textbox', { name: 'Annotations 2, value' })).not.toHaveAttribute('aria-invalid');
  await expect(key).toHaveAttribute('aria-invalid', 'true');
  await app.retype(key, 'owner');
  await expect(app.problems).toContainText('No problems');
  expect(objectsIn(await app.copy())[0].metadata.annotations).toEqual({ team: 'core', owner: 'other' });
});

test('a row does not overwrite the field that its key has', async ({ app, page }) => {
  await app.add('cluster-autoscaler');
  await app.retype(app.field('extraArgs.expander'), 'random');
  await app.search('any flag');
  await app.button('Add to Flags').click();
  await typeRow(page, 'expander', 'price');
  await app.tab('Values');
  await app.problems.getByRole('button', { name: /has a field of its own/ }).click();
  await expect(page.getByRole('textbox', { name: 'Flags 3, key' })).toBeFocused();
  expect(objectsIn(await copyValues(app))[0].extraArgs).toEqual({ expander: 'random' });
});

test('a bad namespace or release name is told at its input, and a click on the problem leads there', async ({
  app,
  page,
}) => {
  await app.openFile('greeter.zip', zipOf(CHART));
  await app.expectSelected('greeter');
  for (const name of ['--namespace', '--release']) {
    await app.retype(app.field(name), 'A_b');
    await expect(app.row(name)).toContainText('"A_b"');
    await app.search('api versions');
    await expect(app.field('--api-versions')).toBeVisible();
    await expect(page.getByText('No field matches')).toBeHidden();
    await app.problems.getByRole('listitem').first().getByRole('button', { name: /"A_b"/ }).click();
    await expect(app.field(name)).toBeFocused();
    await app.retype(app.field(name), '');
  }
});

test('broken YAML is in the list until the field is reset or the addon removed', async ({ app }) => {
  const affinity = app.field('metrics_server_extra_affinity');
  const breakIt = async () => {
    await app.search('extra_affinity');
    await app.retype(affinity, '[a');
    await expect(app.problems).toContainText('is not applied yet');
  };
  await breakIt();
  await app.button('Reset Extra affinity').click();
  await expect(affinity).toHaveValue('');
  await expect(app.problems).toContainText('No problems');
  await breakIt();
  await app.menu('Addon actions', 'Remove this addon');
  await app.page
    .getByRole('button', { name: /^metrics-server/ })
    .first()
    .click();
  await expect(app.problems).toContainText('No problems');
});

test('samples warn until they are replaced, and a hidden override that prints can be removed', async ({
  app,
  page,
}) => {
  await app.add('cluster-autoscaler');
  await expect(app.row('autoDiscovery.clusterName')).toContainText('is the sample my-cluster');
  await app.retype(app.field('autoDiscovery.clusterName'), 'prod');
  await app.retype(app.field(ROLE_ARN), 'arn:aws:iam::123456789012:role/a');
  await expect(app.problems).toContainText('No problems');
  await app.button('Add to Node groups').click();
  await expect(page.locator('.row.card label')).toHaveText(['Name', 'Min', 'Max']);

  await app.field('cloudProvider').selectOption({ label: 'Microsoft Azure' });
  await app.row(ROLE_ARN).getByRole('button', { name: 'Remove it' }).click();
  await expect(app.field(ROLE_ARN)).toBeHidden();
  await expect(page.locator('body')).not.toBeFocused();
  expect(await app.copy()).not.toContain('role-arn');
});

test('a limit below its request is marked at both', async ({ app }) => {
  const template = `apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
    - name: a
      image: a:1
      resources: {{- toYaml .Values.resources | nindent 8 }}
`;
  const values = 'resources: {requests: {cpu: 200m}}';
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'values.yaml': values, 'templates/config.yaml': template }));
  await app.retype(app.field('resources.limits.cpu'), '100m');
  await expect(app.field('resources.requests.cpu')).toHaveAttribute('aria-invalid', 'true');
  await expect(app.field('resources.limits.cpu')).toHaveAttribute('aria-invalid', 'true');
});

test('a quick fix gives a value that works, and keeps the focus', async ({ app }) => {
  await app.add('cluster-autoscaler');
  const threshold = 'extraArgs.scale-down-utilization-threshold';
  await app.search('idle threshold');
  await app.retype(app.field(threshold), '60%');
  await app.row(threshold).getByRole('button', { name: 'Use 0.6' }).click();
  await expect(app.field(threshold)).toBeFocused();
  expect(await app.copy()).toContain('threshold=0.6');
});

test('search finds a hidden field with its switch, and a key inside a map, which takes any other', async ({
  app,
  page,
}) => {
  await page.keyboard.type('/requests_cpu');
  await app.row('metrics_server_requests_cpu').getByRole('button', { name: 'Grow with the cluster' }).click();
  await expect(app.field('metrics_server_resizer')).toBeFocused();

  const values = `${CHART['values.yaml']}configs:\n  cm: {timeout.reconciliation: 120s, exec.enabled: false}\n  tls: {create: true}\n`;
  await app.openFile('greeter.zip', zipOf({ ...CHART, 'values.yaml': values }));
  await app.expectSelected('greeter');
  await page.getByRole('searchbox').click();
  await page.keyboard.type('timeout.reconciliation');
  await expect(app.field('configs.cm.exec\\.enabled')).toBeHidden();
  await app.retype(app.field('configs.cm.timeout\\.reconciliation'), '60s');
  await app.search('tls');
  await app.button('Add a key to configs.tls').click();
  await typeRow(page, 'a.io/b', 'c');
  expect(objectsIn(await copyValues(app))).toEqual([
    { configs: { cm: { 'timeout.reconciliation': '60s' }, tls: { 'a.io/b': 'c' } } },
  ]);
});
