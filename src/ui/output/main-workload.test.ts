import { expect, test } from 'vitest';
import { mainWorkloadLine } from './main-workload.ts';

const piece = (folder: string, kind: string, name: string, padding = 0): string =>
  `---\n# Source: app/${folder}/${name}.yaml\nkind: ${kind}\nmetadata:\n  name: ${name}\n${'  # more\n'.repeat(padding)}`;
const own = (kind: string, name: string, padding = 0): string => piece('templates', kind, name, padding);
const sub = (kind: string, name: string, padding = 0): string => piece('charts/db/templates', kind, name, padding);

test.each([
  ["the chart's own before a subchart's", [sub('DaemonSet', 'db', 9), own('Deployment', 'web')], 'web'],
  ["a subchart's where it has none", [own('Job', 'job'), sub('StatefulSet', 'db')], 'db'],
  ['the longest', [own('Deployment', 'a'), own('StatefulSet', 'b', 3), own('Deployment', 'c', 1)], 'b'],
  ['the one that the others are named after', [own('Deployment', 'web-hook', 9), own('Deployment', 'web')], 'web'],
  ['one of several in a part', [own('Service', 'a') + own('Deployment', 'b')], 'b'],
  [
    'its own in a folder named charts',
    [sub('Deployment', 'a', 9), piece('templates/charts/x', 'Deployment', 'b')],
    'b',
  ],
  ['the first object without any', [own('Service', 'a'), own('Secret', 'b')], 'a'],
])('the preview opens on %s', (_name, pieces, wanted) => {
  const lines = pieces.join('').split('\n');
  expect(lines[mainWorkloadLine(pieces) + 3]).toBe(`  name: ${wanted}`);
});
