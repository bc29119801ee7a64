import { describe, expect, test, vi } from 'vitest';
import { DEMO_CHART, newEngine, opened, resultOf } from '../engine/test-support.ts';
import * as runner from '../formats/helm/render/run-files.ts';
import type { AddonSpec, Project } from '../project/project.ts';
import { resolve } from '../project/resolve.ts';

const engine = newEngine();
const CHART = {
  ...DEMO_CHART,
  'templates/notes.yaml':
    'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {size: "{{ .Values.size }}", key: "{{ randAlphaNum 12 }}"}\n',
};

/** The demo chart with these shared keys, and with those of the environment prod. Staging changes nothing. */
function layered(files: Record<string, string>, shared: Partial<AddonSpec>, prod: Partial<AddonSpec> = {}): Project {
  const project = opened(engine, CHART);
  const addons = { demo: { ...project.spec.addons.demo, ...shared } };
  const environments = { staging: {}, prod: { addons: { demo: prod } } };
  return { ...project, spec: { ...project.spec, addons, environments }, files: new Map(Object.entries(files)) };
}

// Helm 3.19 prints 3000000 for `--set size=3000000`, and 3e+06 for the same number in a file.
test.each([
  ['a file', { values: ['a.yaml'] }, {}, '3e+06'],
  ['--set over a file', { values: ['a.yaml', { set: ['size=3000000'] }] }, {}, '3000000'],
  ["an environment's file over a shared --set", { values: [{ set: ['size=1'] }] }, { values: ['a.yaml'] }, '3e+06'],
])('a number keeps the type that %s gives it', (_name, shared, prod, printed) => {
  const { output } = resultOf(engine, layered({ 'a.yaml': 'size: 3000000' }, shared, prod), 'prod');
  expect(output?.text).toContain(`size: "${printed}"`);
});

describe('a finding', () => {
  const values = [{ values: ['shared.yaml'] }, { values: ['prod.yaml'] }] as const;

  test.each([
    ['pull: Sometimes', 'replicas: 2', { layer: 'shared.yaml', valuesLine: 1 }],
    ['pull: Never', '# Mine.\npull: Sometimes', { layer: 'prod.yaml', valuesLine: 2 }],
    ['a: 1\nb: [', 'replicas: 2', { rule: 'unreadable-values', layer: 'shared.yaml', valuesLine: 2 }],
  ])('under %j and %j names its layer and line', (shared, prod, place) => {
    const project = layered({ 'shared.yaml': shared, 'prod.yaml': prod }, ...values);
    expect(resultOf(engine, project, 'prod').findings[0]).toMatchObject({ severity: 'error', ...place });
  });

  test('on a value from --set has no line, even if a file beneath sets it too', () => {
    const project = layered({ 'a.yaml': 'pull: Never' }, { values: ['a.yaml', { set: ['pull=Sometimes'] }] });
    const [finding] = resultOf(engine, project).findings;
    expect([finding?.layer, finding?.valuesLine]).toEqual(['addonsmith.yaml', undefined]);
  });

  test('is ignored only where the project says so, and a failed render never is', () => {
    const rules = (text: string, environment: string): string[] => {
      const project = layered({ 'a.yaml': text }, { values: ['a.yaml'] }, { ignore: ['no-workload', 'render-failed'] });
      return resultOf(engine, project, environment).findings.map(({ rule }) => rule);
    };
    expect(rules('run: false', 'staging')).toContain('no-workload');
    expect(rules('run: false', 'prod')).not.toContain('no-workload');
    expect(rules('stop: now', 'prod')).toEqual(['render-failed']);
  });

  test("asks for an environment's own secret although the shared layer has one", () => {
    const project = layered(
      { 'a.yaml': 'login: {phrase: shared}' },
      { values: ['a.yaml'] },
      { leftOut: ['login.phrase'] },
    );
    const asks = (name: string): boolean =>
      resultOf(engine, project, name).findings.some(({ rule }) => rule === 'omitted-secret');
    expect([asks('staging'), asks('prod')]).toEqual([false, true]);
  });
});

describe('environments', () => {
  const project = layered({ 'prod.yaml': 'replicas: 5' }, { values: [] }, { values: ['prod.yaml'] });

  test('generate keys of their own, which stay the same from engine to engine', () => {
    const other = newEngine();
    opened(other, CHART);
    const keyOf = (name: string, on = engine): unknown =>
      /key: "(\w+)"/.exec(resultOf(on, project, name).output.text)[1];
    expect(keyOf('prod')).not.toBe(keyOf('staging'));
    expect(keyOf('prod', other)).toBe(keyOf('prod'));
  });

  test('keep their caches while another is evaluated', () => {
    const first = resultOf(engine, project, 'prod');
    resultOf(engine, project, 'staging');
    const runs = vi.spyOn(runner, 'runFiles');
    expect(resultOf(engine, project, 'prod')).toBe(first);
    expect(runs).not.toHaveBeenCalled();
  });

  test('an unknown one is refused with the names of the others', () => {
    expect(() => resolve(project, 'constructor')).toThrow('no environment constructor. It has staging, prod');
  });

  test('another version of a published chart does not inherit the digest', () => {
    const pinned = { source: 'oci://example.com/demo', version: '1.0.0', digest: 'sha256:aa' };
    const sourceIn = (name: string): unknown =>
      resolve(layered({}, pinned, { version: '2.0.0' }), name).installations[0]?.source;
    expect(sourceIn('staging')).toMatchObject({ version: '1.0.0', digest: 'sha256:aa' });
    expect(sourceIn('prod')).toMatchObject({ version: '2.0.0', digest: undefined });
  });
});
