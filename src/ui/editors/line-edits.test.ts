import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineEdits } from './line-edits.ts';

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
