// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These are Flux's variables.
import { expect, test } from 'vitest';
import { substitute } from './substitute.ts';

const VARIABLES = new Map([
  ['A', 'one.two'],
  ['EMPTY', ''],
]);

test.each([
  ['${A} $A $${A} $$', 'one.two $A ${A} $'],
  ['${EMPTY:=x} ${EMPTY:-${A}} ${A:=x}', 'x one.two one.two'],
  ['${A:4} ${A:0:3} ${A^^} ${#A}', 'two one ONE.TWO 7'],
  ['${A/./-} ${A//o/0} ${A#one} ${A%.two}', 'one-two 0ne.tw0 .two one'],
  ['${UNKNOWN} ${UNKNOWN:=x} ${A#*.}', '${UNKNOWN} ${UNKNOWN:=x} ${A#*.}'],
])('%s', (text, want) => {
  expect(substitute(text, (name) => VARIABLES.get(name))).toBe(want);
});
