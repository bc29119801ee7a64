import { expect, test } from 'vitest';
import { newProject } from '../../project/project.ts';
import { mergeWithFolder } from './clashes.ts';

const EMPTY = newProject('1.34');
const project = (text: string, kubeVersion = '1.34') => ({
  ...EMPTY,
  spec: { ...EMPTY.spec, kubeVersion, addons: { a: { source: 'a', values: ['a.yaml'] } } },
  files: new Map([['a.yaml', text]]),
});
const from = project('a: 1\nb: 1\n');

test.each([
  ['other values', 'a: 2\nb: 1\n', 'a: 1\nb: 3\n', 'a: 2\nb: 3\n'],
  ['the same edit', 'a: 2\nb: 1\n', 'a: 2\nb: 1\n', 'a: 2\nb: 1\n'],
  ['their comment on my line', 'a: 2\nb: 1\n', 'a: 1 # Why\nb: 1\n', 'a: 2 # Why\nb: 1\n'],
  ['my comment on their line', 'a: 1 # Why\nb: 1\n', 'a: 2\nb: 1\n', 'a: 2 # Why\nb: 1\n'],
])('%s is no clash', (_name, mine, theirs, wanted) => {
  const merge = mergeWithFolder(project(mine), { from, to: project(theirs) });
  expect(merge.clashes).toEqual([]);
  expect(merge.mine.files.get('a.yaml')).toBe(wanted);
});

test.each([
  ['one value', project('a: 2\nb: 1\n'), project('b: 1\n'), 'a.yaml: a is 2 here, and not set in the folder'],
  ['two comments', project('a: 1 # One\nb: 1\n'), project('a: 1 # Two\nb: 1\n'), 'a.yaml: the text differs'],
  ["git's markers", project('a: 2\nb: 1\n'), project('<<<<<<< HEAD\na: 1\nb: 1\n'), 'a.yaml: the text differs'],
  [
    'a setting',
    project('a: 1\nb: 1\n', '1.33'),
    project('a: 1\nb: 1\n', '1.35'),
    'addonsmith.yaml: kubeVersion is "1.33" here, and "1.35" in the folder',
  ],
])('%s is a clash, in which either side can win', (_name, own, to, clash) => {
  const { mine, theirs, clashes } = mergeWithFolder(own, { from, to });
  expect(clashes).toEqual([clash]);
  expect([mine, theirs]).toEqual([own, to]);
});
