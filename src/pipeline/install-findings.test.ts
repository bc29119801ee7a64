import { expect, test } from 'vitest';
import { newEngine, opened, resultOf } from '../engine/test-support.ts';

const metadata = (name, hook) => `metadata: {name: ${name}${hook ? `, annotations: {helm.sh/hook: ${hook}}` : ''}}`;
const crd = (hook) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
${metadata('gadgets.example.org', hook)}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`;

test.each([
  ['templates', '', '', true],
  ['templates', 'pre-install', '', true],
  ['templates', '', 'pre-install', true],
  ['templates', '', 'post-install', false],
  ['crds', '', '', false],
])('a CRD in %s with the hook %j, and an object with the hook %j', (folder, crdHook, hook, fails) => {
  const engine = newEngine();
  const project = opened(engine, {
    'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
    [`${folder}/crd.yaml`]: crd(crdHook),
    'templates/one.yaml': `apiVersion: example.org/v1\nkind: Gadget\n${metadata('one', hook)}\n`,
  });
  expect(resultOf(engine, project).findings.map(({ rule }) => rule)).toEqual(fails ? ['crd-in-same-step'] : []);
});
