import { type Cluster, textOf } from '../cluster.ts';
import { cloud, clusterName, isIPv6 } from '../facts.ts';
import { computed, type KopsFunc, type KopsFuncs, stringMap } from './define.ts';

const CALICO = 'spec.networking.calico';
const VPC_ENV = 'spec.networking.amazonvpc.env';

const VPC_DEFAULTS = {
  AWS_VPC_CNI_NODE_PORT_SUPPORT: 'true',
  AWS_VPC_ENI_MTU: '9001',
  AWS_VPC_K8S_CNI_CONFIGURE_RPFILTER: 'false',
  AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG: 'false',
  AWS_VPC_K8S_CNI_EXTERNALSNAT: 'false',
  AWS_VPC_K8S_CNI_LOGLEVEL: 'DEBUG',
  AWS_VPC_K8S_CNI_LOG_FILE: '/host/var/log/aws-routed-eni/ipamd.log',
  AWS_VPC_K8S_CNI_RANDOMIZESNAT: 'prng',
  AWS_VPC_K8S_CNI_VETHPREFIX: 'eni',
  AWS_VPC_K8S_PLUGIN_LOG_FILE: '/var/log/aws-routed-eni/plugin.log',
  AWS_VPC_K8S_PLUGIN_LOG_LEVEL: 'DEBUG',
  DISABLE_INTROSPECTION: 'false',
  DISABLE_METRICS: 'false',
  DISABLE_NETWORK_RESOURCE_PROVISIONING: 'false',
  ENABLE_POD_ENI: 'false',
  ENABLE_PREFIX_DELEGATION: 'false',
  ENABLE_SUBNET_DISCOVERY: 'true',
  NETWORK_POLICY_ENFORCING_MODE: 'standard',
  WARM_ENI_TARGET: '1',
  WARM_PREFIX_TARGET: '1',
};

/** The mode of an address pool for one kind of tunnel. */
function poolMode(tunnel: 'ipip' | 'vxlan', fallback: (cluster: Cluster) => string): KopsFunc {
  const [chosen, mode] = [`${CALICO}.encapsulationMode`, `${CALICO}.${tunnel}Mode`];
  return computed([chosen, mode, cloud], (cluster) =>
    cluster.text(chosen) === tunnel ? cluster.text(mode) || fallback(cluster) : 'Never',
  );
}

export const networkingFuncs: KopsFuncs = {
  CalicoIPv4PoolIPIPMode: poolMode('ipip', (cluster) => (cloud.of(cluster) === 'openstack' ? 'Always' : 'CrossSubnet')),
  CalicoIPv4PoolVXLANMode: poolMode('vxlan', () => 'CrossSubnet'),
  CalicoIPv6PoolVXLANMode: poolMode('vxlan', () => 'Never'),
  FlannelBackendType: computed(['spec.networking.flannel.backend'], (c) => c.text('spec.networking.flannel.backend')),
  // Only a cluster that was given a password with `kops create secret` has one.
  CiliumSecret: computed(['functions.CiliumSecret'], (cluster) => cluster.text('functions.CiliumSecret')),
  AmazonVpcEnvVars: computed([VPC_ENV, isIPv6, clusterName], (cluster) => {
    const [name, v6] = [clusterName.of(cluster), isIPv6.of(cluster)];
    const tags = JSON.stringify({ KubernetesCluster: name, [`kubernetes.io/cluster/${name}`]: 'owned' });
    return stringMap([
      ...Object.entries(VPC_DEFAULTS),
      ...cluster.rows(VPC_ENV).map((row) => [textOf(row.name), textOf(row.value)] as const),
      ...Object.entries(v6 ? { ENABLE_PREFIX_DELEGATION: 'true', WARM_PREFIX_TARGET: '1' } : {}),
      ['ENABLE_IPv4', String(!v6)],
      ['ENABLE_IPv6', String(v6)],
      // The template puts each value between double quotes.
      ['ADDITIONAL_ENI_TAGS', tags.replaceAll('"', '\\"')],
    ]);
  }),
};
