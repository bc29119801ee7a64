import { describe, expect, test } from 'vitest';
import type { Json, JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { functionsFor } from './functions/index.ts';
import { typeAt } from './spec/layout.ts';
import { canonicalQuantity } from './spec/quantity.ts';
import { inputOf, MANIFEST, objectsOf, openTemplate } from './testing.ts';

/** What a piece of template prints for the cluster, with further values on top. */
function printed(source: string, values: JsonObject = {}): Json | undefined {
  const addon = openTemplate(`kind: Probe\nresult: |-\n  .${source}\n`);
  return String(getAt(objectsOf(addon.render(inputOf([MANIFEST, values]))), [0, 'result'])).slice(1);
}

const ARGS = (name: string): string => `{{ join " " ${name} }}`;
const ENV = '{{ range KopsControllerEnv }}{{ .Name }}={{ .Value }} {{ end }}.';
const GROUPS = '{{ range GetClusterAutoscalerNodeGroups }}{{ .MinSize }}:{{ .MaxSize }}:{{ .Other }} {{ end }}.';
const NODE_CLASS = '{{ KarpenterEC2NodeClass (GetInstanceGroup "workers") }}';
const NODE_POOL = '{{ KarpenterNodePool (GetInstanceGroup "workers") }}';
const PUBLIC = { spec: { subnets: [{ name: 'a', type: 'Public' }] } };

describe('the spec', () => {
  test.each<[string, string, JsonObject, string]>([
    ['a Go name finds its key', '{{ .KubeDNS.CPAImage }}', { kubeDNS: { cpaImage: 'x' } }, 'x'],
    ['a regrouped field', '{{ .Networking.EgressProxy.ProxyExcludes }}', { egressProxy: { excludes: 'a' } }, 'a'],
    ['the same field in an old template', '{{ .EgressProxy.ProxyExcludes }}', { egressProxy: { excludes: 'a' } }, 'a'],
    ['a field under its cloud', '{{ .CloudProvider.GCE.Project }}', { cloudProvider: 'gce', project: 'p' }, 'p'],
    ['another cloud is nil', '{{ eq .CloudProvider.GCE nil }}', {}, 'true'],
    [
      'a negated key',
      '{{ .Networking.Cilium.Masquerade }}',
      { networking: { cilium: { disableMasquerade: true } } },
      'false',
    ],
    ['a pointer to false is true', '{{ if .UseHostCertificates }}on{{ end }}', { useHostCertificates: false }, 'on'],
    ['a nil pointer is false, and prints', '{{ or .SSHKeyName "none" }} {{ .SSHKeyName }}', {}, 'none <nil>'],
    [
      'WithDefaultBool sees through it',
      '{{ WithDefaultBool .MetricsServer.Insecure true }}',
      { metricsServer: { insecure: false } },
      'false',
    ],
    ['a quantity prints as Go has it', '{{ KubeDNS.CPURequest }}', { kubeDNS: { cpuRequest: 0.25 } }, '250m'],
    [
      'the DNS address follows the service range',
      '{{ KubeDNS.ServerIP }}',
      { serviceClusterIPRange: '10.96.0.0/12' },
      '10.96.0.10',
    ],
    ['and the address family', '{{ KubeDNS.ServerIP }}', { nonMasqueradeCIDR: '::/0' }, 'fd00:5e4f:ce::a'],
    ['pods get the upper half of the range', '{{ .Networking.PodCIDR }}', {}, '100.96.0.0/11'],
    ['rows of a list are structs', '{{ range .Networking.Subnets }}{{ .Zone }}{{ end }}', {}, 'eu-west-1a'],
    ['a section around the template exists', '{{ .ClusterAutoscaler.Expander }}', {}, 'random'],
    ['a section that is tested does not', '{{ with .ClusterAutoscaler }}{{ .Expander }}{{ end }}', {}, ''],
  ])('%s', (_name, source, spec, want) => expect(printed(source, { spec })).toBe(want));

  test.each([
    ['0.1', '100m'],
    ['1000m', '1'],
    ['1024Mi', '1Gi'],
    ['1.5Gi', '1536Mi'],
    ['2000', '2k'],
    ['lots', 'lots'],
  ])('the quantity %s prints as %s', (text, want) => expect(canonicalQuantity(text)).toBe(want));
});

describe('functions', () => {
  test.each<[string, string, JsonObject, string]>([
    ['replace takes the text first', '{{ replace ClusterName "." "-" }}', {}, 'shop-k8s-local'],
    ['joinHostPort brackets IPv6', '{{ joinHostPort "fd00::1" "53" }}', {}, '[fd00::1]:53'],
    [
      'a pre-release counts as its release',
      '{{ IsKubernetesGTE "1.35.0" }}',
      { kubernetesVersion: 'v1.35.0-rc.1' },
      'true',
    ],
    ['a build number leaves the tag', '{{ KopsVersionImageTag }}', { kopsVersion: 'v1.36.2+abc' }, '1.36.2-abc'],
    [
      'the last feature flag wins',
      '{{ KopsFeatureEnabled "Metal" }}',
      { env: { KOPS_FEATURE_FLAGS: '+Metal, -Metal' } },
      'false',
    ],
    ['no DNS means no gossip', '{{ GossipEnabled }}', { spec: { topology: { dns: { type: 'None' } } } }, 'false'],
    [
      'cloud labels are sorted',
      '{{ CloudLabels }}',
      { spec: { cloudLabels: { A: 1 } } },
      'A=1,KubernetesCluster=shop.k8s.local',
    ],
    [
      'the controller gets the proxy and the store',
      ENV,
      { spec: { egressProxy: { httpProxy: { host: 'p', port: 3128 } } }, env: { S3_REGION: 'r' } },
      'AWS_REGION=eu-west-1 NO_PROXY= S3_REGION=r http_proxy=http://p:3128 https_proxy=http://p:3128 no_proxy= .',
    ],
    ['1.24 passes no region', ENV, { kopsVersion: '1.24.5' }, '.'],
    ['nor does 1.35', ENV, { kopsVersion: '1.35.2' }, '.'],
    ['a pre-release may be from the newest branch', ENV, { kopsVersion: '1.34.0-beta.1' }, 'AWS_REGION=eu-west-1 .'],
    ['names from before 1.34', '{{ KarpenterEnabled }} {{ GossipName }}', {}, 'false true'],
    [
      'a given result replaces a computed one, and its checksum follows',
      '{{ HCLOUD_CLUSTER_CONFIG }} {{ slice HCLOUD_CLUSTER_CONFIG_CHECKSUM 0 8 }}',
      { functions: { HCLOUD_CLUSTER_CONFIG: 'abc' } },
      'abc ba7816bf',
    ],
    ['a result is given for each group', NODE_POOL, { functions: { KarpenterNodePool: { workers: 'x' } } }, 'x'],
    ['an instance group by name', '{{ (GetInstanceGroup "workers").Spec.Image }}', {}, 'ubuntu'],
    ['groups to scale on AWS', GROUPS, {}, '1:9:workers.shop.k8s.local .'],
    [
      'a group on Google Cloud is split over its zones',
      GROUPS.replace('.Other', 'slice .Other 56'),
      {
        spec: { cloudProvider: 'gce', project: 'p' },
        instanceGroups: [{ name: 'w', role: 'Node', minSize: 1, maxSize: 3, zones: ['r-1-b', 'r-1-a'] }],
      },
      '1:2:-1-a/instanceGroups/a-w-shop-k8s-local 0:1:-1-b/instanceGroups/b-w-shop-k8s-local .',
    ],
    [
      'own gossip settings drop the second ring',
      ARGS('DnsControllerArgv'),
      { spec: { dnsControllerGossipConfig: { protocol: 'mesh' } } },
      '--watch-ingress=false --dns=gossip --gossip-protocol=mesh --gossip-seed=127.0.0.1:3999 --internal-ipv4 --zone=*/* -v=2',
    ],
    [
      'an unknown function gives what the user typed',
      '{{ Zone "a" }}{{ Count }}',
      { functions: { Zone: { a: 'z' }, Count: 2 } },
      'z2',
    ],
  ])('%s', (_name, source, values, want) => expect(printed(source, values)).toBe(want));

  test.each<[string, string, JsonObject, string[]]>([
    ['the account', '{{ DefaultQueueName }}', {}, ['awsAccountID']],
    ['the DNS zone', ARGS('DnsControllerArgv'), { metadata: { name: 'a.example.org' } }, ['spec', 'dnsZone']],
    [
      'the roles of a profile',
      '{{ KopsControllerConfig }}',
      { instanceGroups: [{ role: 'Node', iam: { profile: 'x' } }] },
      ['nodeRoles'],
    ],
    ['a result', '{{ HCLOUD_SSH_KEY }}', {}, ['functions', 'HCLOUD_SSH_KEY']],
    ['a boot script', '{{ HCLOUD_CLUSTER_CONFIG }}', {}, ['userData', 'workers']],
    ['a root device', NODE_CLASS, { ...PUBLIC, userData: { workers: 'x' } }, ['rootDevice', 'workers']],
    ['a GPU', NODE_POOL, { spec: { containerd: { nvidiaGPU: { enabled: true } } } }, ['hasGPU', 'workers']],
    [
      "a floating network's id",
      '{{ OPENSTACK_CONF }}',
      { spec: { cloudConfig: { openstack: { router: {}, loadbalancer: { floatingNetwork: 'public' } } } } },
      ['spec', 'cloudConfig', 'openstack', 'loadbalancer', 'floatingNetworkID'],
    ],
  ])('%s is asked for and never guessed', (_name, source, values, field) => {
    expect(() => printed(source, values)).toThrow(
      expect.objectContaining({ field, span: expect.objectContaining({ line: 3 }) }),
    );
  });

  /** The YAML or JSON that a function prints, as data. */
  function parsed(source: string, values: JsonObject): Json | undefined {
    return objectsOf(
      openTemplate(`kind: Probe\nresult:\n{{ ${source.slice(2, -2)} | indent 2 }}`).render(inputOf([MANIFEST, values])),
    ).map((object) => getAt(object, ['result']))[0];
  }

  const workers = (spec: JsonObject, more: JsonObject = {}): JsonObject => ({
    ...PUBLIC,
    instanceGroups: [{ name: 'workers', role: 'Node', image: 'ami-1', ...spec }],
    userData: { workers: 'abc' },
    rootDevice: { workers: '/dev/sda1' },
    ...more,
  });

  test.each<[string, string, JsonObject, string, Json | undefined]>([
    ['an image by id', NODE_CLASS, workers({}), 'spec.amiSelectorTerms', [{ id: 'ami-1' }]],
    [
      'an image by owner',
      NODE_CLASS,
      workers({ image: 'flatcar/a/b' }),
      'spec.amiSelectorTerms',
      [{ name: 'a/b', owner: '075585003325' }],
    ],
    [
      'an own profile',
      NODE_CLASS,
      workers({ iam: { profile: 'arn:aws:iam::1:instance-profile/a/b' } }),
      'spec.instanceProfile',
      'b',
    ],
    [
      'a private subnet',
      NODE_CLASS,
      workers(
        {},
        {
          spec: {
            subnets: [
              { name: 'u', type: 'Utility' },
              { name: 'a', type: 'Private' },
            ],
          },
        },
      ),
      'spec.associatePublicIPAddress',
      false,
    ],
    [
      'a volume without throughput or key',
      NODE_CLASS,
      workers({ rootVolumeType: 'io1', rootVolumeThroughput: 500, rootVolumeEncryptionKey: 'k' }),
      'spec.blockDeviceMappings',
      [
        {
          deviceName: '/dev/sda1',
          rootVolume: true,
          ebs: { deleteOnTermination: true, encrypted: true, iops: 100, volumeSize: '128Gi', volumeType: 'io1' },
        },
      ],
    ],
    [
      "Karpenter's own labels stay out",
      NODE_POOL,
      workers({ nodeLabels: { 'karpenter.sh/nodepool': 'a', 'karpenter.sh/capacity-type': 'spot' } }),
      'spec.template.metadata.labels',
      { 'karpenter.sh/capacity-type': 'spot', 'node-role.kubernetes.io/node': '' },
    ],
    [
      'a GPU adds a taint',
      NODE_POOL,
      workers(
        { taints: ['a=b:NoExecute'], containerd: { nvidiaGPU: { enabled: true } } },
        { hasGPU: { workers: true } },
      ),
      'spec.template.spec.taints',
      [
        { key: 'a', value: 'b', effect: 'NoExecute' },
        { key: 'nvidia.com/gpu', effect: 'NoSchedule' },
      ],
    ],
    [
      'a mix of machines',
      NODE_POOL,
      workers({ machineType: 'b, a', mixedInstancesPolicy: { instances: ['a'], onDemandAboveBase: 0 } }),
      'spec.template.spec.requirements',
      [
        { key: 'kubernetes.io/os', operator: 'In', values: ['linux'] },
        { key: 'node.kubernetes.io/instance-type', operator: 'In', values: ['a', 'b'] },
        { key: 'karpenter.sh/capacity-type', operator: 'In', values: ['on-demand', 'spot'] },
      ],
    ],
    [
      'a taint on Hetzner',
      '{{ HCLOUD_CLUSTER_CONFIG }}',
      workers({ taints: ['a'] }),
      'nodeConfigs.workers.taints',
      [{ key: 'a', effect: '' }],
    ],
    [
      'a fixed group on Hetzner',
      '{{ HCLOUD_CLUSTER_CONFIG }}',
      workers({ autoscale: false }),
      'nodeConfigs',
      undefined,
    ],
  ])('%s', (_name, source, values, key, want) => expect(getAt(parsed(source, values), key.split('.'))).toEqual(want));

  test("OpenStack's configuration comes from the variables and the spec", () => {
    const openstack = { loadbalancer: { useOctavia: true }, network: { publicNetworkNames: ['a', 'b'] } };
    const text = printed('{{ replace OPENSTACK_CONF "\\n" "|" }}', {
      spec: { cloudProvider: 'openstack', cloudConfig: { openstack } },
      env: { OS_AUTH_URL: 'u', OS_PROJECT_ID: 'p' },
    });
    expect(text).toMatch(
      /^\[global\]\|auth-url="u"\|username=""\|.*\|tenant-id="p"\|.*\|\|\[LoadBalancer\]\|.*\|use-octavia=true\|/,
    );
    expect(text).toMatch(
      /=nip.io\|\|\[BlockStorage\]\|bs-version=\|.*\|\|\[Networking\]\|public-network-name=a\|public-network-name=b\|\|$/,
    );
  });

  test("Sprig's other functions are unknown, as in kOps", () => {
    expect(() => printed('{{ quote "a" }}')).toThrow(expect.objectContaining({ kind: 'unknown-function' }));
  });

  test('every key that a function names exists in the spec', () => {
    const named = [...functionsFor('').values()].flatMap(({ reads }) => reads);
    expect(named.filter((key) => key.startsWith('spec.') && !typeAt(key))).toEqual([]);
  });
});
