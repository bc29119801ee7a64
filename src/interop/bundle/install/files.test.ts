import { expect, test } from 'vitest';
import { readValues } from '../../../data/yaml/values.ts';
import type { AddonObjects } from '../../addon-order.ts';
import { installFiles } from './files.ts';
import { planInstall } from './plan.ts';
import { addon, crd, custom, deployment, hook, object, webhook } from './testing.ts';

const JOB = 'batch/v1 Job';

function filesOf(...addons: AddonObjects[]): Record<string, string> {
  const files = installFiles(planInstall(addons), { minor: 34, crds: [] }, () => false);
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}
const kustomizationOf = (files: Record<string, string>) => readValues(files['kustomization.yaml'] ?? '', 'go');
const objectFiles = (files: Record<string, string>) => Object.keys(files).filter((path) => path.includes('/'));

test('the kustomization holds what helm install creates, in order', () => {
  const files = filesOf(
    addon('a', custom('Thing'), hook(JOB, 'after', 'post-install,pre-delete'), hook(JOB, 'before', 'pre-install')),
    addon('b', webhook('b', '', 'secrets'), deployment('b'), crd('Thing'), object('Namespace', 'b')),
    addon('c', hook(JOB, 'migrate', 'pre-upgrade'), hook(JOB, 'wipe', 'pre-delete'), hook('Pod', 'probe', 'test')),
  );
  const resources = [
    'manifests/b/01-namespace-b.yaml',
    'manifests/b/05-customresourcedefinition-things-example-org.yaml',
    'manifests/b/63-deployment-b.yaml',
    'manifests/a/66-job-before.yaml',
    'manifests/a/80-thing-one.yaml',
    'manifests/a/66-job-after.yaml',
    'manifests/b/98-validatingwebhookconfiguration-b.yaml',
  ];
  expect(kustomizationOf(files)).toMatchObject({ sortOptions: { order: 'fifo' }, resources });
  expect(objectFiles(files)).toEqual(['hooks/c/66-job-migrate.yaml', ...resources.toSorted()]);
});

test('a hook and an ordinary object of one name both have a file, and kustomize gets the ordinary one', () => {
  const files = filesOf(addon('a', object('ServiceAccount', 'x'), hook('ServiceAccount', 'x', 'post-install')));
  expect(kustomizationOf(files).resources).toEqual(['manifests/a/30-serviceaccount-x.yaml']);
  expect(files['manifests/a/30-serviceaccount-x.yaml']).not.toContain('hook');
  expect(files['hooks/a/30-serviceaccount-x.yaml']).toContain('post-install');
});

test("a CRD that still carries Helm 2's hook is installed", () => {
  const old = hook('apiextensions.k8s.io/v1 CustomResourceDefinition', 'x', 'crd-install');
  expect(kustomizationOf(filesOf(addon('a', old))).resources).toHaveLength(1);
});

test('a further object renames no file', () => {
  const objects = [deployment('a'), object('Service', 'a'), object('ConfigMap', 'a'), custom('Thing')];
  const more = [object('ConfigMap', 'a', {}, { namespace: 'other' }), object('policy/v1 PodDisruptionBudget', 'a')];
  const { 'kustomization.yaml': _list, 'apply.sh': _script, ...before } = filesOf(addon('a', ...objects));
  expect(filesOf(addon('a', ...more, ...objects))).toMatchObject(before);
});

test('objects whose names give one file name are kept apart, in whichever order they come', () => {
  const objects = [
    object('ConfigMap', 'x.y'),
    object('ConfigMap', 'x-y'),
    object('ConfigMap', 'x-y', {}, { namespace: 'other' }),
    object('example.org/v1 ConfigMap', 'x-y'),
  ];
  const files = filesOf(addon('a', ...objects));
  expect(objectFiles(files)).toHaveLength(4);
  expect(objectFiles(files)).toContain('manifests/a/41-configmap-x-y.other.yaml');
  const reversed = filesOf(addon('a', ...objects.toReversed()));
  for (const path of objectFiles(files)) expect(reversed[path]).toBe(files[path]);
});

test('of an object that two addons define, the later is kept and the earlier is named', () => {
  const shared = object('ConfigMap', 'x', {}, { namespace: 'tools' });
  const addons = [addon('a', shared), addon('b', shared)];
  expect(objectFiles(filesOf(...addons))).toEqual(['manifests/b/41-configmap-x.yaml']);
  expect(planInstall(addons).replaced).toMatchObject([{ object: { key: 'a' }, by: { key: 'b' } }]);
});
