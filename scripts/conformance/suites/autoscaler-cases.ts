import { deepStrictEqual, match, ok } from 'node:assert';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getKey, type Json } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { withValue } from '../../../src/data/update.ts';
import { runOurs } from '../helm/compare.ts';
import { objectsOf } from '../kops/objects.ts';
import { type Suite, sharedPath } from '../suite.ts';

const CHART = join(import.meta.dirname, '../../../src/addons/cluster-autoscaler');
const POD = ['spec', 'template', 'spec'];
const CONTAINER = [...POD, 'containers', 0];

/** Where the public chart is at fault: one of its flags, and what the built-in has in its place. */
const MENDED_FLAGS = new Map([
  [
    'clusterapi-namespace-only',
    ['--namespace=demo', '--namespace=demo', '--node-group-auto-discovery=clusterapi:namespace=fleet'],
  ],
  [
    'oci',
    ['--nodes=1:3:large', '--nodes=1:3:large', '--cloud-config=/etc/oci/config', '--balance-similar-node-groups'],
  ],
  ['large-number', ['--max-nodes-total=1e+06', '--max-nodes-total=1000000']],
]);

const deploymentIn = (text: string): Json | undefined =>
  objectsOf(text).find((each) => getKey(each, 'kind') === 'Deployment');

function compared(deployment: Json | undefined): (Json | undefined)[] {
  return [['metadata', 'name'], ['spec', 'selector'], POD].map((path) => getAt(deployment, path));
}

function mend(deployment: Json, name: string): Json {
  const [faulty, ...mended] = MENDED_FLAGS.get(name) ?? [];
  const flags = (getAt(deployment, [...CONTAINER, 'command']) as string[]).flatMap((flag) =>
    flag === faulty ? mended : flag,
  );
  const image = String(getAt(deployment, [...CONTAINER, 'image'])).replace(':v1.31.0', ':v1.31.5');
  return withValue(withValue(deployment, [...CONTAINER, 'command'], flags), [...CONTAINER, 'image'], image);
}

function checkCase(folder: string, name: string): void {
  const ours = runOurs({ chart: CHART, valuesFiles: [join(folder, 'values.yaml')], kubeVersion: '1.31.0' });
  const text = ours.error === undefined ? ours.text : '';
  if (name === 'nothing-to-scale') {
    match(ours.error ?? '', /nothing to scale/);
  } else if (name === 'quote-in-env') {
    const variables = getAt(deploymentIn(text), [...CONTAINER, 'env']) as Json[];
    deepStrictEqual(variables.at(-1), { name: 'HCLOUD_CLUSTER_CONFIG', value: '{"a":"b"}' });
  } else if (existsSync(join(folder, 'error.txt'))) {
    match(ours.error ?? '', /\b(key|mountPath)\b/);
  } else {
    ok(text, ours.error);
    const recorded = deploymentIn(readFileSync(join(folder, 'expected.yaml'), 'utf8')) ?? null;
    deepStrictEqual(compared(deploymentIn(text)), compared(mend(recorded, name)));
  }
}

export const suite: Suite = {
  name: "cluster-autoscaler: the built-in's Deployment against the public chart's recorded cases",
  tools: [],
  async run(report) {
    const cases = sharedPath('cases', 'cluster-autoscaler');
    if (!cases) return report.skip('the suite', 'needs the cases');
    for (const name of readdirSync(cases)) await report.check(name, () => checkCase(join(cases, name), name));
  },
};
