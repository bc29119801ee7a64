import { expect, test } from 'vitest';
import { EMPTY, newEngine, sourceOf, withAddon } from '../engine/test-support.ts';
import { withAddonKeys } from '../project/edit.ts';
import { withEnvironment } from '../project/edit-environments.ts';
import { resolveAll } from '../project/resolve.ts';

/** Only the CRD differs between the environments, and it decides whether the Gadget is valid. */
const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
  'templates/crd.yaml': `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.org}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: {{ eq .Release.Namespace "strict" | ternary "integer" "string" }} }
`,
  'templates/gadget.yaml': 'apiVersion: example.org/v1\nkind: Gadget\nmetadata: {name: one}\nsize: large\n',
  'templates/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Wrong}\n',
};

test('environments that print the same text have the findings that each has alone', () => {
  const engine = newEngine();
  const project = ['lax', 'strict', 'other'].reduce(
    (all, name) => withAddonKeys(withEnvironment(all, name), { key: 'demo', environment: name }, { namespace: name }),
    withAddon(engine, EMPTY, sourceOf(engine, CHART)),
  );
  const together = resolveAll(project).map((environment) => engine.evaluate(environment)[0].findings);
  const alone = resolveAll(project).map((environment) => {
    const fresh = newEngine();
    sourceOf(fresh, CHART);
    return fresh.evaluate(environment)[0].findings;
  });
  expect(together).toEqual(alone);
  const errors = together.map((findings) => findings.filter(({ severity }) => severity === 'error').length);
  expect(errors).toEqual([1, 2, 1]);
});
