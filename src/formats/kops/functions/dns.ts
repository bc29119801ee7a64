import { type Cluster, fact, missing, textOf } from '../cluster.ts';
import { cloud, clusterName, isIPv6, project, publishesDns, region, usesGossip } from '../facts.ts';
import { argv, computed, type KopsFuncs } from './define.ts';

const GOSSIP = 'spec.dnsControllerGossipConfig';
const GOSSIP_SETTINGS = ['protocol', 'listen', 'secret', 'seed'];
const WATCH_INGRESS = 'spec.externalDns.watchIngress';
const WATCH_NAMESPACE = 'spec.externalDns.watchNamespace';

const CONTROLLER_BACKENDS = {
  aws: 'aws-route53',
  gce: 'google-clouddns',
  digitalocean: 'digitalocean',
  openstack: 'openstack-designate',
  scaleway: 'scaleway',
};
const EXTERNAL_BACKENDS = { aws: 'aws', gce: 'google', openstack: 'designate' };

function backendOf(cluster: Cluster, backends: Record<string, string>): string {
  const name = cloud.of(cluster);
  const backend = new Map(Object.entries(backends)).get(name);
  if (!backend)
    throw missing(['spec', 'cloudProvider'], `this addon has no DNS service for the cloud provider ${name}`);
  return backend;
}

const zone = fact([publishesDns, 'spec.dnsZone'], (cluster) =>
  publishesDns.of(cluster)
    ? cluster.required(
        'spec.dnsZone',
        "kOps looks up the cluster's DNS zone in the cloud: set spec.dnsZone to its name or ID",
      )
    : cluster.text('spec.dnsZone'),
);

const flagIfSet = (flag: string, value: string): string[] => (value ? [`--${flag}=${value}`] : []);

const gossipFlags = fact(
  [GOSSIP, `${GOSSIP}.secondary`].flatMap((ring) => [ring, ...GOSSIP_SETTINGS.map((name) => `${ring}.${name}`)]),
  (cluster) => {
    const ring = (key: string, suffix: string, defaults: Record<string, string>): string[] =>
      GOSSIP_SETTINGS.flatMap((name) =>
        flagIfSet(`gossip-${name}${suffix}`, cluster.text(`${key}.${name}`) || textOf(defaults[name])),
      );
    const primary = ring(GOSSIP, '', { seed: '127.0.0.1:3999' });
    if (cluster.has(GOSSIP) && !cluster.has(`${GOSSIP}.secondary`)) return primary;
    const memberlist: Record<string, string> = cluster.has(GOSSIP)
      ? {}
      : { protocol: 'memberlist', listen: '0.0.0.0:3993' };
    return [...primary, ...ring(`${GOSSIP}.secondary`, '-secondary', { ...memberlist, seed: '127.0.0.1:4000' })];
  },
);

/** kOps's DNS controller does not reach Route 53 in China. */
function controllerBackend(cluster: Cluster): string[] {
  if (usesGossip.of(cluster)) return ['--dns=gossip', ...gossipFlags.of(cluster)];
  const inChina = cloud.of(cluster) === 'aws' && region.of(cluster).startsWith('cn-');
  return [`--dns=${inChina ? 'gossip' : backendOf(cluster, CONTROLLER_BACKENDS)}`];
}

export const dnsFuncs: KopsFuncs = {
  DnsControllerArgv: argv(
    [WATCH_INGRESS, WATCH_NAMESPACE, usesGossip, gossipFlags, cloud, region, zone, isIPv6],
    (cluster) => {
      const name = zone.of(cluster);
      return [
        `--watch-ingress=${cluster.isOn(WATCH_INGRESS)}`,
        ...flagIfSet('watch-namespace', cluster.text(WATCH_NAMESPACE)),
        ...controllerBackend(cluster),
        ...flagIfSet('zone', name && !name.includes('.') ? `*/${name}` : name),
        `--internal-ipv${isIPv6.of(cluster) ? 6 : 4}`,
        '--zone=*/*',
        '-v=2',
      ];
    },
  ),
  DNSControllerPriorityClassName: computed(['spec.externalDns.priorityClassName'], (cluster) =>
    textOf(cluster.written(['spec', 'externalDns', 'priorityClassName']) ?? 'system-cluster-critical'),
  ),
  ExternalDnsArgv: argv([cloud, project, WATCH_INGRESS, WATCH_NAMESPACE, zone], (cluster) => [
    `--provider=${backendOf(cluster, EXTERNAL_BACKENDS)}`,
    ...(cloud.of(cluster) === 'gce' ? [`--google-project=${project.of(cluster)}`] : []),
    '--events',
    ...(cluster.get(WATCH_INGRESS) === false ? [] : ['--source=ingress']),
    '--source=pod',
    '--source=service',
    '--compatibility=kops-dns-controller',
    '--registry=txt',
    `--txt-owner-id=kops-${clusterName.of(cluster)}`,
    `--zone-id-filter=${zone.of(cluster)}`,
    ...flagIfSet('namespace', cluster.text(WATCH_NAMESPACE)),
  ]),
};
