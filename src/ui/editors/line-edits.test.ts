import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pieceEdits } from './line-edits.ts';

const lineEdits = (before, after) => pieceEdits([before], [after]);
const apply = (text, edits) =>
  edits.reduceRight((edited, edit) => edited.slice(0, edit.start) + edit.text + edited.slice(edit.end), text);

test('changes far apart leave the lines between them alone', () => {
  expect(lineEdits('a\nb\nc\nd\ne\n', 'a\nB\nc\nd\nE\nf\n')).toEqual([
    { start: 2, end: 4, text: 'B\n' },
    { start: 8, end: 10, text: 'E\nf\n' },
  ]);
});

test('a text with nothing in common is one edit', () => {
  const lines = (mark) => Array.from({ length: 500 }, (_, index) => `${mark}${index}\n`).join('');
  expect(lineEdits(lines('a'), lines('b'))).toEqual([{ start: 0, end: lines('a').length, text: lines('b') }]);
});

test('the edits always give the new text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\n', 'é'), maxLength: 30 });
  fc.assert(
    fc.property(text, text, (before, after) => apply(before, lineEdits(before, after)) === after),
    { seed: 1, numRuns: 2000 },
  );
});

test('so do the edits of a text in pieces', () => {
  const pieces = fc.array(fc.constantFrom('', 'a\n', 'b\n', 'a\nb\n', 'b\n\na\n'), { minLength: 2, maxLength: 3 });
  fc.assert(
    fc.property(
      pieces,
      pieces,
      (before, after) => apply(before.join(''), pieceEdits(before, after)) === after.join(''),
    ),
    { seed: 1, numRuns: 1000 },
  );
});
