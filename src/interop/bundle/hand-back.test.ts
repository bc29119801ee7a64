import { expect, test } from 'vitest';
import { DEMO_CHART, EMPTY, newEngine, opened, toFiles } from '../../engine/test-support.ts';
import type { AddonSpec, Project } from '../../project/project.ts';
import { resolve, resolveAddon } from '../../project/resolve.ts';

const engine = newEngine();
const commandOf = (project: Project) => engine.exportText(resolve(project), { kind: 'command', key: 'demo' });
const digest = `sha256:${'a'.repeat(64)}`;

test.each<[AddonSpec, string]>([
  [
    { source: 'https://me:secret@example.org/charts/', chart: 'demo', version: '^1' },
    'demo --repo https://example.org/charts --version 1.0.0',
  ],
  [{ source: 'oci://example.org/charts/demo' }, 'oci://example.org/charts/demo --version 1.0.0'],
  [{ source: 'oci://example.org/demo:1.0.0_b' }, 'oci://example.org/demo --version 1.0.0+b'],
  [{ source: `oci://example.org/demo@${digest}` }, `oci://example.org/demo@${digest}`],
  [{ source: 'https://example.org/demo-1.0.0.tgz' }, 'https://example.org/demo-1.0.0.tgz'],
])('the Helm command for %j needs nothing but the values', (spec, chart) => {
  const project = { ...EMPTY, spec: { ...EMPTY.spec, addons: { demo: spec } } };
  engine.provide({ source: resolveAddon(project, 'demo').source, files: toFiles(DEMO_CHART) });
  const { name } = engine.exportText(resolve(project), { kind: 'values', key: 'demo' });
  expect(commandOf(project)).toMatchObject({
    text: `helm upgrade --install demo ${chart} --namespace default --values ${name} --create-namespace`,
    notes: [expect.stringContaining(name)],
  });
});

test('the Helm command for a chart without an address says where it looks for the chart', () => {
  const { text, notes } = commandOf(opened(engine, DEMO_CHART));
  expect(text).toContain(' ./sources/demo ');
  expect(notes[1]).toMatch(/has no address.* \.\/sources\/demo\./);
});

test('the Helm command says that Helm applies no Upgrade', () => {
  expect(commandOf(opened(engine, DEMO_CHART, { upgrade: true })).notes.at(-1)).toContain(
    'Helm will not apply the Upgrade',
  );
});

test('there is no Helm command while the render fails, and the reason is given', () => {
  expect(() => commandOf(opened(engine, DEMO_CHART, { values: 'stop: not today' }))).toThrow('not today');
});
