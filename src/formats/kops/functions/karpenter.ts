/** The two objects that describe an instance group to Karpenter. */
import { getKey, type Json, type JsonObject } from '../../../data/json.ts';
import { getAt } from '../../../data/path.ts';
import { emitGoYaml } from '../../../data/yaml/go-emit.ts';
import { compareStrings, formatValue, type Value } from '../../../template/go/index.ts';
import { missing, textOf, textsOf } from '../cluster.ts';
import { clusterName, iamName } from '../facts.ts';
import { type KopsFunc, type KopsFuncs, ofCluster, replaceable } from './define.ts';
import { groupNamed } from './groups.ts';
import {
  askedOfGroup,
  commonTags,
  compact,
  image,
  kubeletMap,
  type Labels,
  nodeLabels,
  type OfGroup,
  ofGroup,
  taints,
  userData,
  withPrefix,
} from './nodes.ts';

const NODE_CLASS = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass' };
const HANDLER = 'spec.nodeTerminationHandler';

/** Karpenter refuses these, since it sets them itself. */
const RESERVED_TAG =
  /^(kubernetes\.io\/cluster.*|eks:eks-cluster-name|karpenter\.sh\/node(pool|claim)|karpenter\.k8s\.aws\/ec2nodeclass|)$/;
const RESERVED_LABEL =
  /^(?!karpenter\.sh\/capacity-type$)(kubernetes\.io\/hostname$|([^/]*\.)?karpenter\.(sh|k8s\.aws)\/)/;

/** The AWS accounts that publish images, by the names that kOps accepts for them. */
const PUBLISHERS = new Map(
  Object.entries({
    '137112412989': ['amazon', 'amazon.com'],
    '136693071363': ['debian', 'debian11'],
    '075585003325': ['flatcar'],
    '309956199498': ['redhat', 'redhat.com'],
    '792107900819': ['rocky', 'rockylinux'],
    '099720109477': ['ubuntu'],
  }).flatMap(([account, names]) => names.map((name) => [name, account])),
);

/** The least that EC2 takes for each type of volume. Other types have no such settings. */
const LEAST_IOPS = new Map(Object.entries({ gp3: 3000, io1: 100, io2: 100 }));
const LEAST_THROUGHPUT = new Map([['gp3', 125]]);

function without(reserved: RegExp, labels: Labels): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([name]) => !reserved.test(name)));
}

function imageTerm(text: string): JsonObject {
  if (text.startsWith('ami-')) return { id: text };
  if (text.startsWith('ssm:')) return { ssmParameter: text.slice('ssm:'.length) };
  const [, owner = 'self', name = text] = /^([^/]+)\/(.+)$/.exec(text) ?? [];
  return { name, owner: PUBLISHERS.get(owner) ?? owner };
}

const rootDevice = askedOfGroup(
  'rootDevice',
  "kOps asks AWS for the root device of a group's image, such as /dev/sda1",
);
const VOLUME_KEYS = ['Size', 'Type', 'Iops', 'Throughput', 'Encryption', 'EncryptionKey'].map(
  (key) => `rootVolume${key}`,
);

const rootVolume = ofGroup<Json>(VOLUME_KEYS, [rootDevice], (cluster, group) => {
  const [size, type, iops, throughput, encryption, key] = VOLUME_KEYS.map((name) => group[name]);
  const volumeType = textOf(type) || 'gp3';
  const atLeast = (least: number | undefined, value: Json | undefined): number | undefined =>
    least && Math.max(least, Number(value) || 0);
  const ebs = compact<Json>({
    volumeType,
    volumeSize: `${Number(size) > 0 ? size : 128}Gi`,
    iops: atLeast(LEAST_IOPS.get(volumeType), iops),
    throughput: atLeast(LEAST_THROUGHPUT.get(volumeType), throughput),
    encrypted: encryption !== false,
    kmsKeyID: encryption === true ? textOf(key) : undefined,
    deleteOnTermination: true,
  });
  return { deviceName: textOf(rootDevice.of(cluster)(group)), ebs, rootVolume: true };
});

/** The group's first subnet decides. A group that names none gets the cluster's, with a preference by type. */
const hasPublicAddress = ofGroup(['subnets', 'associatePublicIp'], ['spec.subnets'], (cluster, group) => {
  const [first] = textsOf(group.subnets);
  const all = cluster.rows('spec.subnets');
  const usable = all.filter(({ type }) => type !== 'Utility');
  const subnet = first
    ? all.find(({ name }) => name === first)
    : (usable.find(({ type }) => type !== 'DualStack') ?? usable[0]);
  if (!subnet?.type) {
    throw missing(
      ['spec', 'subnets'],
      `the cluster needs the subnet of the group ${textOf(group.name)}, with its type`,
    );
  }
  return (subnet.type === 'Public' || subnet.type === 'Utility') && group.associatePublicIp !== false;
});

