import { expect, test } from 'vitest';
import { isDnsLabel, isDnsSubdomain, isLabelKey, isLabelValue } from './names.ts';

test.each([
  // text, DNS label, DNS subdomain, label key, label value
  ['a-1', true, true, true, true],
  ['', false, false, false, true],
  ['a.b', false, true, true, true],
  ['a..b', false, false, true, true],
  ['A_b', false, false, true, true],
  ['-a', false, false, false, false],
  ['a\n', false, false, false, false],
  ['a.io/B', false, false, true, false],
  ['A.io/b', false, false, false, false],
  ['/b', false, false, false, false],
  ['a/', false, false, false, false],
  ['a/b/c', false, false, false, false],
  ['a'.repeat(64), false, true, false, false],
  ['a'.repeat(254), false, false, false, false],
])('%j', (text, ...want) => {
  expect([isDnsLabel, isDnsSubdomain, isLabelKey, isLabelValue].map((is) => is(text))).toEqual(want);
});
