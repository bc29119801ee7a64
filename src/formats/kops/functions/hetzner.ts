/** The file from which the autoscaler makes servers on Hetzner. */
import { sha256 } from '@noble/hashes/sha2.js';
import { base64urlnopad, hex } from '@scure/base';
import { encodeText } from '../../../data/text.ts';
import { encodeJson, importValue, listOf, mapOf, structOf, type Value } from '../../../template/go/index.ts';
import { type Cluster, fact, textOf } from '../cluster.ts';
import { clusterName, instanceGroups } from '../facts.ts';
import { computed, type KopsFuncs, ofFact, replaceable } from './define.ts';
import { commonTags, compact, image, type Labels, nodeLabels, ofGroup, taints, userData, withPrefix } from './nodes.ts';

const GIVEN = 'functions.HCLOUD_CLUSTER_CONFIG';
const groups = instanceGroups('autoscale');

/** Go sorts the keys of a map, and keeps those of a struct in order. */
const sorted = (labels: Labels): Value => importValue(labels).value;
const ordered = (members: Record<string, Value | undefined>): Value => structOf('struct', compact(members));

const nodeConfig = ofGroup([], [userData, nodeLabels, commonTags, taints, image, clusterName], (cluster, group) => {
  const [name, script] = [textOf(group.name), textOf(userData.of(cluster)(group))];
  const labels = nodeLabels.of(cluster)(group);
  const ownTaints = taints
    .of(cluster)(group)
    .map(({ effect, ...rest }) => structOf('struct', { ...compact(rest), effect }));
  const imageName = image.of(cluster)(group);
  return ordered({
    cloudInit: script,
    labels: sorted(labels),
    serverLabels: sorted({
      ...commonTags.of(cluster)(group),
      ...withPrefix('node-label.kops.k8s.io.', labels),
      ...withPrefix('kops.k8s.io/', {
        cluster: clusterName.of(cluster),
        'instance-group': name,
        'instance-role': 'Node',
        'instance-userdata': `sha256.${base64urlnopad.encode(sha256(encodeText(script)))}`,
      }),
      'hcloud/node-group': name,
    }),
    taints: ownTaints.length ? listOf(ownTaints) : undefined,
    imagesForArch: sorted({ amd64: imageName, arm64: imageName }),
  });
});

const config = fact([groups, nodeConfig], (cluster) => {
  const scaled = groups.of(cluster).filter(({ role, autoscale }) => role === 'Node' && autoscale !== false);
  const configs = mapOf(scaled.map((group) => [textOf(group.name), nodeConfig.of(cluster)(group)]));
  return encodeJson(ordered({ nodeConfigs: scaled.length ? configs : undefined }), { indent: '  ', escapeHtml: false });
});

function checksum(cluster: Cluster): string {
  return hex.encode(sha256(encodeText(cluster.text(GIVEN) || config.of(cluster))));
}

export const hetznerFuncs: KopsFuncs = replaceable({
  HCLOUD_CLUSTER_CONFIG: ofFact(config),
  HCLOUD_CLUSTER_CONFIG_CHECKSUM: computed([GIVEN, config], checksum),
});
