import fc, { type Arbitrary } from 'fast-check';

/** Generators of template source. Their dot is the fixtures' `data.json`. */

const oneOf = (words: string): Arbitrary<string> => fc.constantFrom(...words.split(' '));
const maybe = (text: Arbitrary<string>): Arbitrary<string> => fc.oneof(fc.constant(''), text);
const joined = (part: Arbitrary<string>, separator: string, maxLength: number, minLength = 0): Arbitrary<string> =>
  fc.array(part, { minLength, maxLength }).map((parts) => parts.join(separator));

/** A template literal whose holes are generators. */
function text(literals: TemplateStringsArray, ...holes: Arbitrary<string | number | bigint>[]): Arbitrary<string> {
  return fc.tuple(...holes).map((values) => literals.map((literal, index) => literal + (values[index] ?? '')).join(''));
}

const quoted = (content: Arbitrary<string>): Arbitrary<string> => content.map((value) => JSON.stringify(value));
const madeOf = (characters: string, maxLength: number): Arbitrary<string> =>
  quoted(joined(fc.constantFrom(...characters), '', maxLength));

const words = madeOf('aabcABC012  _-.,/', 14);
const string = fc.oneof(words, madeOf('aZ1 "\\\'`<&\n\t\0\x7féß\u00a0\u2028日😀', 6));
const small = fc.integer({ min: -2, max: 9 }).map(String);
const integer = fc.oneof(small, fc.integer().map(String), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String));
const float = fc
  .oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc
      .tuple(fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: -9, max: 22 }))
      .map(([digits, power]) => Number(`${digits}e${power}`)),
    fc.integer({ min: -80, max: 80 }).map((eighths) => eighths / 8),
  )
  .map((number) => number.toExponential());
const scalar = fc.oneof(string, integer, float, oneOf('true false nil'), text`(int64 ${small})`);

const { value } = fc.letrec<{ value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    text`(list ${joined(tie('value'), ' ', 3)})`,
    text`(dict ${joined(text`${string} ${tie('value')}`, ' ', 3)})`,
  ),
}));

const { dict } = fc.letrec<{ dict: string }>((tie) => {
  const leaf = oneOf('0 1 "" "x" true false nil list (list·1) dict').map((word) => word.replace('·', ' '));
  const member = fc.oneof({ maxDepth: 3 }, leaf, tie('dict'));
  return { dict: text`(dict ${joined(text`"${oneOf('a b c')}" ${member}`, ' ', 3)})` };
});

const directive = text`%${joined(
  oneOf('+ - # 0 0').chain((flag) => fc.constantFrom(flag, flag, ' ')),
  '',
  2,
)}${maybe(oneOf('1 5 12'))}${maybe(oneOf('. .0 .1 .3 .20'))}${oneOf('v v v s d d f f g e E G q x X o b c U t T')}`;

const part = oneOf('0 0 1 1 2');
const prerelease = fc.oneof({ arbitrary: fc.constant(''), weight: 3 }, oneOf('-0 -1 -a -a.1 -a.b -10 +m'));
const version = text`${maybe(oneOf('v'))}${joined(part, '.', 3, 1)}${prerelease}`;
const bound = text`${joined(fc.oneof({ arbitrary: part, weight: 4 }, oneOf('x *')), '.', 3, 1)}${prerelease}`;
const term = fc.oneof(
  { arbitrary: text`${maybe(oneOf('= != > < >= <= ~ ^ ~> => =<'))}${fc.constantFrom('', '', ' ')}${bound}`, weight: 8 },
  text`${bound} - ${bound}`,
);
const constraint = joined(
  fc.constantFrom(' ', ',', ', ').chain((separator) => joined(term, separator, 2, 1)),
  ' || ',
  2,
  1,
);

const pattern = quoted(
  joined(text`${oneOf('a b . \\d \\w \\b ^ $ (a) (b|c) [a-c] \\s (a|)')}${maybe(oneOf('* + ? *?'))}`, '', 3),
);

