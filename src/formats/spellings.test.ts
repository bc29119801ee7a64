import { expect, test } from 'vitest';
import { keepSpellings } from './spellings.ts';

test.each([
  ['numbers and switches', 'a: 1.1\nb:\n- 493\n- true\n', ['{a: 1.10, b: [0755, on]}'], 'a: 1.10\nb:\n- 0755\n- on\n'],
  ['the later file', 'a: 1.1\n', ['a: 1.10', 'a: 1.100'], 'a: 1.100\n'],
  ['a later document', 'a: 1.1\n', ['b: 1\n---\na: 1.10'], 'a: 1.10\n'],
  ['an alias', 'a: 1.1\nb: 1.1\n', ['a: &x 1.10\nb: *x'], 'a: 1.10\nb: 1.10\n'],
  ['no value that was replaced', 'a: 2\nb: "1.1"\n', ['{a: 1.10, b: 1.10}'], 'a: 2\nb: "1.1"\n'],
])('keeps the spelling of %s', (_name, combined, texts, want) => {
  expect(
    keepSpellings(
      combined,
      texts.map((text) => ({ name: 'values.yaml', text })),
    ),
  ).toBe(want);
});
