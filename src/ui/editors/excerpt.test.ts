import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Excerpt, excerptsToCompare } from './excerpt.ts';

const NONE = new Set();
const schema = (lines, indent = '    ', end = '\n') =>
  `${indent}openAPIV3Schema:${end}${Array.from({ length: lines }, (_, at) => `${indent}  p${at}: {}${end}`).join('')}`;
const linesOf = (pieces) => pieces.join('').split('\n');

test('a long schema gives way to a note, and a short one stays', () => {
  const excerpt = new Excerpt([`kind: A\n${schema(1200)}    served: true\n`, schema(3)], NONE);
  expect(excerpt.pieces.join('')).toBe(
    `kind: A\n    openAPIV3Schema:\n      # 1,200 lines are folded. Click to show them.\n    served: true\n${schema(3)}`,
  );
  expect([1, 3, 1202, 1203].map((line) => excerpt.shownLine(line))).toEqual([1, 3, 3, 4]);
  expect([2, 3, 4].map((line) => excerpt.wholeLine(line))).toEqual([2, 3, 1203]);
});

test('opening one schema leaves the others folded', () => {
  const whole = [schema(200), schema(300)];
  const excerpt = new Excerpt(whole, new Set([new Excerpt(whole, NONE).foldHiding(300).id]));
  expect(excerpt.folds.map(({ lineCount }) => lineCount)).toEqual([200]);
});

test('a comparison folds only the schemas that both sides have', () => {
  const sides = excerptsToCompare(
    [
      [schema(200), schema(300)],
      [schema(301), schema(200)],
    ],
    [],
  );
  expect(sides.map(({ folds }) => folds.map(({ lineCount }) => lineCount))).toEqual([[200], [200]]);
});

test('every line is found again, and the whole text can be restored', () => {
  const block = fc.oneof(
    fc.constantFrom('---\n', 'kind: A\n', '\n', '        deep: 1\n', '  # openAPIV3Schema:\n'),
    fc
      .tuple(fc.constantFrom(0, 5, 199, 200, 260), fc.constantFrom('', '    '), fc.constantFrom('\n', '\r\n'))
      .map((args) => schema(...args)),
  );
  const pieces = fc.array(fc.array(block, { maxLength: 4 }).map((blocks) => blocks.join('')));
  fc.assert(
    fc.property(pieces, pieces, fc.uniqueArray(fc.nat(4)), (before, added, opened) => {
      const whole = [...added, ...before];
      const excerpt = new Excerpt(whole, new Set(opened), new Excerpt(before, NONE));
      expect(excerpt.restore(excerpt.pieces.join(''), 1)).toBe(whole.join(''));
      const shown = linesOf(excerpt.pieces);
      const misplaced = linesOf(whole).filter((text, index) => {
        const at = excerpt.shownLine(index + 1);
        if (excerpt.foldHiding(index + 1)) return !shown[at - 1].includes('folded');
        return shown[at - 1] !== text || excerpt.wholeLine(at) !== index + 1;
      });
      expect(misplaced).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a range leaves out all other lines, and keeps the numbers and the folds of its own', () => {
  const long = `c:\n  openAPIV3Schema:\n${'    x: y\n'.repeat(200)}d: 1\ne: 1\n`;
  const excerpt = new Excerpt([long, 'a: 1\nb: 1\n', long], new Set(), undefined, { line: 206, endLine: 409 });
  expect(excerpt.pieces.join('')).toMatch(/^b: 1\nc:\n {2}openAPIV3Schema:\n.*200 lines are folded.*\nd: 1\n$/);
  expect([205, 206, 300, 409, 410].map((line) => excerpt.shownLine(line))).toEqual([0, 1, 4, 5, 0]);
  expect([1, 4, 5].map((line) => excerpt.wholeLine(line))).toEqual([206, 209, 409]);
  expect(excerpt.folds.map(({ id }) => id)).toEqual([2]);
});
