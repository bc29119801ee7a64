import { expect, test } from 'vitest';
import type { OutputObject } from '../../pipeline/result.ts';
import { nameShortener } from '../components/short-names.ts';
import { findMarked, markObject } from '../state/objects.ts';
import { buildTree, findingsByObject, matchesObject, outlineOrder, startsOpen, visibleRows } from './tree.ts';

/** Each takes ten lines, of which the first is its separator. */
function objectsOf(...titles: string[]): OutputObject[] {
  return titles.map((title, index) => {
    const [kind = '', name = '', chart] = title.split(' ');
    const file = `app/${chart ? `charts/${chart}/` : ''}templates/${kind}.yaml`;
    return { kind, name, file, line: index * 10 + 2, endLine: index * 10 + 10, applied: true };
  });
}

const OBJECTS = objectsOf('Role r', 'Secret a', 'Secret b', 'Deployment x db', 'Deployment w', 'Deployment v');

test("the outline has the addon's workloads first and unfolded, and its subcharts last", () => {
  const tree = buildTree(OBJECTS);
  expect(
    visibleRows(tree, startsOpen).map(({ level, title, members }) => `${level} ${title ?? ''} ${members}`),
  ).toEqual(['1 Deployment 4,5', '2  4', '2  5', '1 Secret 1,2', '1 Role 0', '1 db 3']);
  expect(outlineOrder(tree)).toEqual([4, 5, 1, 2, 0, 3]);
});

test.each([
  ['secret/b', ['b']],
  ['DEPLOY db', ['x']],
  ['templates', []],
])('a search for %s', (search, names) => {
  expect(OBJECTS.filter((object) => matchesObject(object, search)).map(({ name }) => name)).toEqual(names);
});

test('a finding belongs to the object that holds its line, if any does', () => {
  const findings = [2, 10, 11, 60, 61, undefined].map(
    (outputLine) => ({ severity: 'error', rule: 'r', message: '', fix: '', outputLine }) as const,
  );
  const found = [...findingsByObject(OBJECTS, findings)].map(([index, { length }]) => `${index}: ${length}`);
  expect(found).toEqual(['0: 2', '5: 1']);
});

test.each([
  ['has moved', ['Role r', 'Secret new', 'Secret a', 'Secret b'], 'b'],
  ['is renamed', ['Secret c', 'Secret d'], 'd'],
  ['is gone', ['Secret a'], undefined],
  ['is gone among others', ['Secret a', 'Secret c', 'Secret d'], undefined],
])('the object that is shown alone %s', (_name, after, wanted) => {
  const mark = markObject(OBJECTS, OBJECTS[2] as OutputObject);
  expect(findMarked(objectsOf(...after), mark)?.name).toBe(wanted);
});

test('only a prefix that most names share is dropped', () => {
  const names = ['my-app', 'my-app-web', 'my-app-web-tls', 'my-app:view', 'my-apple'];
  expect(names.map(nameShortener(names))).toEqual(['my-app', '…web', '…web-tls', '…view', 'my-apple']);
  expect(nameShortener(['a-b', 'a-c'])('a-b')).toBe('a-b');
});
