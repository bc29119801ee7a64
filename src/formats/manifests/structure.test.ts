import { expect, test } from 'vitest';
import { structureOf } from './structure.ts';

const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n';

test.each([
  ['a manifest', POD, 'manifests'],
  ['a manifest with a BOM, CRLF and a comment', `\ufeff# a\n---\n${POD}`.replaceAll('\n', '\r\n'), 'manifests'],
  ['a manifest behind another document', `a: 1\n---\n${POD}`, 'manifests'],
  ['an indented manifest', POD.replace(/^/gm, '  '), 'manifests'],
  ['a manifest that does not parse', `${POD}spec: [`, 'manifests'],
  ['a list in JSON', '{\n"items": [],\n"kind": "List", "apiVersion": "v1"}', 'manifests'],
  ['JSON that is cut short', '{"apiVersion": "v1", "kind": "Pod", "metadata": {', 'manifests'],
  ['values that choose an API version', 'mode: daemonset\napiVersion: apps/v1\n', 'values'],
  ['values that choose a kind', 'kind: DaemonSet\nimage: a\n', 'values'],
  ['values with a fieldRef', 'env:\n  - valueFrom: {fieldRef: {apiVersion: v1}}\n', 'values'],
  ['values with whole objects', `extraObjects:\n  -\n${POD.replace(/^/gm, '    ')}`, 'values'],
  ['values in JSON', '{"a": {\n  "apiVersion": "v1", "kind": "Pod", "metadata": {}}}', 'values'],
  ["kops-controller's values", 'metadata:\n  name: a\nspec:\n  cloudProvider: aws\n', 'values'],
  ['an API version and a kind alone', 'apiVersion: apps/v1\nkind: Deployment\nreplicas: 2\n', 'unclear'],
  ['a manifest without its kind', POD.replace('kind: Pod\n', ''), 'unclear'],
  ['a kOps cluster', 'apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata: {}\n', 'cluster'],
  ["Cluster API's cluster", 'apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: {}\n', 'manifests'],
  ['a kustomization', 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n', 'kustomization'],
  ['a helmfile', 'releases:\n  - name: a\n    chart: b/c\n', 'helmfile'],
  ['comments', '# a\n---\n\n', 'empty'],
  ['nothing', '', 'empty'],
])('%s', (_name, text, structure) => {
  expect(structureOf('file.yaml', text)).toBe(structure);
});

test('a kustomization needs no kind under its own name', () => {
  expect(structureOf('base/kustomization.yaml', 'resources: [a.yaml]\n')).toBe('kustomization');
});
