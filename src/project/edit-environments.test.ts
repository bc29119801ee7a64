import { expect, test } from 'vitest';
import { EMPTY, newEngine, withAddon } from '../engine/test-support.ts';
import { newLayerPath, withKubeVersion, withLayerText, withoutAddon } from './edit.ts';
import {
  environmentNameFault,
  withEnabled,
  withEnvironment,
  withEnvironmentRenamed,
  withoutEnvironment,
} from './edit-environments.ts';
import { MAX_ENVIRONMENTS } from './names.ts';
import { environmentNames, resolve } from './resolve.ts';

const key = 'metrics-server';
const prod = { key, environment: 'prod' };
const plain = withAddon(newEngine(), EMPTY, key, { values: 'shared: 1\n' });
const empty = withEnvironment(withEnvironment(plain, 'prod'), 'staging');
const project = withKubeVersion(withLayerText(empty, prod, newLayerPath(empty, prod), 'own: 1\n'), 'prod', '1.33');
const layersIn = (edited, name) => resolve(edited, name).installations[0].layers.map(({ name, text }) => [name, text]);

test('a copy differs as its original does, in files of its own', () => {
  const copied = withEnvironment(project, 'dr', 'prod');
  expect(resolve(copied, 'dr').kubeVersion).toBe('1.33');
  expect(layersIn(copied, 'dr')[1]).toEqual([`values/${key}/dr.yaml`, 'own: 1\n']);
  expect(layersIn(copied, 'prod')).toEqual(layersIn(project, 'prod'));
});

test('a renamed environment keeps its place, and its files follow', () => {
  const renamed = withEnvironmentRenamed(project, 'prod', 'live');
  expect(environmentNames(renamed)).toEqual(['live', 'staging']);
  expect([...renamed.files]).toEqual(layersIn(renamed, 'live'));
  expect(layersIn(renamed, 'live')[1]).toEqual([`values/${key}/live.yaml`, 'own: 1\n']);
});

test('removing every environment leaves the project as it was before the first', () => {
  expect(withoutEnvironment(withoutEnvironment(project, 'prod'), 'staging')).toStrictEqual(plain);
});

test('a removed addon leaves nothing in any environment', () => {
  const { spec, files } = withoutAddon(project, key);
  expect([spec.environments, files.size]).toEqual([{ prod: { kubeVersion: '1.33' }, staging: {} }, 0]);
});

test('an addon is switched per environment', () => {
  const off = withEnabled(empty, prod, false);
  expect(['prod', 'staging'].map((name) => resolve(off, name).installations.length)).toEqual([0, 1]);
  expect(withEnabled(off, prod, true).spec).toStrictEqual(empty.spec);
  expect(resolve(withEnabled(withEnabled(empty, { key }, false), prod, true), 'prod').installations).toHaveLength(1);
});

test.each(['', 'Prod', 'a/b', '-a', 'prod'])('"%s" cannot name a further environment', (name) => {
  expect(environmentNameFault(project, name)).toBeDefined();
});

test('an environment past the limit is refused', () => {
  const full = Array.from({ length: MAX_ENVIRONMENTS }, (_, index) => `e${index}`).reduce(
    (grown, name) => withEnvironment(grown, name),
    plain,
  );
  expect(() => withEnvironment(full, 'more')).toThrow(`limit of ${MAX_ENVIRONMENTS}`);
});
