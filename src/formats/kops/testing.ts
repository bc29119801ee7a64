import type { Json } from '../../data/json.ts';
import { layersOf } from '../../data/layer.ts';
import { encodeText } from '../../data/text.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { toJson } from '../../data/yaml/values.ts';
import type { Addon, RenderInput, Rendering } from '../addon.ts';
import { kopsFormat } from './format.ts';

export const MANIFEST = `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: {name: shop.k8s.local}
spec:
  cloudProvider: aws
  configBase: s3://state/shop.k8s.local
  kubernetesVersion: 1.33.2
  sshAccess: [10.1.0.0/16]
  subnets: [{name: a, zone: eu-west-1a, cidr: 10.0.0.0/20}]
---
kind: InstanceGroup
metadata: {name: control}
spec: {role: Master}
---
kind: InstanceGroup
metadata: {name: workers}
spec: {role: Node, minSize: 1, maxSize: 9, image: ubuntu}
`;

export function openTemplate(text: string, path = 'demo.addons.k8s.io/k8s-1.30.yaml.template'): Addon {
  return kopsFormat.load(new Map([[path, encodeText(text)]]), path, path);
}

/** Each of `values` is one values file. */
export function inputOf(values: readonly (string | Json)[], set: string[] = [], kubeVersion = '1.34.0'): RenderInput {
  const files = values.map((each, index) => ({
    name: `values-${index}.yaml`,
    text: typeof each === 'string' ? each : JSON.stringify(each),
  }));
  return { layers: layersOf(files, set), settings: {}, kubeVersion, seed: new Uint8Array(32) };
}

export function textOf({ parts }: Rendering): string {
  return parts.map(({ text, printed }) => (printed ? text : '')).join('');
}

export function objectsOf(rendering: Rendering): Json[] {
  return parseYaml(textOf(rendering)).flatMap((root) => [toJson(root, 'go')].filter((object) => object !== null));
}
