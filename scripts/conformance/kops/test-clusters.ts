import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { TextFile } from '../../../src/data/files.ts';
import type { JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { objectsOf, readText, STAMPED_VERSION } from './objects.ts';

/** A cluster of kOps's integration tests. */
export interface TestCluster {
  folder: string;
  name: string;
  /** The paths of what kOps wrote for it. */
  recorded: string[];
  /** The manifest as a user wrote it. */
  written: TextFile[];
  /** The same, followed by the spec that kOps completed. */
  completed: TextFile[];
  /** How kOps itself was set up in the test, as `--set` arguments. */
  process: string[];
  /** What kOps's mock cloud answered and what kOps made itself, under the value that an addon asks for. */
  answers: Map<string, JsonObject>;
}

export function readTestClusters(root: string, version = STAMPED_VERSION): TestCluster[] {
  return readdirSync(root).flatMap((folder) => {
    const data = join(root, folder, 'data');
    const recorded = existsSync(data) ? readdirSync(data).map((file) => join(data, file)) : [];
    const specPath = recorded.find((path) => path.includes('cluster-completed.spec'));
    if (!specPath) return [];
    const manifestPath = ['v1alpha2', 'v1alpha3'].map((api) => join(root, folder, `in-${api}.yaml`)).find(existsSync);
    if (!manifestPath) throw new Error(`${folder} has recordings and no manifest`);
    const [manifest, spec] = [readText(manifestPath), readText(specPath)];
    const [cluster] = objectsOf(spec.text);
    const process = [`kopsVersion=${version}`];
    if (manifest.text.includes('role: APIServer')) process.push('env.KOPS_FEATURE_FLAGS=APIServerNodes');
    if (getAt(cluster, ['spec', 'cloudProvider']) === 'hetzner') process.push('env.HCLOUD_TOKEN=REDACTED');
    const scripts = bootScripts(recorded);
    const answers = new Map<string, JsonObject>([
      ['awsAccountID', { awsAccountID: '123456789012', awsPartition: 'aws-test' }],
      ['nodeRoles', { nodeRoles: ['kops-custom-node-role'] }],
      ['spec.dnsZone', { spec: { dnsZone: getAt(cluster, ['spec', 'dnsZone']) ?? null } }],
      ['userData', { userData: Object.fromEntries(scripts) }],
      ['rootDevice', { rootDevice: Object.fromEntries(scripts.map(([group]) => [group, '/dev/xvda'])) }],
      // The tests write Terraform, and so no key exists at Hetzner that could have an id.
      ['functions.HCLOUD_SSH_KEY', { functions: { HCLOUD_SSH_KEY: '' } }],
    ]);
    const name = String(getAt(cluster, ['metadata', 'name']));
    return { folder, name, recorded, written: [manifest], completed: [manifest, spec], process, answers };
  });
}

/** By instance group. kOps records each in a file of its own, apart from the addons. */
function bootScripts(recorded: string[]): [string, string][] {
  return recorded.flatMap((path): [string, string][] => {
    const group = /(?:hcloud_server_|_nodeupscript-)(.+)_(?:user_data|content)$/.exec(path)?.[1];
    return group ? [[group, readText(path).text]] : [];
  });
}

/** kOps names what it stores after the addon's folder and an id, with which the template's name starts. */
export function recordingOf(entry: string, { name, recorded }: TestCluster): string | undefined {
  const [folder, file = ''] = entry.split('/');
  const ids = [file.replace('.yaml.template', ''), file.replace(/-v[\d.]+\.yaml\.template/, '')];
  return recorded.find((path) => ids.some((id) => path.includes(`_${name}-addons-${folder}-${id}_`)));
}
