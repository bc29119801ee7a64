import { expect, test } from 'vitest';
import { DEMO_CHART, EMPTY, newEngine, opened, resultOf, withAddon } from '../engine/test-support.ts';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
  'values.yaml': 'mounts: []\n',
  'templates/pod.yaml': `apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  volumes: [{name: tmp, emptyDir: {}}]
  containers:
    - name: demo
      image: example.org/demo:1
      volumeMounts: {{- toYaml .Values.mounts | nindent 8 }}
`,
};

test('a key that an override lacks is blamed, at the line of its holder', () => {
  const engine = newEngine();
  const { findings } = resultOf(engine, opened(engine, CHART, { values: 'mounts:\n  - name: tmp\n' }));
  expect(findings.find(({ rule }) => rule === 'required-field')).toMatchObject({
    field: ['mounts', 0, 'mountPath'],
    valuesLine: 2,
  });
});

test('a bad namespace is one error at its setting, and not one more for each object', () => {
  const engine = newEngine();
  const { findings } = resultOf(engine, withAddon(engine, EMPTY, 'cluster-autoscaler', { namespace: 'Bad NS' }));
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ setting: 'namespace' }]);
});

test('a render that fails on a value of the wrong type names that type', () => {
  const engine = newEngine();
  const { findings } = resultOf(engine, opened(engine, DEMO_CHART, { values: 'login: 3' }));
  expect(findings[0]).toMatchObject({ rule: 'render-failed', fix: expect.stringContaining('login must be a map') });
});
