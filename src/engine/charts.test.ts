import { expect, test, vi } from 'vitest';
import { checkRelations } from '../kube/relations/check.ts';
import { DEMO_CHART, newEngine, opened, resultOf } from './test-support.ts';

vi.mock('../kube/relations/check.ts', { spy: true });

test('a fault in the relation checks is a finding beside the preview', () => {
  vi.mocked(checkRelations).mockImplementationOnce(() => {
    throw new TypeError('broken');
  });
  const engine = newEngine();
  const { output, findings } = resultOf(engine, opened(engine, DEMO_CHART));
  expect(output?.objects).toHaveLength(2);
  expect(findings.map(({ rule }) => rule)).toEqual(['internal-error']);
});

test('a version outside the API table gives one note for all objects', () => {
  const engine = newEngine();
  const project = opened(engine, DEMO_CHART);
  const { findings } = resultOf(engine, { ...project, spec: { ...project.spec, kubeVersion: '1.12' } });
  expect(findings.map(({ rule }) => rule)).toEqual(['not-checked']);
});

const WITH_SUBCHART = {
  ...DEMO_CHART,
  'Chart.yaml': `${DEMO_CHART['Chart.yaml']}dependencies: [{name: db, version: 1.0.0, condition: db.enabled}]`,
  'charts/db/Chart.yaml': 'name: db\nversion: 1.0.0',
  'charts/db/values.yaml': 'mode: fast',
  'charts/db/values.schema.json': JSON.stringify({
    required: ['mode'],
    properties: { mode: { $ref: '#/$defs/mode' } },
    $defs: { mode: { enum: ['fast', 'safe'] } },
  }),
};

test.each([
  ['judges the values under its key', 'db: {mode: slow}', ['value-choice']],
  ['demands nothing while the subchart is off', 'db: {enabled: false}', []],
])("a subchart's schema %s", (_name, values, want) => {
  const engine = newEngine();
  const { findings } = resultOf(engine, opened(engine, WITH_SUBCHART, { values }));
  expect(findings.map(({ rule }) => rule)).toEqual(want);
});
