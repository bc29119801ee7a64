import { compareStrings } from '../../../template/go/index.ts';
import { type Cluster, missing, textOf } from '../cluster.ts';
import { awsAccount, cloud, clusterName, kubernetesVersion, region, serviceAccountRole, shorten } from '../facts.ts';
import { argv, computed, type KopsFuncs, ofFact } from './define.ts';

const MANAGER = 'spec.cloudControllerManager';
const HANDLER = 'spec.nodeTerminationHandler';
const PERMISSIONS = 'spec.iam.serviceAccountExternalPermissions';
const QUEUE_NAME_LIMIT = 75;

/** The flag of the cloud controller for each of its settings. */
const MANAGER_FLAGS = Object.entries({
  allocateNodeCIDRs: 'allocate-node-cidrs',
  allowUntaggedCloud: 'allow-untagged-cloud',
  cidrAllocatorType: 'cidr-allocator-type',
  cloudProvider: 'cloud-provider',
  clusterCIDR: 'cluster-cidr',
  clusterName: 'cluster-name',
  concurrentNodeSyncs: 'concurrent-node-syncs',
  configureCloudRoutes: 'configure-cloud-routes',
  controllers: 'controllers',
  enableLeaderMigration: 'enable-leader-migration',
  'leaderElection.leaderElect': 'leader-elect',
  'leaderElection.leaderElectLeaseDuration': 'leader-elect-lease-duration',
  'leaderElection.leaderElectRenewDeadlineDuration': 'leader-elect-renew-deadline',
  'leaderElection.leaderElectResourceLock': 'leader-elect-resource-lock',
  'leaderElection.leaderElectResourceName': 'leader-elect-resource-name',
  'leaderElection.leaderElectResourceNamespace': 'leader-elect-resource-namespace',
  'leaderElection.leaderElectRetryPeriod': 'leader-elect-retry-period',
  logLevel: 'v',
  master: 'master',
  nodeStatusUpdateFrequency: 'node-status-update-frequency',
  useServiceAccountCredentials: 'use-service-account-credentials',
}).map(([key, flag]) => [`${MANAGER}.${key}`, flag] as const);

function managerFlags(cluster: Cluster): string[] {
  const given = new Map<string, string>();
  for (const [key, flag] of MANAGER_FLAGS) {
    const value = cluster.get(key);
    const text = Array.isArray(value) ? value.map(textOf).join(',') : textOf(value);
    if (text && !(flag === 'v' && text === '0')) given.set(flag, text);
  }
  const provider = cloud.of(cluster);
  const fallbacks = Object.entries({ v: '2', 'cloud-provider': provider, 'use-service-account-credentials': 'true' });
  const print = ([flag, text]: [string, string]): string => `--${flag}=${text}`;
  return [
    ...[...given].map(print).sort(compareStrings),
    ...fallbacks.filter(([flag]) => !given.has(flag)).map(print),
    ...(provider === 'hetzner' || provider === 'azure' ? [] : ['--cloud-config=/etc/kubernetes/cloud.config']),
  ];
}

function podIdentities(cluster: Cluster): string {
  const accounts = cluster.rows(PERMISSIONS).filter(({ aws }) => aws);
  const entries = accounts.map(({ namespace, name }) => {
    const RoleARN = serviceAccountRole.of(cluster)(textOf(namespace), textOf(name));
    const identity = { RoleARN, Audience: 'amazonaws.com', UseRegionalSTS: true, TokenExpiration: 0 };
    return [`${textOf(namespace)}/${textOf(name)}`, identity] as const;
  });
  return JSON.stringify(JSON.stringify(Object.fromEntries(entries.sort(([a], [b]) => compareStrings(a, b)))));
}

const openStackTag = computed([kubernetesVersion], (cluster) => `v1.${kubernetesVersion.of(cluster).minor}.0`);

export const cloudFuncs: KopsFuncs = {
  CloudControllerConfigArgv: argv([cloud, ...MANAGER_FLAGS.map(([key]) => key)], managerFlags),

  PodIdentityWebhookConfigMapData: computed([PERMISSIONS, serviceAccountRole], podIdentities),
  EnableSQSTerminationDraining: computed(
    [`${HANDLER}.enabled`, `${HANDLER}.enableSQSTerminationDraining`],
    (cluster) => cluster.isOn(`${HANDLER}.enabled`) && cluster.get(`${HANDLER}.enableSQSTerminationDraining`) !== false,
  ),
  DefaultQueueName: computed([region, awsAccount, clusterName], (cluster) => {
    const host = `sqs.${region.of(cluster)}.amazonaws.com${region.of(cluster).includes('cn-') ? '.cn' : ''}`;
    const name = shorten(clusterName.of(cluster).replaceAll('.', '-'), QUEUE_NAME_LIMIT);
    return `https://${host}/${awsAccount.of(cluster)}/${name}-nth`;
  }),

  HCLOUD_NETWORK: computed(['spec.networkID', clusterName], (c) => c.text('spec.networkID') || clusterName.of(c)),
  OpenStackCCMTag: openStackTag,
  OpenStackCSITag: openStackTag,
  SCW_DEFAULT_REGION: ofFact(region),
  SCW_DEFAULT_ZONE: computed(['spec.subnets'], (cluster) => {
    const zone = textOf(cluster.rows('spec.subnets')[0]?.zone);
    if (!zone) throw missing(['spec', 'subnets'], 'the cluster needs a subnet with a zone');
    return zone;
  }),
};