const tags = ofGroup(
  [],
  [
    clusterName,
    commonTags,
    nodeLabels,
    `${HANDLER}.enabled`,
    `${HANDLER}.enableSQSTerminationDraining`,
    `${HANDLER}.managedASGTag`,
  ],
  (cluster, group) => {
    // Beside Karpenter, kOps gives the termination handler no defaults.
    const [enabled, usesQueue, tag] = ['enabled', 'enableSQSTerminationDraining', 'managedASGTag'].map((key) =>
      cluster.written(['spec', 'nodeTerminationHandler', key]),
    );
    return without(RESERVED_TAG, {
      ...(enabled === true && usesQueue !== false && { [textOf(tag)]: '' }),
      KubernetesCluster: clusterName.of(cluster),
      Name: `${textOf(group.name)}.${clusterName.of(cluster)}`,
      ...commonTags.of(cluster)(group),
      ...withPrefix('k8s.io/cluster-autoscaler/node-template/label/', nodeLabels.of(cluster)(group)),
      'k8s.io/role/node': '1',
      'kops.k8s.io/instancegroup': textOf(group.name),
    });
  },
);

const [kubeReserved, systemReserved] = [kubeletMap('kubeReserved'), kubeletMap('systemReserved')];

const kubelet = ofGroup(['kubelet.maxPods'], ['spec.kubelet.maxPods', kubeReserved, systemReserved], (cluster, group) =>
  compact<Json>({
    maxPods: getAt(group, ['kubelet', 'maxPods']) ?? cluster.get('spec.kubelet.maxPods'),
    kubeReserved: kubeReserved.of(cluster)(group),
    systemReserved: systemReserved.of(cluster)(group),
  }),
);

const nodeClass = ofGroup(
  ['iam.profile', 'securityGroupOverride', 'additionalSecurityGroups'],
  [clusterName, image, hasPublicAddress, rootVolume, tags, kubelet, userData],
  (cluster, group) => {
    const tagged = (more: Labels): Json => ({ tags: { KubernetesCluster: clusterName.of(cluster), ...more } });
    const override = textOf(group.securityGroupOverride);
    return compact<Json>({
      userData: textOf(userData.of(cluster)(group)),
      amiFamily: 'Custom',
      amiSelectorTerms: [imageTerm(image.of(cluster)(group))],
      associatePublicIPAddress: hasPublicAddress.of(cluster)(group),
      blockDeviceMappings: [rootVolume.of(cluster)(group)],
      instanceProfile: textOf(getKey(group.iam, 'profile')).split('/').at(-1) || iamName('nodes', cluster),
      kubelet: kubelet.of(cluster)(group),
      securityGroupSelectorTerms: [
        override ? { id: override } : tagged({ Name: `nodes.${clusterName.of(cluster)}` }),
        ...textsOf(group.additionalSecurityGroups).map((id) => ({ id })),
      ],
      subnetSelectorTerms: [tagged({ [`kops.k8s.io/instance-group/${textOf(group.name)}`]: 'true' })],
      tags: tags.of(cluster)(group),
    });
  },
);

const requirements = ofGroup<Json>(
  [
    'machineType',
    'maxPrice',
    'spotDurationInMinutes',
    'mixedInstancesPolicy.instances',
    'mixedInstancesPolicy.onDemandAboveBase',
  ],
  [],
  (_cluster, { machineType, maxPrice, spotDurationInMinutes, mixedInstancesPolicy: mix }) => {
    const types = [...textsOf(getKey(mix, 'instances')), ...textOf(machineType).split(',')].map((type) => type.trim());
    const mixesSpot = Number(getKey(mix, 'onDemandAboveBase') ?? 100) < 100;
    const isSpot = (maxPrice ?? spotDurationInMinutes ?? null) !== null;
    const allowed = compact({
      'kubernetes.io/os': ['linux'],
      'node.kubernetes.io/instance-type': [...new Set(types.filter(Boolean))].sort(compareStrings),
      'karpenter.sh/capacity-type': isSpot ? ['spot'] : ['on-demand', ...(mixesSpot ? ['spot'] : [])],
    });
    return Object.entries(allowed).map(([key, values]) => ({ key, operator: 'In', values }));
  },
);

const nodePool = ofGroup(['minSize', 'maxSize'], [nodeLabels, taints, requirements], (cluster, group) =>
  compact<Json>({
    replicas: Number(group.minSize) > 0 ? group.minSize : undefined,
    limits: compact({ nodes: textOf(group.maxSize) }),
    template: {
      metadata: { labels: without(RESERVED_LABEL, nodeLabels.of(cluster)(group)) },
      spec: compact<Json>({
        nodeClassRef: { ...NODE_CLASS, name: textOf(group.name) },
        requirements: requirements.of(cluster)(group),
        taints: taints
          .of(cluster)(group)
          .map(({ effect, ...rest }) => ({ ...compact(rest), effect })),
      }),
    },
  }),
);

function objectOf({ group: api, kind }: typeof NODE_CLASS, spec: OfGroup<Json>): KopsFunc {
  return ofCluster([spec], ['any'], (cluster, argument: Value) => {
    const name = formatValue(argument);
    const body = spec.of(cluster)(groupNamed(cluster, name));
    return emitGoYaml({ apiVersion: `${api}/v1`, kind, metadata: { name }, spec: body }).trim();
  });
}

export const karpenterFuncs: KopsFuncs = replaceable({
  KarpenterEC2NodeClass: objectOf(NODE_CLASS, nodeClass),
  KarpenterNodePool: objectOf({ group: 'karpenter.sh', kind: 'NodePool' }, nodePool),
});
