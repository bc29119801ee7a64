import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPath, parsePath } from './path.ts';

test('parsePath reads back what formatPath writes', () => {
  const key = fc.string({ unit: fc.constantFrom(...'a0.[]\\,= \n'), minLength: 1 });
  fc.assert(
    fc.property(key, fc.array(fc.oneof(key, fc.nat(99))), (first, rest) => {
      expect(parsePath(formatPath([first, ...rest]))).toEqual([first, ...rest]);
    }),
    { seed: 1 },
  );
});

test.each(['', 'a[', 'a[x]', 'a[0]b', 'a\\'])('%j is no path', (text) => {
  expect(parsePath(text)).toBeUndefined();
});
