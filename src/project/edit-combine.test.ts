import { expect, test } from 'vitest';
import { EMPTY, newEngine, withAddon } from '../engine/test-support.ts';
import { withLayerText, withSpec } from './edit.ts';
import { arrivalsOf, withAddonsOf } from './edit-combine.ts';
import { resolve } from './resolve.ts';

const engine = newEngine();
const KEY = 'metrics-server';
const own = withAddon(engine, withAddon(engine, EMPTY, KEY, { values: 'mine: 1\n' }), 'netchecker', { values: '' });
const theirs = withLayerText(
  withSpec(withAddon(engine, EMPTY, KEY, { values: 'theirs: 1\n' }), {
    environments: { prod: { kubeVersion: '1.33' } },
  }),
  { key: KEY, environment: 'prod' },
  'prod.yaml',
  'prod: 1\n',
);
const textsIn = (project, environment) =>
  resolve(project, environment).installations.map(
    ({ key, layers }) => `${key} ${layers.map(({ text }) => text).join('')}`,
  );

test.each([
  ['mine', undefined, [`${KEY} mine: 1\n`, 'netchecker ']],
  ['theirs', 'prod', [`${KEY} theirs: 1\nprod: 1\n`, 'netchecker ']],
  ['both', 'prod', [`${KEY} mine: 1\n`, 'netchecker ', `${KEY}-2 theirs: 1\nprod: 1\n`]],
])('a clash settled as %s', (choice, environment, texts) => {
  expect(arrivalsOf(own, theirs)).toEqual([{ key: KEY, kind: 'clash', ownKey: KEY }]);
  expect(textsIn(withAddonsOf(own, theirs, new Map([[KEY, choice]])).project, environment)).toEqual(texts);
});

test.each(['theirs', 'both'])('keeping again after %s adds nothing', (choice) => {
  const { project, keys } = withAddonsOf(own, theirs, new Map([[KEY, choice]]));
  expect(project.spec.environments.prod.kubeVersion).toBe('1.33');
  expect(arrivalsOf(project, theirs)).toEqual([{ key: KEY, kind: 'same', ownKey: keys.get(KEY) }]);
  expect(withAddonsOf(project, theirs, new Map()).project).toBe(project);
});
