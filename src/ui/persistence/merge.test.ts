import { expect, test } from 'vitest';
import { mergeWorkspaces } from './merge.ts';

const entry = (key, values, missingSecrets = []) => ({ key, values, missingSecrets });
const workspace = (...addons) => ({ kubeVersion: '1.34', addons });
const texts = ({ addons }) => addons.map(({ key, values }) => `${key} ${values.trim()}`);
const follow = (ours, now, before) => mergeWorkspaces({ before: ours, now: ours }, { before, now });
const [a, b] = [entry('a', 'x: 1'), entry('b', 'x: 1')];

test.each([
  ['an edit in each tab', [entry('a', 'x: 2'), b], [entry('a', 'x: 1'), entry('b', 'x: 3')], ['a x: 2', 'b x: 3']],
  ['an addon added in each tab', [a, b, entry('c', '')], [a, b, entry('d', '')], ['a x: 1', 'b x: 1', 'd ', 'c ']],
  ['an addon removed in each tab', [a], [b], []],
  ['an addon removed there and edited here', [a, entry('b', 'x: 2')], [a], ['a x: 1', 'b x: 2']],
])('%s', (_name, ours, theirs, merged) => {
  expect(
    texts(mergeWorkspaces({ before: workspace(a, b), now: workspace(...ours) }, { now: workspace(...theirs) })),
  ).toEqual(merged);
});

test('a secret of this tab survives an edit in another', () => {
  const ours = workspace(entry('a', 'x: 1\ntoken: abc\n'));
  const theirs = workspace(entry('a', 'x: 2\n', [['token']]));
  expect(follow(ours, theirs).addons[0].values).toBe('x: 2\ntoken: abc\n');
});

test('text that does not parse yet survives an edit in another tab', () => {
  const ours = workspace(entry('a', 'x: ['));
  expect(texts(follow(ours, workspace(a)))).toEqual(['a x: [']);
});

test.each([
  ['its own item', 'env: [{name: A}, {name: TOKEN}]', 'env: [{name: A}, {name: TOKEN, value: abc}]'],
  ['no other item', 'env: [{name: TOKEN}, {name: C}]', 'env: [{name: TOKEN}, {name: C}]'],
])('a secret goes back into %s', (_name, stored, merged) => {
  const ours = workspace(entry('a', 'env: [{name: A}, {name: TOKEN, value: abc}, {name: C}]'));
  expect(texts(follow(ours, workspace(entry('a', stored, [['env', 1, 'value']]))))).toEqual([`a ${merged}`]);
});

test('an addon that the other tab did not touch keeps what the storage left out', () => {
  const ours = workspace(entry('a', 'x: 1\n# password: old'), b);
  const merged = follow(ours, workspace(a, entry('b', 'x: 2')), workspace(a, b));
  expect(texts(merged)).toEqual(['a x: 1\n# password: old', 'b x: 2']);
});
