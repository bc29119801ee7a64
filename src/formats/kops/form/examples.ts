import type { Json } from '../../../data/json.ts';
import type { Reach } from '../reach.ts';
import type { Key } from '../spec/layout.ts';

const NAME = 'my-cluster.example.com';

/** For each cloud: a word in the names of its addons, a region, a zone and the scheme of its state store. */
const CLOUDS = [
  { cloud: 'aws', word: 'aws', region: 'us-east-1', zone: 'us-east-1a', scheme: 's3' },
  { cloud: 'gce', word: 'gcp', region: 'us-east1', zone: 'us-east1-b', scheme: 'gs' },
  { cloud: 'azure', word: 'azure', region: 'eastus', zone: 'eastus-1', scheme: 'azureblob' },
  { cloud: 'hetzner', word: 'hcloud', region: 'eu-central', zone: 'fsn1', scheme: 's3' },
  { cloud: 'openstack', word: 'openstack', region: 'region-one', zone: 'nova', scheme: 'swift' },
  { cloud: 'scaleway', word: 'scaleway', region: 'fr-par', zone: 'fr-par-1', scheme: 'scw' },
] as const;

/** A made-up cluster, so that a template shows something before the user has described theirs. */
export function exampleValues({ keys, clouds }: Reach, addonName: string): Map<Key, Json> {
  const { cloud, region, zone, scheme } =
    CLOUDS.find((each) => clouds.has(each.cloud) || addonName.includes(each.word)) ?? CLOUDS[0];
  const groupWith = (group: Record<string, Json>): Json =>
    Object.fromEntries(Object.entries(group).filter(([key]) => keys.has(`instanceGroups.${key}`)));
  const examples: [Key, Json][] = [
    ['metadata.name', NAME],
    ['spec.cloudProvider', cloud],
    ['region', region],
    ['spec.configBase', `${scheme}://my-state-store/${NAME}`],
    ['spec.dnsZone', 'example.com'],
    ['spec.subnets', [{ name: zone, zone }]],
  ];
  if (cloud === 'aws') examples.push(['awsAccountID', '111122223333']);
  if (cloud === 'gce') examples.push(['spec.project', 'my-project']);
  const reached = new Map(examples.filter(([key]) => keys.has(key)));
  if (!keys.has('instanceGroups.name')) return reached;
  return reached.set('instanceGroups', [
    groupWith({ name: 'control-plane', role: 'Master', minSize: 1, maxSize: 1, subnets: [zone] }),
    groupWith({ name: 'nodes', role: 'Node', minSize: 1, maxSize: 5, subnets: [zone] }),
  ]);
}