const field = oneOf(
  '. $.s $.empty $.n $.zero $.yes $.no $.null $.missing $.l $.none $.m $.m.a $.m.c $.bare $.text $x $y',
);
const { statements } = fc.letrec<{ operand: string; pipeline: string; statements: string }>((tie) => {
  const [operand, pipeline, body] = [tie('operand'), tie('pipeline'), tie('statements')];
  const open = fc.constantFrom('{{ ', '{{- ', '{{');
  const close = fc.constantFrom(' }}', ' -}}', '}}');
  const otherwise = maybe(text`${open}else${close}${body}`);
  const unary = oneOf('not empty quote squote toJson toString kindOf typeOf int float64 list toStrings print');
  const binary = oneOf('and or default coalesce list cat print add max deepEqual dict all any');
  const jump = text`{{ if ${operand} }}{{ ${oneOf('break continue')} }}{{ end }}`;
  const statement = fc.oneof(
    { maxDepth: 3, depthIdentifier: 'statement' },
    fc.constantFrom('a', ' b ', '\n', ' \n c'),
    text`${open}${pipeline}${close}`,
    text`${open}${oneOf('$x $y')} ${oneOf(':= =')} ${pipeline}${close}`,
    text`${open}${oneOf('if with')} ${pipeline}${close}${body}${otherwise}${open}end${close}`,
    text`{{ range ${fc.constantFrom('', '$x := ', '$x, $y := ', '$y = ')}${oneOf('$.l $.m $.none $.mixed $.missing $x')} }}${body}${maybe(jump)}${body}${otherwise}{{ end }}`,
  );
  return {
    operand: fc.oneof(
      { maxDepth: 2 },
      field,
      field,
      small,
      words,
      text`(${pipeline})`,
      oneOf('($.m).a ($.missing).a ($.null).a.b ($.m).c.d'),
    ),
    pipeline: fc.oneof(
      operand,
      text`${unary} ${operand}`,
      text`${binary} ${operand} ${operand}`,
      text`${operand} | ${binary} ${operand} | ${unary}`,
      text`${binary} ${operand} ${operand} ${operand}`.filter((call) => !call.startsWith('deepEqual')),
      text`${oneOf('eq ne ne lt index hasKey get append has join')} ${operand} ${operand}`,
    ),
    statements: joined(statement, '', 3),
  };
});

export const GENERATORS: Record<string, Arbitrary<string>> = {
  toJson: text`{{ ${oneOf('toJson toPrettyJson toRawJson toString quote')} ${value} }}`,
  printf: text`{{ printf "${directive}|${directive}" ${scalar} ${value} }}`,
  semverCompare: text`{{ semverCompare "${constraint}" "${version}" }}`,
  merge: text`{{ $a := ${dict} }}{{ $b := ${dict} }}{{ ${oneOf('merge mergeOverwrite')} $a $b ${dict} | toJson }} {{ toJson $b }}`,
  strings: fc.oneof(
    text`{{ ${oneOf('camelcase snakecase kebabcase title untitle swapcase initials nospace trim upper clean dir base ext js html urlquery')} ${string} }}`,
    text`{{ ${oneOf('wrap abbrev trunc')} ${small} ${words} }}`,
    text`{{ ${oneOf('abbrevboth substr')} ${small} ${small} ${words} }}`,
    text`{{ ${oneOf('b64dec b32dec')} ${madeOf('AAAB==\n!', 10)} }}`,
  ),
  arithmetic: fc.oneof(
    text`{{ ${oneOf('addf subf mulf divf maxf')} ${float} ${float} }}`,
    text`{{ ${oneOf('add sub mul div mod max')} ${scalar} ${integer} }}`,
    text`{{ round ${float} ${small} }}`,
  ),
  regex: fc.oneof(
    text`{{ regexReplaceAll ${pattern} ${words} "<$1>" }}`,
    text`{{ ${oneOf('regexSplit regexFindAll')} ${pattern} ${words} ${oneOf('-1 -1 1 2')} | toJson }}`,
  ),
  templates: text`{{ $x := .l }}{{ $y := 0 }}${statements}${statements}{{ $x }}{{ $y }}`,
};
