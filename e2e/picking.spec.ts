import { CHART, OLD_TEMPLATE, REPLICAS, ROLE, writeFolder, zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const OTHER = zipOf({ ...CHART, 'Chart.yaml': CHART['Chart.yaml'].replace('greeter', 'waver') }, 'waver/');
const CLUSTER = `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: {name: ours.example.org}
spec: {cloudProvider: aws, configBase: "s3://state/ours", subnets: [{name: a, zone: eu-west-1a}]}
`;

test('files that are picked together are all used', async ({ app }) => {
  await app.openFiles({ 'greeter.zip': zipOf(CHART), 'waver.zip': OTHER, 'prod.yaml': 'greeting: howdy', 'a.md': '' });
  await app.dialog.getByRole('button', { name: 'greeter' }).click();
  await expect(app.preview).toContainText('greeting: "howdy"');
  await expect(app.addons).toHaveCount(3);
  await expect(app.notices).toContainText('a.md was not used');

  await app.openFiles({ 'old.yml.j2': OLD_TEMPLATE, 'vars.yml': 'old_image: example.org/old:1' });
  await expect(app.preview).toContainText('image: example.org/old:1');

  const template = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ ClusterName }}\n';
  await app.openFiles({ 'name.yaml.template': template, 'cluster.yaml': CLUSTER });
  await expect(app.preview).toContainText('name: ours.example.org');
});

test('only values replace the values, and what is unclear is asked about', async ({ app }) => {
  await app.openFile('mine.yaml', `apiVersion: apps/v1\n${REPLICAS}: 3\n`);
  await expect(app.field(REPLICAS)).toHaveValue('3');
  for (const [name, text, reason] of [
    ['cluster.yaml', CLUSTER, 'only a kOps addon takes'],
    ['kustomization.yaml', 'resources: [a.yaml]\n', 'is a kustomization'],
  ]) {
    await app.openFile(name, text);
    await expect(app.notices).toContainText(reason);
  }
  await app.openFile('empty.yaml', '');
  await app.button('Keep my values').click();
  await app.openFile('compose.yaml', 'services: {web: {image: nginx}}\n');
  await expect(app.dialog).toContainText('None of its keys is a value of metrics-server');
  await app.button('Keep my values').click();
  await expect(app.field(REPLICAS)).toHaveValue('3');
  await app.openFile('unclear.yaml', `apiVersion: apps/v1\nkind: Deployment\n${REPLICAS}: 4\n`);
  await app.button('Values for metrics-server').click();
  await expect(app.field(REPLICAS)).toHaveValue('4');
  await expect(app.addons).toHaveCount(1);
});

test('a cluster manifest keeps the values that no manifest holds', async ({ app }) => {
  await app.add('kops-controller');
  await app.retype(app.field('kopsVersion'), '1.35.1');
  await app.openFile('cluster.yaml', CLUSTER);
  await expect(app.field('region')).toHaveValue('eu-west-1');
  await expect(app.field('kopsVersion')).toHaveValue('1.35.1');
});

test('what is there already is not added again unasked', async ({ app }) => {
  await app.openFile('greeter.zip', zipOf(CHART));
  await app.expectSelected('greeter');
  await app.button('Add addon').click();
  await app.dialog
    .getByRole('button', { name: /^metrics-server/ })
    .first()
    .click();
  await app.button('Go to it').click();
  await app.expectSelected('metrics-server');
  await app.openFile('again.zip', zipOf(CHART));
  await expect(app.notices).toContainText('greeter is already in this project');
  await expect(app.addons).toHaveCount(2);
  await app.button('Add another').click();
  await expect(app.addons).toHaveCount(3);
});

test("a checkout's filter takes any separator", async ({ app, page }, { outputDir }) => {
  const roles = ['metrics_server', ...'abcdefgh'].flatMap((role) =>
    Object.entries(ROLE).map(([path, text]) => [`roles/${role}/${path}`, text]),
  );
  await app.pick('Open folder…', writeFolder(`${outputDir}/checkout`, Object.fromEntries(roles)));
  await expect(app.dialog.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('metrics-server');
  await expect(app.dialog.getByRole('listitem')).toHaveText([/metrics_server/]);
});

test('an update tells of an override whose type changed, and the form keeps it in sight', async ({ app }) => {
  await app.openFile('greeter-1.zip', zipOf(CHART));
  await app.retype(app.field('greeting'), 'howdy');
  const newer = {
    'Chart.yaml': CHART['Chart.yaml'].replace('1.0.0', '2.0.0'),
    'values.yaml': CHART['values.yaml'].replace('greeting: hello', 'greeting: {text: hello, to: all}'),
    'templates/config.yaml': CHART['templates/config.yaml'].replace('.Values.greeting', '.Values.greeting.text'),
  };
  await app.openFile('greeter-2.zip', zipOf(newer));
  await expect(app.dialog).toContainText('You set greeting to a single value, but it is now a map.');
  await expect(app.dialog).toContainText('It does not render with your values');
  await app.button('Update, keeping my values').click();
  await expect(app.field('greeting.text')).toHaveValue('');
  await expect(app.field('greeting')).toHaveValue('howdy');
  await app
    .row('greeting')
    .getByRole('button', { name: /^Reset/ })
    .click();
  await expect(app.problems).toContainText('No problems');
});
