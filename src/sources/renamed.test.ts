import { expect, test } from 'vitest';
import { formatPath } from '../data/path.ts';
import { leavesOf } from '../data/path-set.ts';
import { findRenames } from './renamed.ts';

const side = (defaults) => ({ defaults, paths: leavesOf(defaults, 'whole-lists').map(({ path }) => path) });

test.each([
  ['another spelling', { replicas: 1 }, { replicaCount: 1 }, 'replicaCount'],
  ['one level deeper', { service: { type: 'A' } }, { service: { spec: { type: 'A' } } }, 'service.spec.type'],
  ['another case', { logs: { defaultmode: 'keep' } }, { accessLog: { defaultMode: 'keep' } }, 'accessLog.defaultMode'],
  ['a namesake that is unset too', { pilot: { token: '' } }, { hub: { token: '' } }, undefined],
  ['another form', { resolvers: {} }, { resolver: 'a' }, undefined],
  ['a common key', { pilot: { enabled: false } }, { hub: { enabled: false } }, undefined],
  ['two places that fit alike', { level: 'a' }, { web: { level: 'a' }, db: { level: 'a' } }, undefined],
])('%s', (_name, before, after, expected) => {
  const [rename] = findRenames(side(before).paths, side(before), side(after));
  expect(rename && formatPath(rename.to)).toBe(expected);
});
