import { expect, test } from 'vitest';
import { parseKubeVersion } from './versions.ts';

test.each([
  ['1.31', { minor: 31, full: '1.31.0' }],
  [' v1.9.2', { minor: 9, full: '1.9.2' }],
  ['v1.30.4-eks-a737599', { minor: 30, full: '1.30.4-eks-a737599' }],
  ['2.0', undefined],
  ['1', undefined],
  ['latest', undefined],
])('parseKubeVersion(%j)', (text, want) => {
  expect(parseKubeVersion(text)).toEqual(want);
});
