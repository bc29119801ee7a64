import { expect, test } from 'vitest';
import { parseQuantity } from './quantity.ts';

test.each([
  ['100m', 0.1],
  ['512Mi', 512 * 2 ** 20],
  ['1.5Gi', 1.5 * 2 ** 30],
  ['1k', 1000],
  ['1E', 1e18],
  ['1E3', 1000],
  ['1e-3', 0.001],
  ['-2', -2],
  ['+2', 2],
  ['.5', 0.5],
  ['5.', 5],
  ['007', 7],
  ['5n', 5e-9],
  [' 1 ', 1],
  ['Mi', 0],
])('%j is %d', (text, want) => {
  expect(parseQuantity(text)).toBe(want);
});

test.each(['', ' ', '512mb', '1GB', '0,5', '1K', '1ki', '1mi', '1 Gi', '1e', '1e1.5', '1.1.M', '0x10', '1\n', 'Ei'])(
  '%j is refused',
  (text) => {
    expect(parseQuantity(text)).toBeUndefined();
  },
);
