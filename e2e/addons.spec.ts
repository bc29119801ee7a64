import { dump } from 'js-yaml';
import { objectsIn } from './support/app.ts';
import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const ADDONS = [
  { id: 'metrics-server', field: RESOLUTION, good: '45s', shows: '--metric-resolution=45s', bad: '45', says: '45s' },
  {
    id: 'cluster-autoscaler',
    field: 'awsRegion',
    good: 'eu-north-1',
    shows: 'eu-north-1',
    bad: 'EU North',
    says: 'eu-north',
    samples: 2,
  },
  {
    id: 'dnsmasq-autoscaler',
    field: 'dnsmasq_nodes_per_replica',
    good: '37',
    shows: '37',
    bad: 'many',
    says: /number/,
  },
  {
    id: 'netchecker',
    field: 'netchecker_agent_memory_limit',
    good: '321Mi',
    shows: '321Mi',
    bad: '512mb',
    says: '512Mi',
  },
  {
    id: 'kops-controller',
    field: 'metadata.name',
    good: 'production.example.org',
    shows: 'production',
    bad: 'Prod!',
    says: 'not a valid',
    samples: 2,
  },
];

const byIdentity = (objects) =>
  Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));

for (const { id, field, good, shows, bad, says, samples = 0 } of ADDONS) {
  test(`${id} is edited, checked, downloaded, copied and shared`, async ({ app, openElsewhere }) => {
    await app.menu('Addon actions', 'Remove this addon');
    await app.add(id);
    await expect(app.problems.getByRole('status')).toHaveText(samples ? `${samples} warnings` : 'No problems');
    await expect(app.problems.getByText('sample-value')).toHaveCount(samples);

    await app.field(field).fill(bad);
    await expect(app.field(field)).toHaveAttribute('aria-invalid', 'true');
    await expect(app.field(field)).toHaveAccessibleDescription(new RegExp(says));
    await expect(app.problems).toContainText(says);

    await app.field(field).fill(good);
    await expect(app.field(field)).not.toHaveAttribute('aria-invalid');
    await expect(app.preview).toContainText(shows);

    const previewed = await app.editorText('manifests');
    const objects = byIdentity(objectsIn(previewed));
    expect(Object.keys(objects).length).toBeGreaterThan(3);
    expect(byIdentity(objectsIn(await app.copy()))).toEqual(objects);
    expect(byIdentity((await app.download()).objects)).toEqual(objects);

    const visitor = await openElsewhere(await app.share());
    expect(await visitor.editorText('manifests')).toBe(previewed);
  });
}

test('an edit keeps the scroll position of the preview', async ({ app, page }) => {
  await app.outlineButton.click();
  await expect(page.getByRole('searchbox', { name: 'Search objects' })).toBeFocused();
  await app.field(REPLICAS).focus();
  await expect(app.preview).toContainText('replicas: 1');
  // A click would take the focus from the field.
  await app.outlineRow('Service/metrics-server').dispatchEvent('click');
  await expect(app.preview).toContainText('kind: Service');
  const offset = () =>
    app
      .editor('manifests')
      .locator('.lines-content')
      .evaluate(({ style }) => style.top);
  const before = await offset();
  expect(before).not.toBe('0px');
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('3');
  await expect(app.outline).toContainText('PodDisruptionBudget');
  await expect(app.field(REPLICAS)).toBeFocused();
  expect(await offset()).toBe(before);
});

test('images follow the target version', async ({ app, page }) => {
  expect(await app.copy()).toContain('metrics-server:v0.9');
  await page.getByRole('combobox', { name: 'Kubernetes version' }).selectOption('1.27');
  expect(await app.copy()).toContain('metrics-server:v0.7');
});

test('the form shows only the fields of the chosen provider', async ({ app }) => {
  await app.add('cluster-autoscaler');
  await expect(app.field('awsRegion')).toBeVisible();
  await app.field('cloudProvider').selectOption('azure');
  await expect(app.field('azureResourceGroup')).toBeVisible();
  await expect(app.field('awsRegion')).toBeHidden();
});

test('several addons leave in one zip', async ({ app }) => {
  await app.add('netchecker');
  const all = objectsIn(await app.clipboardAfter(() => app.menu('More exports', 'Copy all addons')));
  expect(Object.keys(byIdentity(all))).toEqual(
    expect.arrayContaining(['Deployment/metrics-server', 'Service/netchecker-service']),
  );
  expect(byIdentity((await app.download()).objects)).toEqual(byIdentity(all));
});

test('a download with errors asks first', async ({ app }) => {
  await app.field(RESOLUTION).fill('5s');
  await app.button('Download').click();
  await expect(app.dialog).toContainText('Download with 1 error?');
  await app.button('Go to the first error').click();
  await expect(app.field(RESOLUTION)).toBeFocused();
  await app.button('Download').click();
  expect((await app.downloadAfter(() => app.button('Download anyway').click())).length).toBeGreaterThan(1000);
});

test('the priority expander asks for priorities, and gets them in one click', async ({ app }) => {
  await app.add('cluster-autoscaler');
  await app.field('extraArgs.expander').fill('priority');
  await app.row('expanderPriorities').getByRole('button', { name: 'Use the suggested value' }).click();
  await expect(app.problems).not.toContainText('priorities');
  expect(await app.copy()).toContain('cluster-autoscaler-priority-expander');
});

test('a gossip cluster’s manifest fills the kOps form, and offers its Kubernetes version', async ({ app, page }) => {
  const spec = {
    cloudProvider: 'aws',
    configBase: 's3://state/ours.k8s.local',
    kubernetesVersion: '1.32.1',
    subnets: [{ name: 'a', zone: 'eu-west-1a' }],
  };
  const cluster = { apiVersion: 'kops.k8s.io/v1alpha2', kind: 'Cluster', metadata: { name: 'ours.k8s.local' }, spec };
  await app.add('kops-controller');
  await app.pick('Open a cluster manifest…', {
    name: 'cluster.yaml',
    mimeType: 'text/yaml',
    buffer: Buffer.from(dump(cluster)),
  });
  await expect(app.field('region')).toHaveValue('eu-west-1');
  await app.problems.getByRole('button', { name: 'Target 1.32' }).click();
  await expect(page.getByRole('combobox', { name: 'Kubernetes version' })).toHaveValue('1.32');
  expect(objectsIn(await app.copy()).filter(({ kind }) => kind === 'Service')).toHaveLength(2);
});
