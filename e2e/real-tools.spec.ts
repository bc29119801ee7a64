import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { corpusPath, hasTool, lacks, sharedPath } from '../scripts/conformance/suite.ts';
import { App } from './support/app.ts';
import { CHART, ROLE, writeFolder } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

test('Ansible prints the previewed bytes from the exported values', async ({ app, page }, { outputDir }) => {
  test.skip(lacks(hasTool('ansible-playbook')), 'ansible-playbook is not on PATH');
  await app.pick('Open folder…', writeFolder(`${outputDir}/roles/greeter`, ROLE));
  await app.expectSelected('greeter');
  const inventory = writeFolder(`${outputDir}/inventory`, {
    'hosts.ini': '[kube_control_plane]\nnode1\nnode2\n\n[k8s_cluster:children]\nkube_control_plane\n',
    'group_vars/k8s_cluster/zone.yml': 'greeter_zone: north\n',
  });
  const chooser = page.waitForEvent('filechooser');
  await app.menu('Addon actions', 'Open an inventory');
  await (await chooser).setFiles(inventory);
  await expect(app.preview).toContainText('node1,node2');
  await app.field('greeter_text').fill('no');
  await expect(app.preview).toContainText('no-config');
  const previewed = await app.editorText('manifests');

  writeFileSync(
    `${inventory}/group_vars/k8s_cluster/zone.yml`,
    await app.downloadAfter(() => app.menu('More exports', 'Save the values')),
  );
  const task = { template: { src: 'roles/greeter/templates/config.yml.j2', dest: `${outputDir}/printed.yml` } };
  const play = { hosts: 'node1', connection: 'local', gather_facts: false, roles: ['greeter'], tasks: [task] };
  writeFileSync(`${outputDir}/play.yml`, JSON.stringify([play]));
  run(
    outputDir,
    'ansible-playbook',
    '-i',
    'inventory/hosts.ini',
    '-e',
    'ansible_python_interpreter={{ansible_playbook_python}}',
    'play.yml',
  );
  expect(previewed.replace(/^---\n# Source: .*\n/, '')).toBe(readFileSync(`${outputDir}/printed.yml`, 'utf8'));
});

test('addonsmith serve opens its source in the app', async ({ page, guard }, { outputDir }) => {
  const server = spawn(process.execPath, [
    'dist/cli/addonsmith.js',
    'serve',
    writeFolder(outputDir, CHART),
    '--port',
    '0',
  ]);
  try {
    const [url] = /http:\S+/.exec((await once(server.stdout, 'data')).join(''));
    guard.origins.push(new URL(url).origin);
    const app = await new App(page).open(url);
    await app.field('greeting').fill('howdy');
    await page.reload();
    await expect(app.preview).toContainText('greeting: "howdy"');
  } finally {
    server.kill();
  }
});

for (const [original, values, field, typed] of [
  ['metrics-server-deployment.yaml.j2', 'metrics-server/defaults', 'metrics_server_metric_resolution', '77s'],
  ['dnsmasq-autoscaler.yml.j2', 'dnsmasq-autoscaler/defaults', 'dnsmasq_nodes_per_replica', '77'],
  ['netchecker-agent-hostnet-ds.yml.j2', 'netchecker/defaults', 'agent_report_interval', '77'],
  ['kops-controller.yaml.template', 'kops-controller-1.24/minimal', 'metadata.name', 'typedname'],
]) {
  test(`the upstream template ${original} gets a form and a live preview`, async ({ app }) => {
    test.skip(lacks(sharedPath('originals')), 'the upstream templates are not beside the checkout');
    await app.pick('Open files…', sharedPath('originals', original));
    await app.expectSelected(original.split('.')[0]);
    await app.pick('Open files…', sharedPath('cases', values, 'values.yaml'));
    await expect(app.notices).toContainText('now come from');
    await app.search(field);
    await app.field(field).fill(typed);
    await expect(app.preview).toContainText(typed);
  });
}

test('the upstream cluster-autoscaler chart gets a form and a live preview', async ({ app }) => {
  const chart = corpusPath('cluster-autoscaler-9.43.2');
  test.skip(lacks(chart), 'the chart is not under ADDONSMITH_CORPUS');
  await app.pick('Open folder…', chart);
  await app.expectSelected('cluster-autoscaler');
  await app.search('clusterName');
  await app.field('autoDiscovery.clusterName').fill('typed-name');
  await expect(app.preview).toContainText('typed-name');
});
