import { expect, test } from 'vitest';
import { findRenames } from './renamed.ts';

const toPaths = (names) => names.split(' ').map((name) => name.split('.'));

test.each([
  ['a key that became a map', 'imageTag', 'imageTag', 'image.tag image.repository', 'imageTag image.tag'],
  [
    'a key that moved down',
    'service.port',
    'service.port',
    'server.service.port server.port',
    'service.port server.service.port',
  ],
  ['a map of free keys', 'podLabels.team', 'podLabels', 'controller.podLabels', 'podLabels controller.podLabels'],
  ['two places that are as likely', 'resources', 'resources', 'server.resources agent.resources', ''],
  ['a common key under another parent', 'psp.enabled', 'psp.enabled', 'tracing.enabled', ''],
])('%s', (_name, obsolete, gone, added, expected) => {
  const renames = findRenames(
    toPaths(obsolete),
    { paths: toPaths(gone), defaults: {} },
    { paths: toPaths(added), defaults: {} },
  );
  expect(renames.map(({ from, to }) => `${from.join('.')} ${to.join('.')}`).join()).toBe(expected);
});
