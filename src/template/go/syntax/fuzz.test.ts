import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TemplateError } from '../../errors.ts';
import { builtinFuncs } from '../funcs/builtins.ts';
import { sprigFuncs } from '../funcs/sprig.ts';
import { execute } from '../test-support.ts';

const options = { seed: 1, numRuns: Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 2000) };
const values = { a: { b: 'x' }, l: [1, 'y', null] };

const TOKENS =
  String.raw`{{ }} {{- -}} {{/* */}} ( ) | , := = . .a .b .l $ $x " ' ${'`'} \ "s" 'c' 1 -1 0x 1e 1.5 1i _ é 😀
  if else end range with define template block break continue nil true and or index printf include tpl`.split(/\s+/);
const ARGUMENTS =
  String.raw`.a .l .z nil "" "x" "%" "%[2]*.*d" "(" "1.2" "2006-01-02" "1h" "\xff" "é😀" "{{" "[1]" 0 1 -1 7 1.5
  9223372036854775807 -9223372036854775808 1e308 true list dict now ('x'|int64) ("NaN"|float64) ("1"|semver)`.split(
    /\s+/,
  );
/** These take too long to call thousands of times. */
const SLOW = /^(genCA|genSelfSignedCert|genSignedCert|genPrivateKey|bcrypt|htpasswd)$/;

function expectResultOrLocatedError(template: string): void {
  try {
    const { text, spans } = execute(template, values).output;
    expect(spans.reduce((sum, { length }) => sum + length, 0)).toBe(text.length);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    expect(error.span).toEqual({ file: 't', line: expect.any(Number), column: expect.any(Number) });
  }
}

test('any text gives a result or a located error', { timeout: 600_000 }, () => {
  const soup = fc.array(fc.constantFrom(...TOKENS, ' ', ' ', ' ', '\n'), { maxLength: 6 });
  const action = fc.tuple(soup, fc.constantFrom('', ' ')).map(([tokens, gap]) => `{{${tokens.join(gap)}}}`);
  const piece = fc.oneof(
    action,
    fc.constantFrom('{{if .a}}', '{{range $x := .l}}', '{{else}}', '{{end}}', 'a\n', '{{'),
  );
  const template = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''));
  fc.assert(fc.property(template, expectResultOrLocatedError), options);
});

test('any call gives a result or a located error', { timeout: 600_000 }, () => {
  const funcs = Object.entries({ ...builtinFuncs, ...sprigFuncs }).filter(([name]) => !SLOW.test(name));
  const fitting = (type: string | undefined): string[] =>
    ARGUMENTS.filter((word) => (type === 'string' ? word.startsWith('"') : type !== 'int' || /^-?\d+$/.test(word)));
  const call = fc
    .constantFrom(...funcs)
    .chain(([name, { fixed, rest }]) =>
      fc
        .tuple(
          fc.tuple(...fixed.map((type) => fc.constantFrom(...fitting(type)))),
          fc.array(fc.constantFrom(...fitting(rest)), { maxLength: rest ? 3 : 0 }),
        )
        .map((args) => `{{ ${name} ${args.flat().join(' ')} }}`),
    );
  fc.assert(fc.property(call, expectResultOrLocatedError), options);
});
