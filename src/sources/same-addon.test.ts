import { expect, test } from 'vitest';
import { DEMO_CHART, EMPTY, newEngine, resultOf, sourceOf, withAddon } from '../engine/test-support.ts';
import { withSuppliedSource } from '../project/supply.ts';
import type { OpenedSource } from './source.ts';

// Its credential keeps the chart's files out of links.
const CHART = {
  ...DEMO_CHART,
  'Chart.yaml': '# Mine\nversion: 1.0.0\nname: demo\napiVersion: v2\ndependencies: [{name: sub, version: 1.0.0}]\n',
  'values.yaml': `${DEMO_CHART['values.yaml']}password: Zq7Kv93mWx\n`,
  'charts/other-name/Chart.yaml': 'apiVersion: v2\nname: sub\nversion: 1.0.0\n',
};
const under = (folder: string, texts: Record<string, string>) =>
  Object.fromEntries(Object.entries(texts).map(([path, text]) => [folder + path, text]));

// What "helm package" makes of it: a folder of the chart's name, and a Chart.yaml that is written afresh.
const PACKAGED = under('demo/', {
  ...DEMO_CHART,
  'Chart.yaml':
    'apiVersion: v2\ndependencies:\n- name: sub\n  repository: ""\n  version: 1.0.0\nname: demo\nversion: 1.0.0\n',
  'values.yaml': CHART['values.yaml'],
  'charts/sub/Chart.yaml': CHART['charts/other-name/Chart.yaml'],
});

test.each([
  ['an archive takes its folder', PACKAGED, CHART, true],
  ['a folder takes its archive', CHART, PACKAGED, true],
  ['an archive takes no edited folder', PACKAGED, { ...CHART, 'templates/NOTES.txt': 'edited' }, false],
])('a link made from %s', (_name, sent, offered, isSame) => {
  const [sender, receiver] = [newEngine(), newEngine()];
  const original = withAddon(sender, EMPTY, sourceOf(sender, sent), { values: 'replicas: 3\n' });
  const { project } = receiver.restore(sender.save(original, { kind: 'link' }));
  const [wanted] = [...project.sources.values()] as [OpenedSource];
  const source = sourceOf(receiver, offered) as OpenedSource;
  expect(receiver.isSameAddon(wanted, source)).toBe(isSame);
  if (!isSame) return;
  expect(resultOf(receiver, withSuppliedSource(project, wanted.digest, source)).output?.text).toBe(
    resultOf(sender, original).output?.text,
  );
});

test('a digest without a fingerprint matches the same files in a folder of any name', () => {
  const engine = newEngine();
  const open = (texts: Record<string, string>) => sourceOf(engine, texts) as OpenedSource;
  expect(engine.isSameAddon(open(under('demo/', CHART)), open(CHART))).toBe(true);
  expect(engine.isSameAddon(open(CHART), open(under('a/b/', CHART)))).toBe(true);
  expect(engine.isSameAddon(open(CHART), open(DEMO_CHART))).toBe(false);
});
