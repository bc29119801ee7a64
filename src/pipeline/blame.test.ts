import { expect, test } from 'vitest';
import { newEngine, opened, resultOf } from '../engine/test-support.ts';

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
