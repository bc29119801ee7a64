import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { TextFile } from '../../../src/data/files.ts';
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
  /** What kOps's mock cloud answered, as `--set` arguments under the value that an addon asks for. */
  answers: Map<string, string[]>;
}

export function readTestClusters(root: string): TestCluster[] {
  return readdirSync(root).flatMap((folder) => {
    const [manifestPath, data] = [join(root, folder, 'in-v1alpha2.yaml'), join(root, folder, 'data')];
    const recorded = existsSync(data) ? readdirSync(data).map((file) => join(data, file)) : [];
    const specPath = recorded.find((path) => path.includes('cluster-completed.spec'));
    if (!specPath || !existsSync(manifestPath)) return [];
    const [manifest, spec] = [readText(manifestPath), readText(specPath)];
    const [cluster] = objectsOf(spec.text);
    const process = [`kopsVersion=${STAMPED_VERSION}`];
    if (manifest.text.includes('role: APIServer')) process.push('env.KOPS_FEATURE_FLAGS=APIServerNodes');
    if (getAt(cluster, ['spec', 'cloudProvider']) === 'hetzner') process.push('env.HCLOUD_TOKEN=REDACTED');
    const answers = new Map([
      ['awsAccountID', ['awsAccountID=123456789012', 'awsPartition=aws-test']],
      ['nodeRoles', ['nodeRoles={kops-custom-node-role}']],
      ['spec.dnsZone', [`spec.dnsZone=${getAt(cluster, ['spec', 'dnsZone'])}`]],
    ]);
    const name = String(getAt(cluster, ['metadata', 'name']));
    return { folder, name, recorded, written: [manifest], completed: [manifest, spec], process, answers };
  });
}

/** kOps names what it stores after the addon's folder and an id, with which the template's name starts. */
export function recordingOf(entry: string, { name, recorded }: TestCluster): string | undefined {
  const [folder, file = ''] = entry.split('/');
  const ids = [file.replace('.yaml.template', ''), file.replace(/-v[\d.]+\.yaml\.template/, '')];
  return recorded.find((path) => ids.some((id) => path.includes(`_${name}-addons-${folder}-${id}_`)));
}
