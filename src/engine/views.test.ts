import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { formatPath } from '../data/path.ts';
import { resolve } from '../project/resolve.ts';
import { DEMO_CHART, EMPTY, newEngine, opened, resultOf, withAddon, withValues } from './test-support.ts';

const engine = newEngine();

test('while the render fails, the overview is that of the last output, or there is none', () => {
  const demo = opened(engine, DEMO_CHART);
  const overview = (values: string) => engine.overview(resolve(withValues(demo, values)), 'demo');
  expect(() => overview('stop: now')).toThrow('cannot be rendered');
  const good = overview('');
  expect(good.objects).toHaveLength(2);
  expect(overview('stop: now')).toEqual(good);
});

test("a chart's notes leave the preview YAML, and keep their trace", () => {
  const project = opened(engine, {
    ...DEMO_CHART,
    'templates/NOTES.txt': 'Run: this\r\n\r\n  {{ .Values.image }}: [\n',
  });
  const text = resultOf(engine, project).output?.text ?? '';
  expect(loadAll(text).filter(Boolean)).toHaveLength(2);
  expect(text).toMatch(/NOTES.txt\n# Run: this\n#\n# {3}nginx:1: \[\n$/);
  const origin = engine.traceLine(resolve(project), 'demo', text.split('\n').length - 1);
  expect(origin).toMatchObject({ line: 3, printed: [['image']] });
});

test.each([
  [{ namespace: 'My Space' }, 'namespace'],
  [{ release: 'My Release' }, 'release'],
])('a finding on %j names its setting', (settings, setting) => {
  expect(resultOf(engine, opened(engine, DEMO_CHART, settings)).findings[0]).toMatchObject({ setting });
});

test.each([
  ['dependencies: [{name: sub, version: "1"}]', 'packaged archive'],
  ['kubeVersion: "<1.20.0"', 'Target a Kubernetes version'],
  ['type: library', 'Open a chart'],
])('a chart with %s is not advised to change its values', (line, advice) => {
  const project = opened(engine, { ...DEMO_CHART, 'Chart.yaml': DEMO_CHART['Chart.yaml'] + line });
  expect(resultOf(engine, project).findings).toMatchObject([{ fix: expect.stringContaining(advice) }]);
});

test('an override whose field is hidden gets a warning only if it is printed', () => {
  const values = `cloudProvider: exoscale
awsRegion: eu-west-1
autoDiscovery: {clusterName: prod}
rbac: {serviceAccount: {annotations: {eks.amazonaws.com/role-arn: arn}}}
`;
  const { findings } = resultOf(engine, withAddon(engine, EMPTY, 'cluster-autoscaler', { values }));
  expect(findings.filter(({ rule }) => rule === 'hidden-value').map(({ field = [] }) => formatPath(field))).toEqual([
    'rbac.serviceAccount.annotations.eks\\.amazonaws\\.com/role-arn',
  ]);
});
