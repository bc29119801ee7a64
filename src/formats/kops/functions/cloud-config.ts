/** The configuration files of the cloud controllers on Azure and OpenStack. */
import { base64 } from '@scure/base';
import { encodeText } from '../../../data/text.ts';
import { encodeJson, structOf } from '../../../template/go/index.ts';
import { type Cluster, missing, textOf, textsOf } from '../cluster.ts';
import { clusterName } from '../facts.ts';
import type { Key } from '../spec/layout.ts';
import { computed, type KopsFuncs, replaceable } from './define.ts';
import { noteUnset } from './environment.ts';
import { compact } from './nodes.ts';

const AZURE = ['tenantId', 'subscriptionId', 'resourceGroupName', 'routeTableName'].map(
  (key) => `spec.cloudConfig.azure.${key}`,
);

function azureConfig(cluster: Cluster): string {
  const [tenantId, subscriptionId, resourceGroup, routeTable] = AZURE.map((key) => cluster.text(key));
  const [subnet] = cluster.rows('spec.subnets');
  if (!subnet) throw missing(['spec', 'subnets'], 'the cluster needs a subnet');
  const network = cluster.text('spec.networkID') || clusterName.of(cluster);
  const members = compact({
    tenantId,
    subscriptionId,
    useManagedIdentityExtension: true,
    resourceGroup: resourceGroup || clusterName.of(cluster),
    location: textOf(subnet.region),
    vnetName: network,
    subnetName: textOf(subnet.name),
    routeTableName: routeTable || clusterName.of(cluster),
    securityGroupName: network,
    useInstanceMetadata: true,
    disableAvailabilitySetNodes: true,
  });
  return base64.encode(encodeText(encodeJson(structOf('struct', members))));
}

const OPENSTACK = 'spec.cloudConfig.openstack';
const BALANCER = `${OPENSTACK}.loadbalancer`;

/** Each option with the variables that give it, of which the first that is set counts. */
const CREDENTIALS = Object.entries({
  'auth-url': ['AUTH_URL'],
  username: ['USERNAME'],
  password: ['PASSWORD'],
  region: ['REGION_NAME'],
  'tenant-id': ['TENANT_ID', 'PROJECT_ID'],
  'tenant-name': ['TENANT_NAME', 'PROJECT_NAME'],
  'domain-name': ['DOMAIN_NAME'],
  'domain-id': ['DOMAIN_ID'],
  'application-credential-id': ['APPLICATION_CREDENTIAL_ID'],
  'application-credential-secret': ['APPLICATION_CREDENTIAL_SECRET'],
}).map(([option, names]) => [option, names.map((name) => `env.OS_${name}`)] as const);

interface Paragraph {
  heading: string;
  /**
   * The section of the spec that holds its keys. It is printed only if the cluster has this section, and the one that
   * `needs` names.
   */
  section: Key;
  needs?: Key;
  /** Each option with its key, and what is printed for an unset one. Without that, the option is left out. */
  options: [option: string, key: Key, unset?: string][];
}

const PARAGRAPHS: Paragraph[] = [
  {
    heading: '[LoadBalancer]',
    section: BALANCER,
    options: [
      ['floating-network-id', 'floatingNetworkID', ''],
      ['lb-method', 'method', ''],
      ['lb-provider', 'provider', ''],
      ['use-octavia', 'useOctavia', 'false'],
      ['manage-security-groups', 'manageSecurityGroups', 'false'],
      ['enable-ingress-hostname', 'enableIngressHostname', 'false'],
      ['ingress-hostname-suffix', 'ingressHostnameSuffix', 'nip.io'],
    ],
  },
  {
    heading: 'create-monitor=yes',
    section: `${OPENSTACK}.monitor`,
    needs: BALANCER,
    options: [
      ['monitor-delay', 'delay', ''],
      ['monitor-timeout', 'timeout', ''],
      ['monitor-max-retries', 'maxRetries', '0'],
    ],
  },
  {
    heading: '[BlockStorage]',
    section: `${OPENSTACK}.blockStorage`,
    options: [
      ['bs-version', 'bs-version', ''],
      ['ignore-volume-az', 'ignore-volume-az', 'false'],
      ['ignore-volume-microversion', 'ignore-volume-microversion', 'false'],
    ],
  },
  {
    heading: '[Networking]',
    section: `${OPENSTACK}.network`,
    options: [
      ['ipv6-support-disabled', 'ipv6SupportDisabled'],
      ['public-network-name', 'publicNetworkNames'],
      ['internal-network-name', 'internalNetworkNames'],
      ['address-sort-order', 'addressSortOrder'],
    ],
  },
];

function printParagraph(cluster: Cluster, { heading, section, needs = section, options }: Paragraph): string[] {
  if (!cluster.has(section) || !cluster.has(needs)) return [];
  const lines = options.flatMap(([option, key, unset]) =>
    textsOf([cluster.get(`${section}.${key}`) ?? unset ?? []].flat()).map((text) => `${option}=${text}`),
  );
  return lines.length ? [heading, ...lines, ''] : [];
}

function openStackConfig(cluster: Cluster): string {
  if (cluster.has(`${OPENSTACK}.router`) && cluster.has(`${BALANCER}.floatingNetwork`)) {
    cluster.required(`${BALANCER}.floatingNetworkID`, 'kOps asks OpenStack for the ID of the floating network: set it');
  }
  if (!cluster.has('env.OS_AUTH_URL')) noteUnset(cluster, 'OS_AUTH_URL');
  const credentials = CREDENTIALS.map(
    ([option, keys]) => `${option}="${keys.map((key) => cluster.text(key)).find(Boolean) ?? ''}"`,
  );
  return ['[global]', ...credentials, '', ...PARAGRAPHS.flatMap((each) => printParagraph(cluster, each)), ''].join(
    '\n',
  );
}

export const cloudConfigFuncs: KopsFuncs = replaceable({
  AzureCloudConfig: computed([...AZURE, 'spec.subnets', 'spec.networkID', clusterName], azureConfig),
  OPENSTACK_CONF: computed(
    [
      `${OPENSTACK}.router`,
      `${BALANCER}.floatingNetwork`,
      ...CREDENTIALS.flatMap(([, keys]) => keys),
      ...PARAGRAPHS.flatMap(({ section, options }) => [section, ...options.map(([, key]) => `${section}.${key}`)]),
    ],
    openStackConfig,
  ),
});
