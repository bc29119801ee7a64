import fc from 'fast-check';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import type { RecordedCase } from '../../../src/formats/helm/fixtures/cases.ts';

const FRAGMENTS = [
  ...' \n\t:#-?\'"\\,[]{}&*!|>%@`~._+=<0019eExXbo/aZé日😀\r\x00\x1b\xa0\u2028\ufeff',
  ...[
    '  ',
    ' ',
    ' ',
    '\n',
    ': ',
    ' #',
    '---',
    '...',
    'yes',
    'No',
    'null',
    'true',
    '.inf',
    '2001-12-14',
    'T01:02:03Z',
    ' 1:2:3',
  ],
  ...['word ', 'a-rather-long-word-without-any-spaces ', 'several short words in one row of text '],
];

const text = fc.oneof(
  ...[2, 5, 25].map((maxLength) => fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength, size: 'max' })),
);
/** No zeros or mixed runs: among those, go-yaml's order is not transitive, and so differs from run to run. */
const key = fc.oneof(
  fc.stringMatching(/^[abB_.é-]{0,3}[0-9]{0,3}$/),
  text.map((written) => written.replace(/\d/g, '')),
);
const number = fc.oneof(
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.tuple(fc.integer(), fc.integer({ min: -15, max: 15 })).map(([digits, power]) => Number(`${digits}e${power}`)),
);

export const anyValue: fc.Arbitrary<Json> = fc.letrec<{ value: Json }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    { weight: 4, arbitrary: text },
    fc.oneof(number, fc.constantFrom(null, true, false)),
    fc.array(tie('value'), { maxLength: 4 }),
    { weight: 2, arbitrary: fc.dictionary(key, tie('value'), { maxKeys: 6 }) },
  ),
})).value;

/** Few keys, so that the layers of a chart collide. */
function table(depth: number): fc.Arbitrary<JsonObject> {
  const leaf = fc.oneof(fc.nat(9), fc.constant(null), fc.boolean());
  const member = depth ? fc.oneof(leaf, table(depth - 1), table(depth - 1)) : leaf;
  return fc.dictionary(fc.constantFrom('a', 'b'), member, { maxKeys: 2, size: 'max' });
}

function layer(subcharts: string[]): fc.Arbitrary<JsonObject> {
  const [first, ...rest] = subcharts;
  const shape = { a: table(1), b: fc.oneof(table(1), fc.constant(null)), global: table(2), use: fc.boolean() };
  return fc.record(
    { ...shape, ...(first && { [first]: layer(rest) }) },
    { requiredKeys: [] },
  ) as fc.Arbitrary<JsonObject>;
}

function dependencies(name: string, alias: string): fc.Arbitrary<string> {
  const extras = fc.record(
    {
      condition: fc.constantFrom(`${alias}.use`, 'use', 'global.a,use'),
      'import-values': fc.constantFrom([{ child: 'a', parent: 'b' }], [{ child: 'b', parent: '.' }]),
    },
    { requiredKeys: [] },
  );
  const declared = extras.map((extra) => `dependencies: [${JSON.stringify({ name, alias, version: '*', ...extra })}]`);
  return fc.oneof(fc.constant(''), declared, declared, declared);
}

/** A chart with a subchart and one below that, which prints its values. */
export const layeredChart: fc.Arbitrary<Omit<RecordedCase, 'name'>> = fc
  .tuple(fc.constantFrom('sub', 'other'), fc.constantFrom('leaf', 'twig'))
  .chain(([sub, leaf]) => {
    const values = (...below: string[]): fc.Arbitrary<string> => layer(below).map((layer) => JSON.stringify(layer));
    return fc.record({
      values: values(sub, leaf),
      files: fc.record({
        'Chart.yaml': dependencies('sub', sub),
        'values.yaml': values(sub, leaf),
        'charts/sub/Chart.yaml': dependencies('leaf', leaf),
        'charts/sub/values.yaml': values(leaf),
        'charts/sub/charts/leaf/values.yaml': values(),
        'templates/values.yaml': fc.constant('values: {{ toJson .Values }}'),
      }),
    });
  });

export const setArgument: fc.Arbitrary<string> = fc.string({
  unit: fc.constantFrom(...'a a b a= b= a. . = , , [0] [1] a[0] [ ] { } \\ 1 0 null true'.split(' ')),
  minLength: 1,
  maxLength: 7,
  size: 'max',
});
