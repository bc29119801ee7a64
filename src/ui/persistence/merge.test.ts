import { expect, test } from 'vitest';
import { mergeWorkspaces } from './merge.ts';

const entry = (key, values, missingSecrets = []) => ({ key, values, missingSecrets });
const workspace = (...addons) => ({ kubeVersion: '1.34', addons });
const texts = ({ addons }) => addons.map(({ key, values }) => `${key} ${values.trim()}`);
const [a, b] = [entry('a', 'x: 1'), entry('b', 'x: 1')];

test.each([
  ['an edit in each tab', [entry('a', 'x: 2'), b], [entry('a', 'x: 1'), entry('b', 'x: 3')], ['a x: 2', 'b x: 3']],
  ['an addon added in each tab', [a, b, entry('c', '')], [a, b, entry('d', '')], ['a x: 1', 'b x: 1', 'd ', 'c ']],
  ['an addon removed in each tab', [a], [b], []],
  ['an addon removed there and edited here', [a, entry('b', 'x: 2')], [a], ['a x: 1', 'b x: 2']],
])('%s', (_name, ours, theirs, merged) => {
  expect(texts(mergeWorkspaces(workspace(a, b), workspace(...ours), workspace(...theirs)))).toEqual(merged);
});

test('a secret of this tab survives an edit in another', () => {
  const ours = workspace(entry('a', 'x: 1\ntoken: abc\n'));
  const theirs = workspace(entry('a', 'x: 2\n', [['token']]));
  expect(mergeWorkspaces(ours, ours, theirs).addons[0].values).toBe('x: 2\ntoken: abc\n');
});

test('text that does not parse yet survives an edit in another tab', () => {
  const ours = workspace(entry('a', 'x: ['));
  expect(texts(mergeWorkspaces(ours, ours, workspace(a)))).toEqual(['a x: [']);
});
