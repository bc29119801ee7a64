import { expect, test } from 'vitest';
import { toManifest } from './fixtures/samples.ts';
import { identityOf, objectId } from './identity.ts';

test.each([
  ['a namespaced kind goes home', 'apps/v1', 'Deployment', undefined, 'Deployment/home/a'],
  ['a kind that changed its group is the same', 'extensions/v1beta1', 'Deployment', 'demo', 'Deployment/demo/a'],
  ['a cluster-wide kind has no namespace', 'rbac.authorization.k8s.io/v1', 'ClusterRole', 'demo', 'ClusterRole//a'],
  ['a custom kind keeps its group', 'serving.knative.dev/v1', 'Service', 'demo', 'Service.serving.knative.dev/demo/a'],
])('%s', (_name, apiVersion, kind, namespace, id) => {
  const manifest = toManifest({ apiVersion, kind, metadata: { name: 'a', namespace } });
  expect(objectId(identityOf(manifest, 'home', []))).toBe(id);
});
